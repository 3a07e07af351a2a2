import { InputError } from "../core/input-error.js";
import { requireInteger, requireKnownKeys, withCommas } from "../core/validate.js";
import { faultOf, worstFaults } from "./draw-checks.js";
import { pooledMoments } from "./moments.js";
import { roomToSort } from "./sort.js";
import { summarise, type VariableSummary, weightsIn } from "./summary.js";
import { type Check, MAX_RHAT, MIN_ESS, type Verdict, verdictOf } from "./verdict.js";

export const MAX_CHAINS = 10_000;
/** Of one variable, over all chains. */
export const MAX_DRAWS = 50_000_000;
export const MIN_CHAIN_LENGTH = 6;

/** One chain: the draws of each variable, in order. */
export type NamedDraws = Record<string, ArrayLike<number>>;

export interface DiagnoseOptions {
  /** The log weight of each draw of each chain, up to a common constant. */
  logWeights?: ArrayLike<number>[];
  /** How many transitions a Hamiltonian sampler flagged as divergent. */
  divergences?: number;
}

export interface Diagnosis {
  verdict: Verdict;
  chains: number;
  drawsPerChain: number;
  estimates: Record<string, VariableSummary>;
}

function asDoubles(name: string, chains: (ArrayLike<number> | undefined)[], length: number): Float64Array[] {
  return chains.map((draws, index) => {
    if (draws?.length !== length) {
      const counts = `${withCommas(draws?.length ?? 0)} draws of ${name}, not ${withCommas(length)}`;
      throw new InputError(`chains must be of equal length, but chain ${index + 1} has ${counts}`);
    }
    if (draws instanceof Float64Array) return draws;
    return Float64Array.from(draws, (value) => {
      if (typeof value === "number") return value;
      throw new InputError(`chain ${index + 1} has a draw of ${name} that is not a number: ${String(value)}`);
    });
  });
}

function weightFindings(weights: Float64Array[]): string[] {
  const carrying = (weights.length * weights[0].length) / (1 + pooledMoments(weights).variance);
  return carrying < MIN_ESS ? [`about ${Math.ceil(carrying)} draws carry all the weight: run longer`] : [];
}

/** Chains are evidence about each other only if they are separate runs. */
function independenceFindings(variables: Float64Array[][]): string[] {
  const chainCount = variables[0].length;
  if (chainCount === 1)
    return ["one chain cannot show that different starts agree: run four, started far apart"];
  const moving = variables.filter(([chain]) => chain.some((value) => value !== chain[0]));
  const areCopies = (first: number, second: number): boolean =>
    moving.every((chains) => chains[first].every((value, draw) => value === chains[second][draw]));
  for (let second = 1; second < chainCount && moving.length > 0; second++) {
    for (let first = 0; first < second; first++) {
      if (areCopies(first, second))
        return [`chains ${first + 1} and ${second + 1} are identical: change the seed`];
    }
  }
  return [];
}

function variableNames(chains: NamedDraws[]): string[] {
  const isNamed = (chain: unknown): boolean =>
    typeof chain === "object" && chain !== null && !(Symbol.iterator in chain);
  if (!Array.isArray(chains) || !chains.every(isNamed)) {
    throw new InputError("expected a list of chains such as [{ x: [0.1, 0.4, …] }, { x: [0.3, 0.2, …] }]");
  }
  requireInteger("the number of chains", chains.length, 1, MAX_CHAINS);
  const names = [...new Set(chains.flatMap((chain) => Object.keys(chain)))];
  if (names.length === 0) throw new InputError("there are no variables to diagnose");
  for (const [index, chain] of chains.entries()) {
    const missing = names.find((name) => !Object.hasOwn(chain, name));
    if (missing !== undefined) throw new InputError(`chain ${index + 1} has no variable ${missing}`);
  }
  return names;
}

/** R-hat, effective sample sizes and a verdict for the draws of any sampler, warm-up already removed. */
export function diagnose(chains: NamedDraws[], options: DiagnoseOptions = {}): Diagnosis {
  requireKnownKeys(options, ["logWeights", "divergences"]);
  const { logWeights, divergences = 0 } = options;
  const names = variableNames(chains);
  const length = chains[0][names[0]]?.length;
  requireInteger(
    "the number of draws in each chain",
    length,
    MIN_CHAIN_LENGTH,
    Math.floor(MAX_DRAWS / chains.length),
  );
  const variables = names.map((name) =>
    asDoubles(
      name,
      chains.map((chain) => chain[name]),
      length,
    ),
  );
  const logs =
    logWeights &&
    asDoubles(
      "the log weight",
      chains.map((_, index) => logWeights[index]),
      length,
    );

  const room = roomToSort(chains.length * length);
  const weightDoubts = logs ? weightFindings(weightsIn(room, logs)) : [];
  const summaries = variables.map((draws) => summarise(draws, room, logs));
  const faults = names.flatMap((name, index) => faultOf(name, variables[index], summaries[index]) ?? []);
  const doubts = [...independenceFindings(variables), ...weightDoubts];
  if (divergences > 0) {
    doubts.push(
      `${withCommas(divergences)} of the transitions diverged: take smaller steps, or reparameterise`,
    );
  }
  const passed = `every R-hat is at most ${MAX_RHAT} and every bulk and tail ESS at least ${MIN_ESS}`;
  const checks: Check[] = [
    ...worstFaults(faults),
    ...doubts.map((finding): Check => ({ status: "undecided", finding })),
    { status: "mixed", finding: `${passed}, but no diagnostic can rule out a mode that was never seen` },
  ];
  return {
    verdict: verdictOf(checks),
    chains: chains.length,
    drawsPerChain: length,
    estimates: Object.fromEntries(names.map((name, index) => [name, summaries[index]])),
  };
}
