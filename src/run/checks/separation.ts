import { significant } from "../../core/digits.js";
import { essOfBlocks } from "../../stats/geyer.js";
import { meanOf } from "../../stats/moments.js";
import { rangeOf } from "../../stats/sort.js";
import { thinnedLogWeights, thinnedSeries } from "../../stats/trace.js";
import type { Check } from "../../stats/verdict.js";
import type { Evidence, StartedTrace } from "./evidence.js";
import { isNegligible } from "./exact-law.js";

/** A chain with this ESS of its own has come to rest, where a drifting one has about 3. */
const RESTING_ESS = 15;
const RESTING_CONSTANT_DRAWS = 50;

/** Where a chain has been, in one observable. */
interface Extent {
  start: string;
  series: Float64Array;
  low: number;
  high: number;
}

/** Draws of no weight are left out: they stand in for a chain that is away from the target. */
function extentOf({ start, trace }: StartedTrace, observable: number, fromShare = 0): Extent {
  const first = Math.floor(fromShare * trace.blocks);
  const logWeights = thinnedLogWeights(trace);
  const series = thinnedSeries(trace, observable).filter(
    (_, block) => block >= first && logWeights[block] > -Infinity,
  );
  const [low, high] = rangeOf(series);
  return { start, series, low, high };
}

function isAtRest({ series, low, high }: Extent): boolean {
  return low === high ? series.length >= RESTING_CONSTANT_DRAWS : essOfBlocks([series]) >= RESTING_ESS;
}

/** If some chain went from one place to the other, the way is slow but open, and a longer run may do. */
function isBridged(first: Extent, second: Extent, others: Extent[]): boolean {
  const means = [meanOf(first.series), meanOf(second.series)];
  return others.some(({ low, high }) => low <= Math.min(...means) && high >= Math.max(...means));
}

function describe(name: string, first: Extent, second: Extent): string {
  const place = ({ start, series }: Extent): string =>
    `near ${significant(meanOf(series), 3)} ${first.start === second.start ? "in one" : `from the ${start} start`}`;
  return `chains stay apart: ${name} is ${place(first)} and ${place(second).replace("in one", "in another")}`;
}

/** The order parameter names a phase best, so it is tried first. */
function observablesInOrder({ model }: Evidence): number[] {
  const isOrderParameter = (index: number): number =>
    +(model.observables[index] === model.orderParameter?.observable);
  return [...model.observables.keys()].sort(
    (first, second) => isOrderParameter(second) - isOrderParameter(first),
  );
}

/** Finds two measured chains that came to rest in places that do not overlap. */
export function chainSeparationChecks(evidence: Evidence): Check[] {
  for (const observable of observablesInOrder(evidence)) {
    const extents = evidence.chains.map((chain) => extentOf(chain, observable));
    const lowest = extents.reduce((best, next) => (next.high < best.high ? next : best));
    const highest = extents.reduce((best, next) => (next.low > best.low ? next : best));
    if (lowest.high >= highest.low || !isAtRest(lowest) || !isAtRest(highest)) continue;
    const finding = describe(evidence.model.observables[observable], lowest, highest);
    return isBridged(lowest, highest, extents)
      ? [{ status: "undecided", finding: `${finding}, though others crossed between the two` }]
      : [{ status: "trapped", finding }];
  }
  return [];
}

/** Checks that every probe ended its warm-up somewhere that the measured chains have been. */
export function probeChecks(evidence: Evidence): Check[] {
  const { model, chains, probes } = evidence;
  if (probes.length === 0) return [];
  const phases = [...new Set(probes.map(({ start }) => start))].join(" or ");
  let outcome: Check = { status: "mixed", finding: `probes from the ${phases} start joined the chains` };

  for (const observable of observablesInOrder(evidence)) {
    const extents = chains.map((chain) => extentOf(chain, observable));
    const low = Math.min(...extents.map((extent) => extent.low));
    const high = Math.max(...extents.map((extent) => extent.high));
    const settled = probes.map((probe) => extentOf(probe, observable, 0.25));
    for (const [index, probe] of probes.entries()) {
      const late = extentOf(probe, observable, 0.75);
      if (late.series.length === 0 || (late.high >= low && late.low <= high)) continue;
      const phase = model.observables.map((_, index) => meanOf(extentOf(probe, index, 0.75).series));
      if (isNegligible(evidence, phase)) {
        if (outcome.status !== "mixed") continue;
        outcome = {
          status: "mixed",
          finding: `the ${probe.start} phase stays apart, but its exact mass is negligible`,
        };
      } else if (isAtRest(settled[index]) && isAtRest(extents[0]) && !isBridged(extents[0], late, settled)) {
        return [{ status: "trapped", finding: describe(model.observables[observable], extents[0], late) }];
      } else {
        outcome = {
          status: "undecided",
          finding: `probes from the ${probe.start} start have not joined the chains`,
        };
      }
    }
  }
  return [outcome];
}
