import type { Histogram } from "../run/result.js";

const MOST_ROWS = 16;
/** Bins at the ends are left out while they hold less than this share of the fullest. */
const VISIBLE_SHARE = 1e-3;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const LINE_WIDTH = 84;
const LONGEST_BAR = 28;

function bar(length: number): string {
  const eighths = Math.round(8 * length);
  return "█".repeat(eighths >> 3) + EIGHTHS[eighths & 7];
}

/** Laws of the order parameter side by side, as horizontal bars on one scale. */
export function histogramText({ observable, low, width }: Histogram, laws: [string, Float64Array][]): string {
  const envelope = laws[0][1].map((_, bin) => Math.max(...laws.map(([, masses]) => masses[bin] || 0)));
  const isVisible = (mass: number): boolean => mass >= VISIBLE_SHARE * Math.max(...envelope);
  const first = envelope.findIndex(isVisible);
  const span = envelope.findLastIndex(isVisible) - first + 1;
  const binsPerRow = Math.ceil(span / MOST_ROWS);
  const rowStarts = Array.from(
    { length: Math.ceil(span / binsPerRow) },
    (_, row) => first + row * binsPerRow,
  );
  const columns = laws.map(([, masses]) =>
    rowStarts.map((start) =>
      masses.subarray(start, start + binsPerRow).reduce((sum, mass) => sum + (mass || 0), 0),
    ),
  );

  const fullest = Math.max(...columns.flat());
  const barWidth = Math.min(Math.floor((LINE_WIDTH - observable.length) / laws.length) - 2, LONGEST_BAR);
  const decimals = Math.max(1 - Math.floor(Math.log10(width * binsPerRow)), 0);
  const line = (label: string, cells: string[]): string => {
    const padded = cells.map((cell, column) => cell.padEnd(Math.max(barWidth, laws[column][0].length)));
    return `${label.padStart(observable.length)} ${padded.join(" ")}`.trimEnd();
  };
  const rows = rowStarts.map((start, row) =>
    line(
      (low + width * (start + Math.min(binsPerRow, envelope.length - start) / 2)).toFixed(decimals),
      columns.map((masses) => `│${bar(((barWidth - 1) * masses[row]) / fullest)}`),
    ),
  );
  return [
    line(
      observable,
      laws.map(([name]) => name),
    ),
    ...rows,
  ].join("\n");
}
