import { InputError } from "../../core/input-error.js";
import { log10HittingProbabilities, log10HittingTimes, type SparseChain } from "../chain/index.js";
import type { Hitting } from "./result.js";

/** A state's name; numbered states may be given as numbers. */
export type StateName = string | number;

export function fromLog10(log10Values: Float64Array): Float64Array {
  return log10Values.map((log10Value) => 10 ** log10Value);
}

function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** Looks states up by name, and in any letter case where that leaves no doubt. */
export function stateFinder(labels: string[]): (name: StateName) => number {
  const stateOf = new Map<string, number>();
  return (name) => {
    if (stateOf.size === 0) labels.forEach((label, state) => void stateOf.set(label, state));
    const typed = String(name);
    const alike = stateOf.has(typed) ? [typed] : labels.filter((label) => folded(label) === folded(typed));
    if (alike.length === 1) return stateOf.get(alike[0]) as number;
    const known = labels.length > 8 ? [...labels.slice(0, 3), "…", labels.at(-1)] : labels;
    throw new InputError(`there is no state ${JSON.stringify(typed)}; the states are ${known.join(", ")}`);
  };
}

export function findHitting(
  chain: SparseChain,
  labels: string[],
  targets: number[],
  avoided: number[],
): Hitting {
  const log10MeanSteps = log10HittingTimes(chain, [...targets, ...avoided]);
  const log10Probability = log10HittingProbabilities(chain, targets, avoided);
  return {
    targets: targets.map((state) => labels[state]),
    avoided: avoided.map((state) => labels[state]),
    meanSteps: fromLog10(log10MeanSteps),
    log10MeanSteps,
    probability: fromLog10(log10Probability),
    log10Probability,
  };
}
