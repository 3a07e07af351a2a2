import { InputError } from "../../core/input-error.js";
import { requireChoice, requireInteger, withCommas } from "../../core/validate.js";
import type { PairVisitor } from "./bonds.js";

const BOUNDARIES = ["periodic", "open"] as const;
export type Boundary = (typeof BOUNDARIES)[number];

const MOST_SITES = 2 ** 26;

/** A line, rectangle or box of sites, numbered with the first coordinate running fastest. */
export class Lattice {
  /** A side of 1 has no bonds along it, and is left out. */
  readonly sides: readonly number[];
  readonly sites: number;
  readonly isPeriodic: boolean;

  constructor(sides: unknown, boundary: unknown = "periodic") {
    if (!Array.isArray(sides) || sides.length < 1 || sides.length > 3) {
      throw new InputError("a lattice has one to three sides, such as 64x64 or, in code, [64, 64]");
    }
    this.sides = sides.filter((side) => requireInteger("a lattice's side", side, 1, MOST_SITES) > 1);
    this.sites = this.sides.reduce((product, side) => product * side, 1);
    this.isPeriodic = requireChoice("boundary", boundary, BOUNDARIES) === "periodic";
    if (this.sites > MOST_SITES) {
      throw new InputError(
        `a lattice has at most ${withCommas(MOST_SITES)} sites, not ${withCommas(this.sites)}`,
      );
    }
  }

  get description(): string {
    return `the ${this.isPeriodic ? "periodic" : "open"} ${this.sides.join("×") || 1} lattice`;
  }

  /** Joins each site to the next along each axis. So a periodic side of 2 joins its pairs twice. */
  forEachEdge(coupling: number, visit: PairVisitor): void {
    let stride = 1;
    for (const side of this.sides) {
      const span = stride * side;
      for (let first = 0; first < this.sites; first += span) {
        const lastLayer = first + span - stride;
        for (let site = first; site < lastLayer; site++) visit(site, site + stride, coupling);
        if (!this.isPeriodic) continue;
        for (let across = 0; across < stride; across++) visit(first + across, lastLayer + across, coupling);
      }
      stride = span;
    }
  }
}
