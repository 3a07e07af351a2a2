/** The total value, weight and number of the packed items, then a bit for each item. */
export type Packing = Float64Array;
export const [VALUE, WEIGHT, PACKED, BITS] = [0, 1, 2, 3];

const MOST_DECIMALS = 12;
const DEEPEST_COUNT = 1000;
const EXACT_SUM = 2 ** 52;

/** Amounts as whole numbers of units, so that sums are exact and a running total never drifts. */
function inUnits(amounts: number[]): { units: Float64Array; perOne: number } {
  const total = amounts.reduce((sum, amount) => sum + amount);
  const isWholeIn = (perOne: number): boolean =>
    total * perOne <= EXACT_SUM && amounts.every((amount) => Math.round(amount * perOne) / perOne === amount);
  const decimal = Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => 10 ** decimals).find(isWholeIn);
  const perOne = decimal ?? 2 ** Math.min(Math.floor(Math.log2(EXACT_SUM / total)), 1000);
  return { units: Float64Array.from(amounts, (amount) => Math.round(amount * perOne)), perOne };
}

/** An instance in whole units of value and of weight. */
export class Items {
  readonly count: number;
  readonly values: Float64Array;
  readonly weights: Float64Array;
  readonly capacity: number;
  readonly unitsPerValue: number;
  readonly unitsPerWeight: number;

  constructor(values: number[], weights: number[], capacity: number) {
    const total = weights.reduce((sum, weight) => sum + weight);
    // Any capacity above the total is the same, and a vast one would coarsen the unit.
    const { units, perOne } = inUnits([...weights, Math.min(capacity, Math.ceil(total) + 1)]);
    this.count = values.length;
    this.weights = units.subarray(0, -1);
    this.capacity = units[this.count];
    this.unitsPerWeight = perOne;
    ({ units: this.values, perOne: this.unitsPerValue } = inUnits(values));
  }

  empty(): Packing {
    return new Float64Array(BITS + this.count);
  }

  /** 1 if toggling the item packs it, −1 if that takes it out. */
  direction(packing: Packing, item: number): number {
    return 1 - 2 * packing[BITS + item];
  }

  canToggle(packing: Packing, item: number): boolean {
    return packing[WEIGHT] + this.direction(packing, item) * this.weights[item] <= this.capacity;
  }

  toggle(packing: Packing, item: number): void {
    const direction = this.direction(packing, item);
    packing[VALUE] += direction * this.values[item];
    packing[WEIGHT] += direction * this.weights[item];
    packing[PACKED] += direction;
    packing[BITS + item] += direction;
  }

  /** Packs each of these items that still fits. */
  packInTurn(order: Iterable<number>): Packing {
    const packing = this.empty();
    for (const item of order) if (this.canToggle(packing, item)) this.toggle(packing, item);
    return packing;
  }

  /** The items that fit on their own, the most valuable for their weight first. */
  byDensity(): number[] {
    const { values, weights, capacity } = this;
    const density = (item: number): number => values[item] / weights[item] || 0;
    const fitting = [...values.keys()].filter((item) => weights[item] <= capacity);
    return fitting.sort((first, second) => density(second) - density(first) || 0);
  }

  /** The packings that are worth less than a limit, or undefined if there are more than `most`. */
  countWorthUnder(limit: number, most: number): number | undefined {
    const { values, weights } = this;
    const cheapestFirst = this.byDensity().sort((first, second) => values[first] - values[second]);
    let tried = 0;
    const count = (from: number, worth: number, room: number): number => {
      let packings = 1;
      for (let place = from; place < cheapestFirst.length && tried++ < most; place++) {
        const item = cheapestFirst[place];
        if (worth + values[item] >= limit) break;
        if (weights[item] <= room) packings += count(place + 1, worth + values[item], room - weights[item]);
      }
      return packings;
    };
    // So many of the cheapest would be too many in their subsets alone, and too deep to recurse on.
    const many = cheapestFirst.slice(0, DEEPEST_COUNT);
    if (many.length === DEEPEST_COUNT && many.reduce((sum, item) => sum + values[item], 0) < limit)
      return undefined;
    const packings = count(0, 0, this.capacity);
    return tried > most ? undefined : packings;
  }

  /** Dantzig's bound on the value: the greedy packing, with a fraction of the first item that does not fit. */
  valueBound(): number {
    const { values, weights } = this;
    let room = this.capacity;
    let bound = 0;
    for (const item of this.byDensity()) {
      if (weights[item] > room) return bound + Math.ceil((values[item] * room) / weights[item]);
      room -= weights[item];
      bound += values[item];
    }
    return bound;
  }
}
