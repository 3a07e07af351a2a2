import { acceptance } from "../../core/chance.js";
import type { Model } from "../../core/model.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import type { Weight } from "../../core/weight.js";
import { binEdges } from "../acceptance-tables.js";
import { type SiteLoop, SiteWalkers } from "../site-walkers.js";
import { type Counts, energyOfSquares, type PottsSize } from "./counts.js";
import { LaneWalkers } from "./lane-walkers.js";

/** By the number of colours. Lanes pay for every colour and for every idle lane, so they lose in other cases. */
const LEAST_WALKERS_IN_LANES: Record<number, number | undefined> = { 2: 8, 3: 4, 4: 8 };
/** The largest log weight that leaves room for a sum over all colours. */
const SAFE_LOG_WEIGHT = 600;

function siteLoop(sites: number, { rule, weights }: WalkersRequest): SiteLoop | undefined {
  // Adding zero turns −0 into 0, which would otherwise reverse every threshold.
  const slopeOf = (weight: Weight): number => weight.logRatio(0, energyOfSquares(2, sites)) + 0;
  if (weights.some((weight) => slopeOf(weight) < 0)) return undefined;
  const leastLeads = (weight: Weight): Int32Array =>
    Int32Array.from(binEdges(acceptance), (edge) => Math.max(Math.ceil(edge / slopeOf(weight)) - 1, -sites));
  const pulls = (weight: Weight): Float64Array =>
    new Float64Array(sites).map((_, count) => Math.exp(slopeOf(weight) * count));
  if (rule === "metropolis") return { name: "proposeColours", tableOf: leastLeads, slopeOf };
  const isSafe = weights.every((weight) => slopeOf(weight) * sites <= SAFE_LOG_WEIGHT);
  return isSafe ? { name: "redrawColours", tableOf: pulls } : undefined;
}

/** The fastest kernel that can serve a request. `measured` reads energies and observables off the counts. */
export function chooseWalkers(
  measured: Model<Counts>,
  potts: Model<Counts> & PottsSize,
  request: WalkersRequest,
): Walkers<Counts> | undefined {
  const loop = SiteWalkers.suits(request) ? siteLoop(potts.sites, request) : undefined;
  const prefersLanes = request.capacity >= (LEAST_WALKERS_IN_LANES[potts.colours] ?? Infinity);
  if ((prefersLanes || !loop) && LaneWalkers.suits(potts, request))
    return new LaneWalkers(measured, potts, request);
  return loop && new SiteWalkers(measured, request, loop);
}
