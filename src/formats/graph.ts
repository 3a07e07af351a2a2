import { InputError } from "../core/input-error.js";
import { requireChoice, requireKnownKeys } from "../core/validate.js";
import { cellNumber } from "./cell-number.js";
import { type EdgeColumns, edgeColumns } from "./edge-columns.js";
import type { Graph } from "./edge-list.js";
import { labelledEdges, requireNoRemark } from "./graph-labelled.js";
import { readDimacs, readGset, readMatrixMarketGraph, withoutFields } from "./graph-numbered.js";
import { isMatrixMarket } from "./matrix-market.js";
import { RowReader } from "./row-reader.js";
import { quoted } from "./shown.js";

export type { Graph } from "./edge-list.js";

const GRAPH_FORMATS = ["edges", "gset", "dimacs", "matrix-market"] as const;

export interface GraphOptions {
  /** Told from the contents unless it is given. */
  format?: (typeof GRAPH_FORMATS)[number];
}

const PROBLEM_LINE = /^[\uFEFF \t",;|]{0,20}p[\s,;|"]+(edges?|col)[\s,;|"]+\d[^\s,;|"]*[\s,;|"]+[^\s,;|"]/im;

/** Whether the first row is two counts, above rows of three cells or above nothing. */
export function startsWithCounts({ body: [first, second] }: EdgeColumns): boolean {
  const isTwoCounts =
    first.cells.length === 2 && first.cells.every((cell) => Number.isInteger(cellNumber(cell)));
  return (
    isTwoCounts && (second ? second.cells.length === 3 : first.cells[1] === "0" && first.cells[0] !== "1")
  );
}

/** Without weights, a header `n m` looks like an edge. It can be one only if the counts are right. */
function requireNoHeader(
  { body: [{ line, cells }], isNamed }: EdgeColumns,
  labels: string[],
  rows: number,
): void {
  const [vertices, edges] = cells.map(Number);
  if (isNamed || edges !== rows - 1 || edges === 0) return;
  const isCounted = (label: string): boolean => label === cells[1] || (+label >= 1 && +label <= vertices);
  if (!labels.every(isCounted)) return;
  throw new InputError(
    `line ${line}: ${quoted(cells.join(" "))} may be an edge or the numbers of vertices and edges; give --format edges or --format gset`,
  );
}

function readTable(text: string, format: GraphOptions["format"]): Graph {
  const reader = new RowReader(text, ["#", "%", "//"]);
  const columns = edgeColumns(reader.head);
  if (columns.body.length === 0) throw new InputError("the file holds no edges");
  if (format === "gset" || (!format && startsWithCounts(columns))) return readGset(reader, columns.body[0]);
  const { edges, labels } = labelledEdges(reader, columns);
  const isWeighted = columns.weight !== undefined;
  if (!format && !isWeighted) requireNoHeader(columns, labels, edges.length);
  if (!format) requireNoRemark(edges, labels, "--format edges");
  const graph = edges.toGraph(labels.length, labels);
  return isWeighted ? graph : withoutFields(graph);
}

/** Reads an edge list or CSV file, or a file in Gset, DIMACS or Matrix Market format. */
export function readGraph(text: string, options: GraphOptions = {}): Graph {
  requireKnownKeys(options, ["format"]);
  const format =
    options.format === undefined ? undefined : requireChoice("format", options.format, GRAPH_FORMATS);
  if (format ? format === "matrix-market" : isMatrixMarket(text)) return readMatrixMarketGraph(text);
  if (format ? format === "dimacs" : PROBLEM_LINE.test(text.slice(0, 1 << 20))) return readDimacs(text);
  return readTable(text, format);
}
