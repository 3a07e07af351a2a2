import { withCommas } from "../core/validate.js";
import { rankRhat } from "./rhat.js";
import { rangeOf } from "./sort.js";
import type { VariableSummary } from "./summary.js";
import { type Check, MAX_RHAT, MIN_ESS, rhatText } from "./verdict.js";

/** Chains that are this far apart, and each this steady by itself, will not meet by running a little longer. */
const APART_RHAT = 1.1;
const STEADY_RHAT = 1.05;
/** In fewer draws than this, chains can seem steady and apart by chance. */
const MIN_STEADY_DRAWS = 100;

/** A failed check of one variable. Variables that fail in the same way share a `kind`, and are reported once. */
export interface Fault extends Check {
  kind: string;
  severity: number;
}

function constancyFault(name: string, chains: Float64Array[], rhat: number): Fault | undefined {
  const ranges = chains.map(rangeOf);
  const stuck = ranges.findIndex(([least, most]) => least === most);
  if (!ranges.flat().every(Number.isFinite)) {
    const finding = `${name} has draws that are not finite: find the cause, or leave it out`;
    return { kind: "not finite", severity: 0, status: "undecided", finding };
  }
  if (stuck < 0) return undefined;
  if (ranges.some(([least, most]) => least < most)) {
    const finding = `${name} never moves in chain ${stuck + 1}, though it does in another: check that chain`;
    return { kind: "stuck", severity: rhat, status: rhat > APART_RHAT ? "trapped" : "undecided", finding };
  }
  if (ranges.some(([value]) => value !== ranges[0][0])) {
    const finding = `the chains are frozen at different values of ${name}`;
    return { kind: "frozen", severity: 0, status: "trapped", finding };
  }
  const finding = `${name} is the same constant in every chain: either nothing moved, or it is fixed and can be left out`;
  return { kind: "constant", severity: 0, status: "undecided", finding };
}

function agreementFault(name: string, chains: Float64Array[], rhat: number): Fault | undefined {
  if (!(rhat > MAX_RHAT)) return undefined;
  const figure = `R-hat ${rhatText(rhat)}`;
  const isSteady = (chain: Float64Array): boolean =>
    chain.length >= MIN_STEADY_DRAWS && rankRhat([chain]) <= STEADY_RHAT;
  if (rhat > APART_RHAT && chains.every(isSteady)) {
    const finding = `each chain has settled, but they stay apart in ${name} (${figure}), as if in different modes`;
    return { kind: "apart", severity: rhat, status: "trapped", finding };
  }
  const finding = `${name} has ${figure}, above ${MAX_RHAT}: run longer, or discard more warm-up`;
  return { kind: "disagreement", severity: rhat, status: "undecided", finding };
}

function sizeFault(name: string, { sd, mcse, ess, essTail }: VariableSummary): Fault | undefined {
  const sizes: [string, number][] = [
    ["an ESS", ess],
    ["a tail ESS", essTail],
    ["an ESS for its mean", (sd / mcse) ** 2],
  ];
  const short = sizes.find(([, size]) => !(size >= MIN_ESS));
  if (!short) return undefined;
  const size = Math.floor(short[1] || 0);
  const finding = `${name} has ${short[0]} of ${withCommas(size)}, below ${MIN_ESS}: run longer`;
  return { kind: "few draws", severity: -size, status: "undecided", finding };
}

/** The first thing wrong with a variable, if anything is. */
export function faultOf(name: string, chains: Float64Array[], summary: VariableSummary): Fault | undefined {
  const { rhat } = summary;
  return constancyFault(name, chains, rhat) ?? agreementFault(name, chains, rhat) ?? sizeFault(name, summary);
}

/** The worst fault of each kind, so that a thousand variables still give a short reason. */
export function worstFaults(faults: Fault[]): Check[] {
  return [...new Set(faults.map(({ kind }) => kind))].map((kind) => {
    const alike = faults.filter((fault) => fault.kind === kind);
    const { status, finding } = alike.reduce((worst, fault) =>
      fault.severity > worst.severity ? fault : worst,
    );
    return {
      status,
      finding: alike.length > 1 ? `${finding} (and ${alike.length - 1} more like it)` : finding,
    };
  });
}
