import { powerOfTen } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { MatrixAnalysis } from "../../exact/index.js";
import type { Report } from "../../plot/report.js";
import { interval, magnitude, steps } from "../../report/mixing/numbers.js";
import { distanceSections, measureSection } from "../../report/mixing/sections.js";
import { table } from "../table.js";

const LISTED_ROWS = 24;
const LISTED_NAMES = 8;
const LISTED_CHARACTERS = 48;

type Column = [heading: string, log10Values: Float64Array];

function names(states: string[]): string {
  const listed = Math.min(LISTED_NAMES, Math.max(Math.floor(LISTED_CHARACTERS / states[0].length), 1));
  const more = states.length > listed ? `, … (${withCommas(states.length)} states)` : "";
  return states.slice(0, listed).join(", ") + more;
}

function shortTable(headings: string[], rows: string[][], total: number): string {
  const more = total > rows.length ? `\n… and ${withCommas(total - rows.length)} more; --json lists all` : "";
  return table([headings, ...rows]) + more;
}

function headline({ states, classes, irreducible, period, reversible }: MatrixAnalysis): string {
  const structure = irreducible ? "irreducible" : `${withCommas(classes.length)} classes`;
  const rhythm = period === null ? [] : [period === 1 ? "aperiodic" : `period ${period}`];
  const count = `${withCommas(states.length)} ${states.length === 1 ? "state" : "states"}`;
  return `${count}: ${[structure, ...rhythm, reversible ? "reversible" : "not reversible"].join(", ")}`;
}

function measureRows(result: MatrixAnalysis): string[][] {
  const { kinds, notes, cut, from, reversible, log10AbsoluteGap } = result;
  const rows: string[][] = [];
  const add = <Value>(
    name: string,
    field: string,
    value: Value | null,
    show: (value: Value) => string,
    remark = "",
  ): void => {
    if (value !== null) rows.push([name, show(value), kinds[field] + remark]);
    else if (notes[field]) rows.push([name, "–", notes[field]]);
  };
  const cutRemark = cut ? `; cut {${names(cut.states)}} of mass ${powerOfTen(cut.log10Mass)}` : "";
  add("gap", "log10Gap", result.log10Gap, magnitude);
  add("absolute gap", "log10AbsoluteGap", log10AbsoluteGap, magnitude);
  if (log10AbsoluteGap !== null) add("relaxation time", "log10AbsoluteGap", -log10AbsoluteGap, magnitude);
  if (!reversible)
    add("reversibilised gap", "log10ReversibilisedGap", result.log10ReversibilisedGap, magnitude);
  add("conductance", "log10Conductance", result.log10Conductance, magnitude, cutRemark);
  add(
    "Cheeger's inequality",
    "cheegerBounds",
    result.cheegerBounds,
    interval,
    reversible ? " on the gap" : " on the reversibilised gap",
  );
  add(`mixing steps from ${from ?? "the worst start"}`, "mixingSteps", result.mixingSteps, steps);
  if (result.mixingBounds)
    add("mixing steps, by the gap", "mixingBounds", result.mixingBounds, interval, " for the worst start");
  add(`mean hitting steps from ${from}`, "hitting", result.log10EscapeSteps, magnitude);
  add("absorption", "absorption", null, magnitude);
  return rows;
}

function classTable({ classes }: MatrixAnalysis): string {
  const rows = classes
    .slice(0, LISTED_ROWS)
    .map(({ states, closed, period }, index) => [
      `${index + 1}`,
      closed ? "closed" : "transient",
      `${period ?? "–"}`,
      names(states),
    ]);
  return shortTable(["class", "kind", "period", "states"], rows, classes.length);
}

/** Closed classes are disjoint, so their laws fit in one column. */
function lawWithinClass({ states, classes }: MatrixAnalysis): Float64Array {
  const log10Mass = new Map<string, number>();
  for (const own of classes)
    own.log10Stationary?.forEach((value, index) => void log10Mass.set(own.states[index], value));
  return Float64Array.from(states, (state) => log10Mass.get(state) ?? -Infinity);
}

function stateTable(result: MatrixAnalysis): string {
  const { states, classes, hitting, log10Stationary } = result;
  const columns: Column[] = [
    log10Stationary ? ["stationary", log10Stationary] : ["stationary in its class", lawWithinClass(result)],
  ];
  for (const [index, { log10Absorption }] of classes.entries()) {
    if (log10Absorption) columns.push([`ends in class ${index + 1}`, log10Absorption]);
  }
  if (hitting) {
    const { targets, avoided, log10MeanSteps, log10Probability } = hitting;
    columns.push([`mean steps to {${names([...targets, ...avoided])}}`, log10MeanSteps]);
    const isRace = avoided.length > 0;
    if (isRace || log10MeanSteps.includes(Infinity)) {
      columns.push([`reaches {${names(targets)}}${isRace ? " first" : ""}`, log10Probability]);
    }
  }
  const rows = states
    .slice(0, LISTED_ROWS)
    .map((label, state) => [label, ...columns.map(([, values]) => magnitude(values[state]))]);
  return `Exact, by state:\n${shortTable(["state", ...columns.map(([heading]) => heading)], rows, states.length)}`;
}

export function describeMatrix(result: MatrixAnalysis): string {
  const classes = result.irreducible ? [] : [classTable(result)];
  return [headline(result), table(measureRows(result)), ...classes, stateTable(result)].join("\n\n");
}

export function matrixReport(result: MatrixAnalysis, file: string): Report {
  const classes = result.irreducible ? [] : [classTable(result)];
  const states = { title: "States", paragraphs: [], code: [...classes, stateTable(result)].join("\n\n") };
  return {
    title: `The chain in ${file}`,
    introduction: [`${headline(result)}.`],
    sections: [measureSection(measureRows(result)), ...distanceSections(result.distanceCurve), states],
  };
}
