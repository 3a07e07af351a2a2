import { significant } from "../../core/digits.js";
import { logSumExp } from "../../core/log-space.js";
import type { Path } from "../../core/path.js";
import type { SamplerReport } from "../../core/sampler.js";
import { withCommas } from "../../core/validate.js";
import { blocksOf, jackknife, totalOf } from "../../stats/block-sums.js";
import { type DrawPool, densityOfStates } from "../../stats/draw-pool.js";
import { rowsOf } from "../../stats/thinned-rows.js";
import type { Check } from "../../stats/verdict.js";
import { bridgedLogConstants } from "./bridge.js";
import type { Ensemble, LadderTuning } from "./ensemble.js";
import { Rungs } from "./rungs.js";

const LEAST_ROUND_TRIPS = 20;
/** So many tries without one success make a barrier. */
const BARRIER_TRIES = 1000;
const STRETCHES_PER_CHAIN = 4;
/** Each sample is weighed on every rung, and that must stay brief beside the run. */
const MOST_WEIGHT_TERMS = 2e6;

export function roundTripCheck(roundTrips: number): Check {
  const finding = `${withCommas(roundTrips)} round trips along the ladder`;
  return roundTrips >= LEAST_ROUND_TRIPS
    ? { status: "mixed", finding }
    : { status: "undecided", finding: `only ${finding}` };
}

/** The rate of exchanges across each gap, and a check that fails if one was never crossed. */
export function crossings(
  betas: number[],
  ensembles: Ensemble<unknown>[],
): { rates: Float64Array; checks: Check[] } {
  const tried = totalOf(ensembles.map((ensemble) => ensemble.tried));
  const taken = totalOf(ensembles.map((ensemble) => ensemble.taken));
  const rates = taken.map((count, gap) => count / tried[gap]);
  const gap = taken.indexOf(0);
  if (gap < 0) return { rates, checks: [] };
  const finding = `nothing crossed the ladder between beta ${significant(betas[gap])} and ${significant(betas[gap + 1])}`;
  return { rates, checks: [{ status: tried[gap] >= BARRIER_TRIES ? "trapped" : "undecided", finding }] };
}

/** Every rung's samples, with MBAR's weights toward the target. */
function poolOf(
  rungs: Rungs,
  logConstants: number[],
  ensembles: Ensemble<unknown>[],
  stretches: number,
): DrawPool {
  const kept = ensembles.flatMap(({ samples }) => rowsOf(samples));
  const stride = Math.ceil((kept.length * rungs.count ** 2) / MOST_WEIGHT_TERMS);
  const rows = kept.filter((_, row) => row % stride === 0);
  const width = rows[0].length / rungs.count;
  const column = (offset: number): Float64Array => {
    const values = new Float64Array(rows.length * rungs.count);
    rows.forEach((row, index) => {
      for (let rung = 0; rung < rungs.count; rung++)
        values[index * rungs.count + rung] = row[rung * width + offset];
    });
    return values;
  };
  // The path's energy is the model's here, and unlike the observables it is kept even where it is infinite.
  const columns = Array.from({ length: width - 1 }, (_, observable) =>
    column(observable === 0 ? 0 : observable + 1),
  );

  const logTerms = new Float64Array(rungs.count);
  const logWeights = columns[0].map((energy) => {
    for (let rung = 0; rung < rungs.count; rung++)
      logTerms[rung] = rungs.logWeight(rung, energy) - logConstants[rung];
    return rungs.logWeight(rungs.count - 1, energy) - logSumExp(logTerms);
  });
  return { columns, logWeights, stretches };
}

/** log Z, the density of states and the draws of all rungs. With `byChain`, errors come from whole chains. */
export function ladderEstimates(
  path: Path<unknown>,
  { betas, floors, logRatios = [] }: LadderTuning,
  ensembles: Ensemble<unknown>[],
  byChain: boolean,
): SamplerReport {
  if (betas.length === 1 || ensembles[0].bridge.steps === 0) return {};
  const parts = ensembles.flatMap(({ bridge }) => (byChain ? [totalOf(blocksOf(bridge))] : blocksOf(bridge)));
  const logConstants = bridgedLogConstants(totalOf(parts), logRatios);
  if (!logConstants.every(Number.isFinite)) return {};

  const { logReferenceMass } = path;
  const logZ =
    betas[0] === 0 && logReferenceMass !== undefined
      ? jackknife(
          parts,
          (totals) => logReferenceMass + bridgedLogConstants(totals, logRatios)[betas.length - 1],
        )
      : undefined;
  if (!path.isThermal) return { logZ };
  const pool = poolOf(
    new Rungs(betas, floors),
    logConstants,
    ensembles,
    ensembles.length * (byChain ? 1 : STRETCHES_PER_CHAIN),
  );
  return { logZ, pool, densityOfStates: densityOfStates(pool, betas[betas.length - 1], logZ?.value) };
}
