import { InputError } from "../../core/input-error.js";
import { requireKnownKeys } from "../../core/validate.js";
import { cheegerBounds } from "../chain/index.js";
import { type Block, isClosed, splitIntoBlocks } from "./blocks.js";
import { type Bottleneck, findBottleneck } from "./bottleneck.js";
import { findMixingBounds, findMixingTime, uniqueLogLaw } from "./convergence.js";
import { describeClasses, lawFields } from "./describe-classes.js";
import type { LabelledMatrix } from "./entry-list.js";
import { exact, type Finding, Ledger, unlessTooLarge } from "./findings.js";
import { labelledMatrix, type MatrixInput } from "./input.js";
import { findHitting, type StateName, stateFinder } from "./passage.js";
import type { MatrixAnalysis } from "./result.js";
import { chainGaps } from "./spectrum.js";
import { toTransitions } from "./transitions.js";

export interface MatrixOptions {
  /** Divide each row by its sum: for counts, percentages and rounded probabilities. */
  normalise?: boolean;
  /** The columns, not the rows, hold the laws of the next state. */
  transpose?: boolean;
  /** The start for the mixing time and the escape time. */
  from?: StateName;
  /** Targets for hitting times and probabilities. */
  to?: StateName | StateName[];
  /** States that end the race to a target. */
  avoid?: StateName | StateName[];
}

type Fields<Name extends keyof MatrixAnalysis> = Pick<MatrixAnalysis, Name>;

function gapFields(
  blocks: Block[],
  knownGap: number | undefined,
  ledger: Ledger,
): Fields<"gap" | "log10Gap" | "absoluteGap" | "log10AbsoluteGap"> {
  const gaps = chainGaps(blocks, knownGap);
  const log10Gap = ledger.record("log10Gap", gaps.gap);
  const log10AbsoluteGap = ledger.record("log10AbsoluteGap", gaps.absoluteGap);
  const plain = (log10Value: number | null): number | null =>
    log10Value !== null && (log10Value > -307 || log10Value === -Infinity) ? 10 ** log10Value : null;
  return { gap: plain(log10Gap), log10Gap, absoluteGap: plain(log10AbsoluteGap), log10AbsoluteGap };
}

function cutFields(
  { value: bottleneck, reason = "" }: Finding<Bottleneck>,
  labels: string[],
  ledger: Ledger,
): Fields<"log10ReversibilisedGap" | "log10Conductance" | "cut" | "cheegerBounds"> {
  if (!bottleneck) {
    ledger.record("log10Conductance", { reason });
    return { log10ReversibilisedGap: null, log10Conductance: null, cut: null, cheegerBounds: null };
  }
  const { log10ReversibilisedGap, log10Conductance, kind, cut, log10CutMass } = bottleneck;
  return {
    log10ReversibilisedGap: ledger.record("log10ReversibilisedGap", exact(log10ReversibilisedGap)),
    log10Conductance: ledger.record("log10Conductance", { value: log10Conductance, kind }),
    cut: { states: cut.map((state) => labels[state]), log10Mass: log10CutMass },
    cheegerBounds: ledger.record("cheegerBounds", { value: cheegerBounds(log10Conductance), kind: "bounds" }),
  };
}

/** Everything that is defined for a finite Markov chain, from its transition matrix. */
export function analyseMatrix(input: MatrixInput, options: MatrixOptions = {}): MatrixAnalysis {
  requireKnownKeys(options, ["normalise", "transpose", "from", "to", "avoid"]);
  const matrix = labelledMatrix(input);
  if (options.transpose) matrix.entries.transpose();
  return analyseLabelled(matrix, options);
}

export function analyseLabelled(
  matrix: LabelledMatrix,
  options: Omit<MatrixOptions, "transpose">,
): MatrixAnalysis {
  const { labels } = matrix;
  const transitions = toTransitions(matrix, options.normalise ?? false);
  const { chain } = transitions;
  const findState = stateFinder(labels);
  const start = options.from === undefined ? undefined : findState(options.from);
  const [asked, avoided] = [options.to, options.avoid].map((names = []) => [names].flat().map(findState));
  if (avoided.length > 0 && asked.length === 0)
    throw new InputError("--avoid needs targets; name them with --to");
  const isAsked = new Set(asked);
  const shared = avoided.find((state) => isAsked.has(state));
  if (shared !== undefined) throw new InputError(`state ${labels[shared]} is in both --to and --avoid`);

  const ledger = new Ledger();
  const blocks = splitIntoBlocks(transitions);
  const closed = blocks.filter(isClosed);
  const whole = blocks.length === 1 ? closed[0] : undefined;
  const hasTransients = closed.length < blocks.length;
  const targets = asked.length === 0 && hasTransients ? closed.flatMap(({ states }) => states) : asked;
  const hitting =
    targets.length > 0
      ? ledger.record(
          "hitting",
          unlessTooLarge(() => exact(findHitting(chain, labels, targets, avoided))),
        )
      : null;
  const logLaw = uniqueLogLaw(chain.size, closed);
  const law: Finding<ReturnType<typeof lawFields>> = logLaw
    ? exact(lawFields(logLaw))
    : { reason: "each closed class has its own" };
  const bottleneck = findBottleneck(whole);
  const gaps = gapFields(
    blocks,
    whole?.reversible ? bottleneck.value?.log10ReversibilisedGap : undefined,
    ledger,
  );
  const mixing = ledger.record("mixingSteps", findMixingTime(transitions, closed, start));

  return {
    states: labels,
    classes: describeClasses(chain, blocks, labels, ledger),
    irreducible: whole !== undefined,
    period: closed.length === 1 ? closed[0].period : null,
    reversible: !hasTransients && closed.every(({ reversible }) => reversible),
    ...(ledger.record("stationary", law) ?? { stationary: null, log10Stationary: null }),
    ...gaps,
    ...cutFields(bottleneck, labels, ledger),
    from: start === undefined ? null : labels[start],
    mixingSteps: mixing?.mixingSteps ?? null,
    distanceCurve: mixing?.curve ?? null,
    mixingBounds: ledger.record("mixingBounds", findMixingBounds(whole, gaps.log10AbsoluteGap)),
    hitting,
    log10EscapeSteps: hitting && start !== undefined ? hitting.log10MeanSteps[start] : null,
    kinds: ledger.kinds,
    notes: ledger.notes,
  };
}
