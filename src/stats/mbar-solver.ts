import { cholesky, solveFactored } from "../core/cholesky.js";
import { InputError } from "../core/input-error.js";
import { type Mixture, mixtureOf, type Pool } from "./mbar-mixture.js";
import { sumOf } from "./moments.js";
import { rangeOf } from "./sort.js";

const MAX_STEPS = 2000;
const TOLERANCE = 1e-10;
const LOOSEST_TOLERANCE = 1e-4;
/** Keeps the Hessian invertible where states share nothing. */
const LEAST_DAMPING = 1e-13;
/** The Hessian changes little over a step this short, so it descends even if rounding hides the gain. */
const SAFE_STEP = 0.25;
const PILOT_SAMPLES_PER_STATE = 500;

/**
 * The Cholesky factor of the Hessian of MBAR's objective, which is the Laplacian of the graph of shared samples.
 * Free energies are fixed only up to a constant, so the first state is tied to zero.
 */
export function hessianFactor(
  shared: Float64Array[],
  counts: Float64Array,
  damping = LEAST_DAMPING,
): Float64Array {
  const hessian = Float64Array.from(shared.flatMap((row) => Array.from(row, (links) => -links)));
  shared.forEach((row, state) => {
    const links = sumOf(row.with(state, 0));
    hessian[state * (counts.length + 1)] = links + counts[state] * (state === 0 ? 1 + damping : damping);
  });
  return cholesky(hessian);
}

/** The change in the convex function whose minimum solves the MBAR equations. */
function objectiveChange({ counts, multiplicities }: Pool, from: Mixture, to: Mixture): number {
  let change = -sumOf(
    counts.map((count, state) => count * (to.freeEnergies[state] - from.freeEnergies[state])),
  );
  for (let sample = 0; sample < multiplicities.length; sample++) {
    const multiplicity = multiplicities[sample];
    if (multiplicity > 0) change += multiplicity * (to.logDensities[sample] - from.logDensities[sample]);
  }
  return change;
}

/** Potentials of 1e9 leave only seven decimals, and no solution can be better than that. */
function roundingError({ freeEnergies, logDensities }: Mixture): number {
  const extremes = [...rangeOf(freeEnergies), ...rangeOf(logDensities)].filter(Number.isFinite);
  return Math.min(4 * Number.EPSILON * Math.max(...extremes.map(Math.abs)), LOOSEST_TOLERANCE);
}

/** Newton's method, damped as Levenberg and Marquardt do while it is far from the solution. */
function minimise(pool: Pool, start: Float64Array, firstDamping: number): Mixture | undefined {
  const { counts } = pool;
  const mixtureAt = mixtureOf(pool);
  let current = mixtureAt(start);
  let damping = firstDamping;
  for (let attempt = 0; attempt < MAX_STEPS; attempt++) {
    const shortfalls = current.shared.map((row, state) => counts[state] - sumOf(row));
    const worst = Math.max(...shortfalls.map((shortfall, state) => Math.abs(shortfall) / counts[state]));
    if (worst < TOLERANCE + roundingError(current)) return current;
    const step = solveFactored(hessianFactor(current.shared, counts, damping), shortfalls);
    const trial = mixtureAt(current.freeEnergies.map((freeEnergy, state) => freeEnergy + step[state]));
    const isShort = step.every((change) => Math.abs(change) < SAFE_STEP);
    const descends = isShort || objectiveChange(pool, current, trial) < 0;
    if (descends) current = trial;
    damping = Math.max(damping * (descends ? 0.2 : 10), LEAST_DAMPING);
  }
  return undefined;
}

function thinned({ potentials, counts, multiplicities }: Pool, stride: number): Pool {
  const thin = (values: Float64Array): Float64Array =>
    new Float64Array(Math.floor(values.length / stride)).map((_, index) => values[index * stride]);
  const kept = thin(multiplicities);
  const share = sumOf(kept) / sumOf(counts);
  return {
    potentials: potentials.map(thin),
    counts: counts.map((count) => count * share),
    multiplicities: kept,
  };
}

/** `start` is a rough guess. A large pool is solved on a small part first, which leaves only a few full steps. */
export function solveMbar(pool: Pool, start: Float64Array): Mixture {
  const { counts, multiplicities } = pool;
  const stride = Math.floor(multiplicities.length / (PILOT_SAMPLES_PER_STATE * counts.length));
  const canThin = stride >= 4 && rangeOf(multiplicities)[0] > 0;
  const pilot = canThin ? minimise(thinned(pool, stride), start, 1) : undefined;
  const solution = pilot ? minimise(pool, pilot.freeEnergies, LEAST_DAMPING) : minimise(pool, start, 1);
  if (solution) return solution;
  throw new InputError(
    "MBAR did not converge: check that each state could have produced its count of samples",
  );
}
