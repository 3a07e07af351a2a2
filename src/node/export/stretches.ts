import { InputError } from "../../core/input-error.js";
import type { StoredRun } from "../runs/stored-run.js";

/** While one chain is streamed, later ones are held in so much memory, which saves passes over the file. */
const HELD_BYTES = 2 ** 25;
const RESAMPLED_DRAWS = 2 ** 16;

/** Consecutive draws of one chain. */
export interface Stretch {
  chain: number;
  first: number;
  logWeights: Float64Array;
  /** One for each observable. */
  columns: Float64Array[];
}

/** A run's draws, chain after chain. */
export function* stretchesOf(run: StoredRun): Generator<Stretch> {
  const { observables, stored } = run.manifest;
  const perPass = 1 + Math.floor(HELD_BYTES / (8 * stored.draws * (1 + observables.length)));
  for (let lowest = 0; lowest < stored.chains; lowest += perPass) {
    const held: Stretch[] = [];
    for (const { first, chains } of run.blocks(lowest, Math.min(lowest + perPass, stored.chains))) {
      const [streamed, ...later] = chains.map(({ logWeights, values }, index) => ({
        chain: lowest + index,
        first,
        logWeights,
        columns: observables.map((name) => values[name]),
      }));
      held.push(...later);
      yield streamed;
    }
    yield* held.sort((one, other) => one.chain - other.chain);
  }
}

function foldLogWeights(
  run: StoredRun,
  start: number,
  fold: (sofar: number, logWeight: number) => number,
): number {
  let result = start;
  for (const { logWeights } of stretchesOf(run)) {
    for (let draw = 0; draw < logWeights.length; draw++) result = fold(result, logWeights[draw]);
  }
  return result;
}

/**
 * As many draws again, of equal weight, by systematic resampling. Order is kept, so repeats count against an
 * ESS. The chains are resampled end to end and then cut apart, since they may differ in their total weight.
 */
export function* resampled(run: StoredRun): Generator<Stretch> {
  const { chains, draws } = run.manifest.stored;
  const largest = foldLogWeights(run, -Infinity, Math.max);
  if (largest === -Infinity)
    throw new InputError(`no draw in ${run.folder} has any weight yet; run it longer`);
  const total = foldLogWeights(run, 0, (sum, logWeight) => sum + Math.exp(logWeight - largest));

  let open: Stretch | undefined;
  let made = 0;
  // Summed in the same order as the total, so it ends on exactly that.
  let passed = 0;
  for (const { logWeights, columns } of stretchesOf(run)) {
    for (let draw = 0; draw < logWeights.length; draw++) {
      passed += Math.exp(logWeights[draw] - largest);
      for (const owed = Math.round((passed / total) * chains * draws); made < owed; made++) {
        const place = made % draws;
        if (!open) {
          const empty = (): Float64Array => new Float64Array(Math.min(RESAMPLED_DRAWS, draws - place));
          open = {
            chain: Math.floor(made / draws),
            first: place,
            logWeights: empty(),
            columns: columns.map(empty),
          };
        }
        for (let column = 0; column < columns.length; column++)
          open.columns[column][place - open.first] = columns[column][draw];
        if (place + 1 < open.first + open.logWeights.length) continue;
        yield open;
        open = undefined;
      }
    }
  }
}
