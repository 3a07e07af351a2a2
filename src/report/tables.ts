import { roundedToError, significant } from "../core/digits.js";
import { withCommas } from "../core/validate.js";
import { exactValue } from "../exact/exact.js";
import type { SampleResult } from "../run/result.js";
import type { Transition } from "../samplers/multicanonical/transition.js";
import type { Estimate } from "../stats/estimate.js";
import { rhatText } from "../stats/verdict.js";

const MOST_COORDINATES = 6;

export function plusMinus(value: number, error: number): string {
  return roundedToError(value, error).join(" ± ");
}

export function diagnostics({ ess, rhat }: Estimate): string[] {
  return [Number.isFinite(ess) ? withCommas(Math.floor(ess)) : "–", rhatText(rhat)];
}

export function estimateTable({ estimates, logZ, exact }: SampleResult): string[][] {
  const row = (name: string, value: number, error: number): string[] => [
    name,
    ...roundedToError(value, error),
    ...(exact ? [roundedToError(exactValue(exact, name) ?? Number.NaN, error)[0]] : []),
  ];
  return [
    ["", "mean", "± mcse", ...(exact ? ["exact"] : []), "ESS", "R-hat"],
    ...Object.entries(estimates).map(([name, own]) => [
      ...row(name, own.mean, own.mcse),
      ...diagnostics(own),
    ]),
    ...(logZ ? [row("logZ", logZ.value, logZ.error)] : []),
  ];
}

export function transitionFigures({ details }: SampleResult): [string, { value: number; error: number }][] {
  return Object.entries((details.transition as Transition | undefined) ?? {});
}

/** Undefined unless the run found a first-order transition. */
export function transitionTable(result: SampleResult): string[][] | undefined {
  const rows = transitionFigures(result).map(([name, { value, error }]) => [
    name,
    ...roundedToError(value, error),
  ]);
  return rows.length > 0 ? [["transition", "value", "± error"], ...rows] : undefined;
}

export function modeTable(modes: NonNullable<SampleResult["modes"]>): string[][] {
  const rows = modes.map(({ weight, error, centre }, index) => {
    const coordinates = Array.from(centre.slice(0, MOST_COORDINATES), (value) => significant(value, 3));
    if (centre.length > MOST_COORDINATES) coordinates.push("…");
    return [`${index + 1}`, ...roundedToError(weight, error), `(${coordinates.join(", ")})`];
  });
  return [["mode", "weight", "± error", "centre"], ...rows];
}
