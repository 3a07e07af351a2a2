import { withCommas } from "../../core/validate.js";
import type { Check } from "../../stats/verdict.js";
import type { Range } from "./profile.js";

const LEAST_ROUND_TRIPS = 20;

/** Chains that go to and fro between the ends of a range. */
export interface Shuttle {
  /** The end, 0 or 1, that each chain is to reach next. */
  heading: number[];
  /** Arrivals at an end. A chain's first is not a crossing: it did not come from the other. */
  arrivals: number[];
}

/** Turns a chain round if it has reached its end, and says whether it has. */
export function arrives({ heading, arrivals }: Shuttle, chain: number, place: number, range: Range): boolean {
  if (heading[chain] === 0 ? place > range[0] : place < range[1]) return false;
  arrivals[chain]++;
  heading[chain] = 1 - heading[chain];
  return true;
}

export function roundTripsOf(shuttles: Shuttle[], places: string): { roundTrips: number; check: Check } {
  const arrivals = shuttles.flatMap((shuttle) => shuttle.arrivals);
  const roundTrips = Math.floor(arrivals.reduce((sum, count) => sum + Math.max(count - 1, 0), 0) / 2);
  const finding = `${withCommas(roundTrips)} round trips across the ${places} that matter`;
  const isEnough = roundTrips >= LEAST_ROUND_TRIPS;
  return {
    roundTrips,
    check: isEnough ? { status: "mixed", finding } : { status: "undecided", finding: `only ${finding}` },
  };
}

export function settlingCheck(settled: boolean, learned: string): Check {
  if (settled) return { status: "mixed", finding: `the ${learned} settled` };
  return { status: "undecided", finding: `the ${learned} had not settled when tuning had to stop` };
}
