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
/**
 * Young archives bias all chains alike. Like one chain's variance, that bias falls as one over the run's length, and
 * on badly scaled targets it was found to be a few times that variance.
 */
const BIAS_PER_VARIANCE = 4;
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

/** The rungs' entries of some rows, in turn. */
function entriesOf(rows: Float64Array[], rungs: number, offset: number): Float64Array {
  const width = rows[0].length / rungs;
  const values = new Float64Array(rows.length * rungs);
  rows.forEach((row, index) => {
    for (let rung = 0; rung < rungs; rung++) values[index * rungs + rung] = row[rung * width + offset];
  });
  return values;
}

/** Every rung's samples, each weighted from its own rung toward the target. */
function poolOf(rungs: Rungs, rows: Float64Array[], stretches: number): DrawPool {
  const observables = rows[0].length / rungs.count - 1;
  // The path's energy is the model's here, and unlike the observables it is kept even where it is infinite.
  const columns = Array.from({ length: observables }, (_, index) =>
    entriesOf(rows, rungs.count, index === 0 ? 0 : index + 1),
  );
  const logWeights = columns[0].map((energy, draw) =>
    rungs.logPreference(rungs.count - 1, draw % rungs.count, energy),
  );
  return { columns, logWeights, stretches, sources: rungs.count };
}

/** Energies from all rungs together, with MBAR's weights toward the target. */
function pooledEnergies(
  rungs: Rungs,
  logConstants: number[],
  rows: Float64Array[],
): [energies: Float64Array, logWeights: Float64Array] {
  const stride = Math.ceil((rows.length * rungs.count ** 2) / MOST_WEIGHT_TERMS);
  const energies = entriesOf(
    rows.filter((_, row) => row % stride === 0),
    rungs.count,
    0,
  );
  const logTerms = new Float64Array(rungs.count);
  const logWeights = energies.map((energy) => {
    for (let rung = 0; rung < rungs.count; rung++)
      logTerms[rung] = rungs.logWeight(rung, energy) - logConstants[rung];
    return rungs.logWeight(rungs.count - 1, energy) - logSumExp(logTerms);
  });
  return [energies, logWeights];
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
  if (logZ && byChain)
    logZ.error = Math.hypot(logZ.error, BIAS_PER_VARIANCE * parts.length * logZ.error ** 2);
  if (!path.isThermal) return { logZ };
  const rungs = new Rungs(betas, floors);
  const rows = ensembles.flatMap(({ samples }) => rowsOf(samples));
  return {
    logZ,
    pool: poolOf(rungs, rows, ensembles.length * (byChain ? 1 : STRETCHES_PER_CHAIN)),
    densityOfStates: densityOfStates(
      ...pooledEnergies(rungs, logConstants, rows),
      betas[betas.length - 1],
      logZ?.value,
    ),
  };
}
