import { significant } from "../../core/digits.js";
import type { ExactLaw } from "../../core/model.js";
import type { Check } from "../../stats/verdict.js";
import { coincide, type Evidence, EXPECTED_VISITS } from "./evidence.js";

const AGREES_WITHIN = 4;
const REFUTED_BEYOND = 6;
/** A thinner tail is reached in rare bursts, which the ESS of the bulk does not count. */
const LEAST_TRAPPING_MASS = 0.01;

function missingMass({ model, chains, assessed, histogram }: Evidence): Check | undefined {
  if (!model.orderParameter || !histogram?.exact) return undefined;
  let largestGap = 0;
  let gap = 0;
  histogram.exact.forEach((mass, bin) => {
    gap = histogram.sampled[bin] > 0 ? 0 : gap + mass;
    largestGap = Math.max(largestGap, gap);
  });
  const { observable } = model.orderParameter;
  const { ess, sd, rhat } = assessed[model.observables.indexOf(observable)].estimate;
  // Chains that never moved have no ESS. Reweighting can claim a large one from chains that are far from mixed.
  const draws = chains.length * chains[0].trace.draws;
  const independent = sd === 0 ? Math.sqrt(draws) : Math.min(ess, chains.length / Math.max(rhat - 1, 0));
  if (!(largestGap * independent > EXPECTED_VISITS)) return undefined;
  const share = `${significant(100 * largestGap, 3)}%`;
  return {
    status: largestGap < LEAST_TRAPPING_MASS ? "undecided" : "trapped",
    finding: `no chain reached values of ${observable} that hold ${share} of the exact law`,
  };
}

function comparedMeans({ model, assessed, logZ }: Evidence, exact: ExactLaw): Check {
  const compared = model.observables.map((name, index) => {
    const { mean, mcse } = assessed[index].estimate;
    return { name: `the mean of ${name}`, value: mean, error: mcse, truth: exact.means[name] ?? mean };
  });
  if (logZ && logZ.error > 0) compared.push({ name: "log Z", ...logZ, truth: exact.logZ });
  const deviations = compared.map(({ value, error, truth }) =>
    coincide(value, truth) ? 0 : Math.abs(value - truth) / error,
  );
  const worst = Math.max(...deviations);
  if (worst <= AGREES_WITHIN) return { status: "mixed", finding: "the exact law agrees" };
  const { name } = compared[Math.max(deviations.indexOf(worst), 0)];
  const finding = `${name} is ${significant(worst, 2)} standard errors from its exact value`;
  return { status: worst > REFUTED_BEYOND ? "trapped" : "undecided", finding };
}

/** Compares the run with the exact law. A mean refutes the run only if its error bar can be trusted. */
export function exactLawChecks(evidence: Evidence, errorsAreSound: boolean): Check[] {
  const { exact } = evidence;
  if (!exact) return [];
  const missing = missingMass(evidence);
  if (missing?.status === "trapped") return [missing];
  return [...(missing ? [missing] : []), ...(errorsAreSound ? [comparedMeans(evidence, exact)] : [])];
}

/** Whether the exact law shows that a phase, known by its observables' values, could not move the estimates. */
export function isNegligible({ model, assessed, exact }: Evidence, phase: number[]): boolean {
  if (!exact?.orderParameter || !model.orderParameter) return false;
  const index = model.observables.indexOf(model.orderParameter.observable);
  const { mean, mcse } = assessed[index].estimate;
  const distance = phase[index] - mean;
  const { values, probabilities } = exact.orderParameter;
  const mass = probabilities.reduce(
    (sum, probability, at) => ((values[at] - mean) / distance < 0.75 ? sum : sum + probability),
    0,
  );
  const bias = mass * distance;
  return distance !== 0 && (Math.abs(bias) <= mcse / 4 || coincide(mean + bias, mean));
}
