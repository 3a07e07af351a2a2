import { InputError } from "../core/input-error.js";
import { requireChoice, requireKnownKeys, withCommas } from "../core/validate.js";
import { cellNumber } from "./cell-number.js";
import { edgeColumns } from "./edge-columns.js";
import type { Graph } from "./edge-list.js";
import { startsWithCounts } from "./graph.js";
import { labelledEdges, requireNoRemark } from "./graph-labelled.js";
import { countsFrom, numberedEdges, readGset } from "./graph-numbered.js";
import { RowReader, requirePromised } from "./row-reader.js";
import { quoted } from "./shown.js";

const QUBO_DIALECTS = ["qbsolv", "mqlib", "biqmac", "coo"] as const;
export type QuboDialect = (typeof QUBO_DIALECTS)[number];

export interface QuboOptions {
  /** Told from the file's header unless it is given. */
  dialect?: QuboDialect;
}

/** The energy offset + Σ linear[i] x[i] + Σ weights[e] x[from[e]] x[to[e]] of bits x, whatever the dialect. */
export interface Qubo extends Omit<Graph, "fields"> {
  linear: Float64Array;
  offset: number;
  /** The file's objective is to be maximised, and is minus the energy. */
  maximises: boolean;
  dialect: QuboDialect;
}

const PROBLEM_LINE = /^[\uFEFF \t",;|]{0,20}p[\s,;|"]+qubo\b/im;
const VARIABLE_TYPE = /^\W{0,20}vartype\s*[=:]\s*(\w+)/im;
const OFFSET = /^[\uFEFF \t",;]{0,20}[c#%][ \t,;"]{0,20}offset\b(.{0,200})/im;
/** Each is given a label, so a wild count in a short file would take gigabytes. */
const MOST_UNUSED_VARIABLES = 1_000_000;

/** From a comment such as `# offset=2.5`. One that goes on in words is just a comment. */
function offsetOf(text: string): number {
  const stated = OFFSET.exec(text)?.[1].replace(/^[\s=:,;"]+|[\s,;"]+$/g, "") ?? "";
  if (!/^\W{0,2}\d/.test(stated)) return 0;
  const offset = cellNumber(stated);
  if (!Number.isFinite(offset)) throw new InputError(`the offset, ${quoted(stated)}, is not a finite number`);
  return offset;
}

/** A line `p qubo topology variables diagonals couplers`, then rows `i j value` counted from 0. */
function readQbsolv(text: string): Graph {
  const reader = new RowReader(text, ["c", "C", "#"]);
  const header = reader.head.find(({ cells }) => cells[0].toLowerCase() === "p");
  if (header?.cells.length !== 6) {
    throw new InputError(
      `line ${header?.line ?? 1}: a qbsolv file starts with "p qubo", a topology, and its numbers of variables, nodes and couplers`,
    );
  }
  const { line, vertices, edges: couplers } = countsFrom(reader, header, header.cells[3], header.cells[5]);
  const promised = couplers + reader.number(header.cells[4]);
  const terms = numberedEdges(
    reader,
    { line, vertices, edges: promised },
    { firstVertex: 0, isWeighted: true },
  );
  requirePromised(line, "terms", promised, terms.length);
  if (vertices > 2 * terms.length + MOST_UNUSED_VARIABLES) {
    throw new InputError(
      `line ${line} promises ${withCommas(vertices)} variables, over a million of which are in no term`,
    );
  }
  const labels = Array.from({ length: vertices }, (_, variable) => String(variable));
  return terms.toGraph(vertices, labels, "add");
}

function readTerms(text: string, dialect: QuboDialect | undefined): [Graph, QuboDialect] {
  if (dialect ? dialect === "qbsolv" : PROBLEM_LINE.test(text)) return [readQbsolv(text), "qbsolv"];
  const variableType = VARIABLE_TYPE.exec(text)?.[1].toUpperCase();
  if (variableType === "SPIN") {
    throw new InputError("the file's vartype is SPIN, and a QUBO's variables are bits; convert it to BINARY");
  }
  const reader = new RowReader(text, ["#", "%"]);
  const columns = edgeColumns(reader.head);
  if (columns.body.length === 0) throw new InputError("the file holds no terms");
  const chosen = dialect ?? (variableType ? "coo" : startsWithCounts(columns) ? "mqlib" : undefined);
  if (!chosen) {
    throw new InputError(
      "no header tells the QUBO's dialect; give --dialect coo to minimise the sum of its terms, or add a header for qbsolv or mqlib",
    );
  }
  const hasCounts = columns.body[0].cells.length === 2;
  if ((columns.body[1] ?? columns.body[0]).cells.length === 2 || hasCounts === (chosen === "coo")) {
    const start = chosen === "coo" ? "has only" : "starts with its numbers of variables and terms, then has";
    throw new InputError(
      `line ${columns.body[0].line}: a file in --dialect ${chosen} ${start} rows "i j value"`,
    );
  }
  if (hasCounts) return [readGset(reader, columns.body[0]), chosen];
  const { edges, labels } = labelledEdges(reader, columns);
  if (!dialect) requireNoRemark(edges, labels, "--dialect coo");
  return [edges.toGraph(labels.length, labels, "add"), chosen];
}

/** Reads a quadratic function of bits in the format of qbsolv, MQLib, Biq Mac or dimod. */
export function readQubo(text: string, options: QuboOptions = {}): Qubo {
  requireKnownKeys(options, ["dialect"]);
  const given =
    options.dialect === undefined ? undefined : requireChoice("dialect", options.dialect, QUBO_DIALECTS);
  const [{ fields, weights, ...graph }, dialect] = readTerms(text, given);
  const maximises = dialect === "mqlib";
  const signed = (value: number): number => (maximises ? 0 - value : value);
  // These two list one triangle of a symmetric matrix.
  const copies = dialect === "mqlib" || dialect === "biqmac" ? 2 : 1;
  return {
    ...graph,
    weights: weights.map((weight) => copies * signed(weight)),
    linear: fields?.map(signed) ?? new Float64Array(graph.vertices),
    offset: signed(offsetOf(text)),
    maximises,
    dialect,
  };
}
