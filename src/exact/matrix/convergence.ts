import {
  type Log10Bounds,
  logLeastMass,
  type MixingTime,
  mixingTime,
  mixingTimeBounds,
  worstMixingTime,
} from "../chain/index.js";
import type { ClosedBlock } from "./blocks.js";
import { exact, type Finding, unlessTooLarge } from "./findings.js";
import type { Transitions } from "./transitions.js";

/** A few seconds: the mixing time is one measure among several here. */
const BUDGET = 2e9;

/** The stationary law over all states, if there is only one. */
export function uniqueLogLaw(size: number, closed: ClosedBlock[]): Float64Array | undefined {
  if (closed.length > 1) return undefined;
  const logLaw = new Float64Array(size).fill(-Infinity);
  for (const [index, state] of closed[0].states.entries()) logLaw[state] = closed[0].logLaw[index];
  return logLaw;
}

export function findMixingTime(
  { chain, holding }: Transitions,
  closed: ClosedBlock[],
  start?: number,
): Finding<MixingTime> {
  const logLaw = uniqueLogLaw(chain.size, closed);
  if (!logLaw) return { reason: `never mixes: it has ${closed.length} closed classes` };
  if (closed[0].period !== 1) return { reason: `never mixes: it has period ${closed[0].period}` };
  const options = { budget: BUDGET, holding, reversible: closed[0].reversible && closed[0].chain === chain };
  return unlessTooLarge(() =>
    exact(
      start === undefined
        ? worstMixingTime(chain, logLaw, options)
        : mixingTime(chain, logLaw, start, options),
    ),
  );
}

export function findMixingBounds(
  whole: ClosedBlock | undefined,
  log10AbsoluteGap: number | null,
): Finding<Log10Bounds> {
  if (!whole?.reversible || log10AbsoluteGap === null || log10AbsoluteGap === -Infinity) {
    return { reason: "needs the absolute gap of a reversible, irreducible, aperiodic chain" };
  }
  return { value: mixingTimeBounds(log10AbsoluteGap, logLeastMass(whole.logLaw)), kind: "bounds" };
}
