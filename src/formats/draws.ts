import { InputError } from "../core/input-error.js";
import { requireInteger, withCommas } from "../core/validate.js";
import { type DiagnoseOptions, MAX_DRAWS, MIN_CHAIN_LENGTH } from "../stats/diagnose.js";
import { type ColumnOptions, columnRoles } from "./draws-columns.js";
import { COMMENT_PREFIXES, layoutOf } from "./draws-layout.js";
import { DrawRows } from "./draws-rows.js";
import { holdsRow, linesOf } from "./lines.js";
import { shown } from "./shown.js";
import { stanWarmupRows } from "./stan.js";

/** Enough rows to see past a title, and to tell a header from the draws. */
const HEAD_ROWS = 100;

export interface DrawsFile {
  name: string;
  /** The text, in pieces of any size: a file can be longer than a string. */
  chunks: Iterable<string>;
}

export interface DrawsOptions extends ColumnOptions {
  /** How many draws to drop from the start of each chain, besides those that Stan marks as warm-up. */
  warmup?: number;
}

export interface Draws extends DiagnoseOptions {
  chains: Record<string, Float64Array>[];
  /** The columns that were not read as variables. */
  otherColumns: string[];
}

interface FileChain {
  source: string;
  length: number;
  variables: [name: string, draws: Float64Array][];
  logWeights?: Float64Array;
  divergences: number;
  names: string[];
}

function headOf(batches: Iterator<string[]>): [head: string[], rest: string[]] {
  const head: string[] = [];
  let rows = 0;
  for (let batch = batches.next(); !batch.done; batch = batches.next()) {
    for (const [index, line] of batch.value.entries()) {
      head.push(line);
      if (holdsRow(line, COMMENT_PREFIXES)) rows++;
      if (rows === HEAD_ROWS) return [head, batch.value.slice(index + 1)];
    }
  }
  return [head, []];
}

/** Row numbers, or a time that advances in equal steps. */
function isCounter(values: Float64Array): boolean {
  const step = values[1] - values[0];
  return (
    values.length >= MIN_CHAIN_LENGTH &&
    step > 0 &&
    values.every((value, row) => row === 0 || Math.abs(value - values[row - 1] - step) < 1e-3 * step)
  );
}

function readChains({ name, chunks }: DrawsFile, options: DrawsOptions, valuesHeld: number): FileChain[] {
  const batches = linesOf(chunks);
  const [head, rest] = headOf(batches);
  const layout = layoutOf(head);
  const { names } = layout;
  const isStan =
    names.some((column) => column.toLowerCase() === "lp__") ||
    head.some((line) => line.includes("save_warmup"));
  const roles = columnRoles(layout, isStan, options);
  const warmupRows = (isStan ? stanWarmupRows(head) : 0) + (options.warmup ?? 0);
  const rows = new DrawRows(layout, roles, warmupRows, valuesHeld);
  for (const lines of [head, rest]) rows.addLines(lines);
  for (const lines of batches) rows.addLines(lines);
  rows.finish();

  return [...rows.chains].map(([label, columns]) => {
    const { length, divergences } = columns;
    if (length === 0) throw new InputError(`no draws are left after ${withCommas(warmupRows)} of warm-up`);
    const source = roles.includes("chain") ? `chain ${shown(String(label))} of ${name}` : name;
    const chain: FileChain = { source, length, variables: [], divergences, names };
    columns.columns().forEach((values, slot) => {
      const column = rows.keptColumns[slot];
      const role = roles[column];
      if (role === "weight") chain.logWeights = values.map(Math.log);
      else if (role === "logWeight") chain.logWeights = values;
      else if (role === "variable") chain.variables.push([names[column], values]);
      else if (values.some((value) => value !== values[0])) {
        const choice = `--weights ${shown(names[column])} if it weights the draws, or --weights none if it is a variable`;
        throw new InputError(`the column ${shown(names[column])} is ambiguous: pass ${choice}`);
      }
    });
    const drawn = chain.variables.filter(([, values]) => !isCounter(values));
    if (!options.variables && drawn.length > 0) chain.variables = drawn;
    return chain;
  });
}

function requireAlike(first: FileChain, chain: FileChain): void {
  if (chain.length !== first.length) {
    const [one, other] = [first, chain].map(
      ({ source, length }) => `${source} has ${withCommas(length)} draws`,
    );
    throw new InputError(`chains must be of equal length, but ${one} and ${other}`);
  }
  const contents = ({ variables, logWeights }: FileChain): Set<string> =>
    new Set([...variables.map(([name]) => `the variable ${name}`), ...(logWeights ? ["weights"] : [])]);
  const [expected, found] = [first, chain].map(contents);
  const odd = [...expected, ...found].find((content) => expected.has(content) !== found.has(content));
  if (odd) throw new InputError(`only one of ${first.source} and ${chain.source} has ${shown(odd)}`);
}

/** Reads CmdStan CSV and plain tables. A file holds one chain, or several if it has a chain column. */
export function readDraws(files: DrawsFile[], options: DrawsOptions = {}): Draws {
  requireInteger("warmup", options.warmup ?? 0, 0, MAX_DRAWS);
  const chains: FileChain[] = [];
  for (const file of files) {
    const valuesHeld = chains.reduce((sum, { length, variables }) => sum + length * variables.length, 0);
    try {
      chains.push(...readChains(file, options, valuesHeld));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${file.name}: ${error.message}`) : error;
    }
  }
  if (chains.length === 0) throw new InputError("there are no files to read");
  for (const chain of chains) requireAlike(chains[0], chain);
  const variables = chains.map((chain) => Object.fromEntries(chain.variables));
  return {
    chains: variables,
    logWeights: chains[0].logWeights && chains.map((chain) => chain.logWeights as Float64Array),
    divergences: chains.reduce((sum, chain) => sum + chain.divergences, 0),
    otherColumns: chains[0].names.filter((name) => name !== "" && !Object.hasOwn(variables[0], name)),
  };
}
