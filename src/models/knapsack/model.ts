import type { AnchoredBands } from "../../core/anchored-bands.js";
import { type Step, shuffle } from "../../core/chance.js";
import { InputError } from "../../core/input-error.js";
import type { Binning, Costly, ExactLaw, Recipe, SiteMove } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import { withCommas } from "../../core/validate.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import { directByClasses, exactByClasses } from "../../exact/class-sum.js";
import { AllStates } from "../all-states.js";
import { type EnergyRange, EqualBands } from "../equal-bands.js";
import { thermalResponses } from "../responses.js";
import { type LoopModel, type Referee, RuledWalkers } from "../ruled-walkers.js";
import { WeightSums } from "./by-weight.js";
import { BITS, Items, PACKED, type Packing, VALUE, WEIGHT } from "./items.js";

const BANDS_PER_ITEM = 12;
const MOST_BANDS = 256;
const MOST_COUNTED = 1e7;
const MOST_TOTALS = 1e7;
const MOST_SUMMED_CELLS = 1e9;
const MOST_STORED_CELLS = 6e7;
const SECONDS_PER_CELL = 6e-8;
/** The packings are counted for any sampler that asks, if that takes no longer than this. */
const COUNTING_SECONDS = 2.5;

/** The 0/1 knapsack: subsets of the items that fit, with minus their value as the energy. */
export class Knapsack implements LoopModel<Packing> {
  readonly observables = ["energy", "energySquared", "weight", "items"];
  readonly starts = ["disordered", "ordered"];
  readonly sites: number;
  readonly parameters: Recipe;
  readonly description: string;
  readonly derived;
  readonly orderParameter: Binning;
  readonly classes: AllStates<Packing> = new AllStates(this, () => this.items.empty());
  readonly exact: Costly<ExactLaw>;
  readonly direct: Costly<Step<Packing>>;
  private readonly items: Items;
  private readonly range: EnergyRange;
  private logCount?: number;

  readonly move: SiteMove<Packing> = {
    alternatives: 1,
    energyChange: (packing, item) =>
      this.items.canToggle(packing, item) ? this.energyAfter(packing, item) - this.energy(packing) : Infinity,
    apply: (packing, item) => this.items.toggle(packing, item),
  };

  constructor(
    values: number[],
    weights: number[],
    capacity: number,
    readonly recipe: Recipe,
    file?: string,
  ) {
    const items = new Items(values, weights, capacity);
    this.items = items;
    this.sites = items.count;
    this.parameters = file === undefined ? recipe : { kind: "knapsack", file };
    this.description = `knapsack${file ? ` ${file}` : ""}, ${withCommas(items.count)} items, capacity ${capacity}`;
    this.derived = {
      value: ({ energy }: Record<string, number>) => 0 - energy,
      ...thermalResponses(items.count),
    };
    this.exact = this.quicker(exactByClasses(this), MOST_SUMMED_CELLS, (beta) =>
      new WeightSums(items, beta).law(),
    );
    this.direct = this.quicker(directByClasses(this), MOST_STORED_CELLS, (beta) =>
      WeightSums.directStep(items, beta),
    );

    // Each band holds the same number of possible values, and no value lies on an edge.
    const possibleValues = items.valueBound() + 1;
    const perBand = Math.ceil(possibleValues / Math.min(BANDS_PER_ITEM * items.count, MOST_BANDS));
    const count = Math.ceil(possibleValues / perBand);
    const highest = 0.5 / items.unitsPerValue;
    const width = perBand / items.unitsPerValue;
    const largestChange = values.reduce((most, value) => Math.max(most, value));
    this.range = { lowest: highest - count * width, highest, largestChange };
    this.orderParameter = { observable: "energy", low: this.range.lowest, width, count };
  }

  /** Whichever is quicker: listing the packings, or summing over their total weights. */
  private quicker<Result>(
    listing: Costly<Result>,
    mostCells: number,
    compute: (beta: number) => Result,
  ): Costly<Result> {
    const cells = WeightSums.cells(this.items);
    const seconds =
      cells > mostCells || this.items.capacity > MOST_TOTALS ? Infinity : cells * SECONDS_PER_CELL;
    if (seconds < listing.seconds) return { seconds, compute };
    if (listing.seconds < Infinity) return listing;
    const refuse = (): never => {
      throw new InputError(
        `exact work needs few items, or at most ${withCommas(MOST_TOTALS)} units of capacity and ` +
          `${withCommas(mostCells)} of items × capacity; this knapsack has ${withCommas(this.sites)} items ` +
          `and ${withCommas(this.items.capacity)} units`,
      );
    };
    return { seconds, compute: refuse };
  }

  get logStateCount(): number | undefined {
    if (this.exact.seconds <= COUNTING_SECONDS) this.logCount ??= this.exact.compute(0).logZ;
    return this.logCount;
  }

  private energyAfter(packing: Packing, item: number): number {
    const { items } = this;
    return (0 - packing[VALUE] - items.direction(packing, item) * items.values[item]) / items.unitsPerValue;
  }

  energy(packing: Packing): number {
    return (0 - packing[VALUE]) / this.items.unitsPerValue;
  }

  /** A random half of the items, as far as they fit; or the greedy packing. */
  start(phase: string, random: Random): Packing {
    const { items } = this;
    if (phase === "ordered") return items.packInTurn(items.byDensity());
    const chosen = [...items.values.keys()].filter(() => random.below(2) === 1);
    shuffle(chosen, random);
    return items.packInTurn(chosen);
  }

  observe(packing: Packing, values: Float64Array): void {
    values[0] = this.energy(packing);
    values[1] = values[0] * values[0];
    values[2] = packing[WEIGHT] / this.items.unitsPerWeight;
    values[3] = packing[PACKED];
  }

  configuration(packing: Packing): Uint8Array {
    return Uint8Array.from(packing.subarray(BITS));
  }

  /** Items are numbered from 1, in the order given. */
  describeBest(packing: Packing): Record<string, unknown> {
    const items = [...this.configuration(packing)].flatMap((bit, item) => (bit ? [item + 1] : []));
    return { value: 0 - this.energy(packing), weight: packing[WEIGHT] / this.items.unitsPerWeight, items };
  }

  bands(count = this.orderParameter.count): AnchoredBands {
    const { items } = this;
    const bands = new EqualBands(this.range, count);
    const logCountOfFirst = (): number | undefined => {
      const packings = items.countWorthUnder(-bands.energyAt(1) * items.unitsPerValue, MOST_COUNTED);
      return packings && Math.log(packings);
    };
    return Object.assign(bands, { logCountOfFirst });
  }

  update(packing: Packing, proposals: number, referee: Referee, random: Random): void {
    const { items, sites } = this;
    let energy = this.energy(packing);
    for (let left = proposals; left > 0; left--) {
      const item = random.below(sites);
      if (!items.canToggle(packing, item)) {
        referee.forbid();
        continue;
      }
      const proposed = this.energyAfter(packing, item);
      if (!referee.accepts(energy, proposed, random)) continue;
      items.toggle(packing, item);
      energy = proposed;
    }
  }

  walkers(request: WalkersRequest): Walkers<Packing> | undefined {
    return RuledWalkers.suits(this, request) ? new RuledWalkers(this, request) : undefined;
  }
}
