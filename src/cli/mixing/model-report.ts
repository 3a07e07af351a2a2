import type { Model } from "../../core/model.js";
import type { CurvePoint } from "../../exact/chain/index.js";
import type { MixingBySampler, MixingBySize, MixingResult } from "../../exact/index.js";
import type { Report } from "../../plot/report.js";
import { summariseSizes, tablesOf } from "../../report/mixing/by-size.js";
import { headline, measureRows } from "../../report/mixing/lines.js";
import { steps } from "../../report/mixing/numbers.js";
import { distanceSections, measureSection } from "../../report/mixing/sections.js";
import { table } from "../table.js";
import { paragraphs } from "../text.js";

const CURVE_ROWS = 8;

/** A few points, as evenly spread in time as the curve allows. */
function curveTable(curve: CurvePoint[]): string {
  const end = curve[curve.length - 1].step;
  const points = Array.from({ length: CURVE_ROWS + 1 }, (_, row) =>
    curve.findLast(({ step }) => step <= (end * row) / CURVE_ROWS),
  );
  const rows = [...new Set(points as CurvePoint[])].map(({ step, distance }) => [
    steps(step),
    distance.toFixed(4),
  ]);
  return table([["step", "total variation"], ...rows]);
}

export function describeMixing({ description }: Model, result: MixingResult): string {
  const curve = result.distanceCurve && curveTable(result.distanceCurve);
  return paragraphs(headline(description, result.settings), table(measureRows(result)), curve);
}

export function oneSizeReport({ description }: Model, result: MixingResult): Report {
  const sections = [measureSection(measureRows(result)), ...distanceSections(result.distanceCurve)];
  return { title: headline(description, result.settings), introduction: [], sections };
}

export function describeBySize(result: MixingBySize | MixingBySampler): string {
  const parts = tablesOf(result)
    .map(summariseSizes)
    .flatMap(({ title, values, fitted, notes }) => [
      title,
      table(values),
      fitted.length > 0 ? table(fitted) : undefined,
      notes.join("\n"),
    ]);
  return paragraphs(...parts);
}
