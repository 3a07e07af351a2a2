import { powerOfTen, significant } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { Figures, MixingResult } from "../../exact/mixing/result.js";
import { interval, magnitude, steps } from "./numbers.js";

export interface Line {
  field: keyof Figures;
  name: string;
  show(result: MixingResult): string | undefined;
  /** What follows the figure's kind. */
  remark?(result: MixingResult): string;
  /** Left out of a table of sizes, since it follows from another column. */
  isDerived?: boolean;
}

function line<Field extends keyof Figures>(
  field: Field,
  name: string,
  show: (value: NonNullable<Figures[Field]>) => string,
  more: Partial<Line> = {},
): Line {
  const showIfKnown = (result: Figures): string | undefined => {
    const value = result[field];
    return value === undefined || value === null ? undefined : show(value);
  };
  return { field, name, show: showIfKnown, ...more };
}

/** A state, by its energy and its first other observable. */
function place(observables: Record<string, number> = {}): string {
  const named = Object.entries(observables).map(([name, value]) => `${name} ${significant(value)}`);
  return `(${named.slice(0, 2).join(", ")})`;
}

function bandCutRemark({ bandCut }: MixingResult): string {
  if (!bandCut) return "";
  const { lighterSide, energy, replicas, log10Mass } = bandCut;
  const side =
    replicas === undefined
      ? `energies ${lighterSide}`
      : `${lighterSide === "above" ? "at most" : "over"} ${replicas} replicas below energy`;
  return `, of the local move; cut: ${side} ${significant(energy, 6)}, of mass ${powerOfTen(log10Mass)}`;
}

function cutRemark({ cut }: MixingResult): string {
  if (!cut) return "";
  return `; cut: ${withCommas(cut.states)} states around ${place(cut.heaviest)}, of mass ${powerOfTen(cut.log10Mass)}`;
}

const derived = (remark: string): Partial<Line> => ({ isDerived: true, remark: () => remark });

export const LINES: Line[] = [
  line("log10Gap", "gap", magnitude),
  line("log10SymmetricGap", "symmetric gap", magnitude),
  line("log10SwitchingGap", "switching gap", magnitude, derived("")),
  line("log10RelaxationSteps", "relaxation time", magnitude, derived("")),
  line("mixingBounds", "mixing steps, by the gap", interval, derived(" for the worst start")),
  line("log10GapUpperBound", "gap, at most", magnitude, { remark: () => " on the gap" }),
  line("log10BandConductance", "band conductance", magnitude, { remark: bandCutRemark }),
  line("log10CheegerUpperBound", "Cheeger, by that cut", magnitude, derived(" on the gap")),
  line("log10Conductance", "conductance", magnitude, { remark: cutRemark }),
  line("cheegerBounds", "Cheeger's inequality", interval, derived(" on the gap")),
  line("log10EscapeSteps", "mean escape steps", magnitude, {
    remark: (result) => `, from ${place(result.escape?.from)} until ${result.escape?.until}`,
  }),
  line("mixingSteps", "mixing steps", steps, { remark: () => ", from the ordered start" }),
  line("stationaryBias", "stationary bias", (bias) => significant(bias, 6), {
    remark: () => ", in total variation",
  }),
];

export function headline(
  description: string,
  { model: _, sampler, beta, ...options }: MixingResult["settings"],
): string {
  const settings = Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${value}`);
  return `${description}${beta === undefined ? "" : `, β = ${beta}`}; ${[sampler, ...settings].join(", ")}`;
}

export function measureRows(result: MixingResult): string[][] {
  return LINES.flatMap(({ field, name, show, remark }) => {
    const value = show(result);
    const note = result.notes[field];
    if (value === undefined) return note ? [[name, "–", note]] : [];
    return [[name, value, result.kinds[field] + (remark?.(result) ?? "") + (note ? `; ${note}` : "")]];
  });
}
