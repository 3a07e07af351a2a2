import { powerOfTen } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { MixingBySampler, MixingBySize, MixingResult } from "../../exact/index.js";
import { describeDecay, LEAST_SIZES } from "../../exact/mixing/decay.js";
import type { Report, Section } from "../../plot/report.js";
import { headline, LINES, type Line } from "./lines.js";
import { sizeFigures } from "./size-figures.js";

/** What the terminal and the page both say of one sampler at several sizes. */
export interface SizeSummary {
  title: string;
  values: string[][];
  fitted: string[][];
  notes: string[];
}

export function tablesOf(result: MixingBySize | MixingBySampler): MixingBySize[] {
  return "samplers" in result ? Object.values(result.samplers) : [result];
}

/** A setting that follows the size is listed for each. */
function settingsOf(rows: MixingResult[]): MixingResult["settings"] {
  const listed = (name: string) =>
    [...new Set(rows.map(({ settings }) => settings[name]))].join("/") || undefined;
  return { ...rows[0].settings, levels: listed("levels"), rungs: listed("rungs") };
}

/** Notes that differ only in their numbers are given once, for the first size that they concern. */
function notesOf(rows: MixingResult[]): string[] {
  const groups = new Map<string, { note: string; sizes: string[] }>();
  for (const { sites, notes } of rows) {
    for (const note of Object.values(notes)) {
      const wording = note.replace(/\d[\d,.e+]*/g, "");
      if (!groups.has(wording)) groups.set(wording, { note, sizes: [] });
      groups.get(wording)?.sizes.push(withCommas(sites));
    }
  }
  return [...groups.values()].map(({ note, sizes: [first, ...others] }) => {
    const likewise = others.length > 0 ? ` Likewise at ${others.join("; ")}.` : "";
    return `At N = ${first}, ${note}.${likewise}`;
  });
}

export function summariseSizes({ description, rows, fits }: MixingBySize): SizeSummary {
  const columns = LINES.filter(({ show, isDerived }) => !isDerived && rows.some(show));
  const kindOf = ({ field }: Line): string => rows.find(({ kinds }) => kinds[field])?.kinds[field] ?? "";
  const whyNoFit =
    rows.length > 1 && rows.length < LEAST_SIZES ? [`A fit needs at least ${LEAST_SIZES} sizes.`] : [];
  return {
    title: headline(description, settingsOf(rows)),
    values: [
      ["N", ...columns.map((column) => `${column.name} (${kindOf(column)})`)],
      ...rows.map((row) => [withCommas(row.sites), ...columns.map(({ show }) => show(row) ?? "–")]),
    ],
    fitted: Object.entries(fits).map(([field, decay]) => [
      LINES.find((line) => line.field === field)?.name ?? field,
      `looks ${decay.shape}: ${describeDecay(decay)}`,
      `fit, within a factor ${powerOfTen(decay.log10Residual)}`,
    ]),
    notes: [...whyNoFit, ...notesOf(rows)],
  };
}

function samplerSection(table: MixingBySize): Section {
  const { title, values, fitted, notes } = summariseSizes(table);
  const fits = fitted.map(([name, shape, quality]) => `The curve of the ${name} ${shape} (${quality}).`);
  return { title, paragraphs: [...fits, ...notes], table: values };
}

/** The figures against N, then each sampler's table and fits, for `writePage` and `writeFigures`. */
export function mixingReport(result: MixingBySize | MixingBySampler): Report {
  const tables = tablesOf(result);
  const beta = tables.map(({ rows }) => rows[0].settings.beta).find((own) => own !== undefined);
  const title = tables[0].description + (beta === undefined ? "" : `, β = ${beta}`);
  const figures = sizeFigures(
    tables.map(({ rows }) => rows),
    title,
  );
  const sections = [{ title: "By size", paragraphs: [], figures }, ...tables.map(samplerSection)];
  return { title, introduction: [], sections };
}
