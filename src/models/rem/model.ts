import type { Step } from "../../core/chance.js";
import type { Classes } from "../../core/classes.js";
import type { Binning, Costly, ExactLaw, Recipe, SiteMove } from "../../core/model.js";
import { Random, seededWords } from "../../core/random.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import type { Bands } from "../../core/weight.js";
import { directByClasses, exactByClasses } from "../../exact/class-sum.js";

import { type EnergyRange, EqualBands } from "../equal-bands.js";
import { thermalResponses } from "../responses.js";
import { type LoopModel, type Referee, RuledWalkers } from "../ruled-walkers.js";
import { LARGEST_NORMAL, RecentNormals } from "./hashed-normal.js";

/** Two words of hash, then the bits. Each bit has a random key, and the hash is the XOR of those that are set. */
export type HashedBits = Int32Array;
const BITS = 2;

/** The ordered start is the best of the states that differ in so many bits: up to this size, the ground state. */
const SEARCHED_BITS = 20;
/** One disorder in e^this has an energy outside the bands. */
const RANGE_MARGIN = 14;
const BANDS = 96;
/** A stream apart from those of the chains, which a run may draw from the same seed. */
const DISORDER_STREAM = 2 ** 40;

/** N bits, each state with an independent normal energy of variance N. */
export class RandomEnergyModel implements LoopModel<HashedBits> {
  readonly observables = ["energy", "energySquared"];
  readonly starts = ["disordered", "ordered"];
  readonly recipe: Recipe;
  readonly description: string;
  readonly derived;
  readonly orderParameter: Binning;
  readonly logStateCount: number;
  readonly classes: Classes<HashedBits>;
  readonly exact: Costly<ExactLaw> = exactByClasses(this);
  readonly direct: Costly<Step<HashedBits>> = directByClasses(this);
  /** Two words for each bit, then the hash of the state with none set. */
  private readonly keys: Int32Array;
  private readonly scale: number;
  private readonly range: EnergyRange;
  private deepest?: HashedBits;
  private readonly normals = new RecentNormals();

  readonly move: SiteMove<HashedBits> = {
    alternatives: 1,
    energyChange: (state, site) => this.energyAfter(state, site) - this.energy(state),
    apply: (state, site) => this.flip(state, site),
  };

  constructor(
    readonly sites: number,
    disorderSeed: number,
  ) {
    const random = new Random(seededWords(disorderSeed, DISORDER_STREAM));
    this.keys = new Int32Array(2 * sites + 2).map(() => random.word());
    this.scale = -Math.sqrt(sites);
    this.recipe = { kind: "rem", n: sites, disorderSeed };
    this.description = `random energy model, N = ${sites}, disorder seed ${disorderSeed}`;
    this.derived = thermalResponses(sites);
    this.logStateCount = sites * Math.LN2;
    this.classes = {
      count: 2 ** sites,
      forEach: (visit) => this.visitStates(sites, (state) => visit(state, 0)),
      shuffle() {},
    };
    const lowest = this.scale * Math.min(Math.sqrt(2 * (this.logStateCount + RANGE_MARGIN)), LARGEST_NORMAL);
    this.range = { lowest, highest: -lowest, largestChange: Infinity };
    this.orderParameter = { observable: "energy", low: lowest, width: (-2 * lowest) / BANDS, count: BANDS };
  }

  private allClear(): HashedBits {
    const state = new Int32Array(BITS + this.sites);
    state.set(this.keys.subarray(-BITS));
    return state;
  }

  private flip(state: HashedBits, site: number): void {
    state[0] ^= this.keys[2 * site];
    state[1] ^= this.keys[2 * site + 1];
    state[BITS + site] ^= 1;
  }

  private energyAfter(state: HashedBits, site: number): number {
    return this.scale * this.normals.of(state[0] ^ this.keys[2 * site], state[1] ^ this.keys[2 * site + 1]);
  }

  energy(state: HashedBits): number {
    return this.scale * this.normals.of(state[0], state[1]);
  }

  /** Visits every setting of the first so many bits. A Gray code flips the lowest set bit of its count. */
  private visitStates(bits: number, visit: (state: HashedBits) => void): void {
    const state = this.allClear();
    visit(state);
    for (let step = 1, count = 2 ** bits; step < count; step++) {
      this.flip(state, 31 - Math.clz32(step & -step));
      visit(state);
    }
  }

  private searchDeepest(): HashedBits {
    const deepest = this.allClear();
    let lowest = Infinity;
    this.visitStates(Math.min(this.sites, SEARCHED_BITS), (state) => {
      if (this.energy(state) >= lowest) return;
      lowest = this.energy(state);
      deepest.set(state);
    });
    return deepest;
  }

  start(phase: string, random: Random): HashedBits {
    if (phase === "ordered") {
      this.deepest ??= this.searchDeepest();
      return this.deepest.slice();
    }
    const state = this.allClear();
    for (let site = 0; site < this.sites; site++) if (random.below(2) === 1) this.flip(state, site);
    return state;
  }

  observe(state: HashedBits, values: Float64Array): void {
    values[0] = this.energy(state);
    values[1] = values[0] * values[0];
  }

  configuration(state: HashedBits): Uint8Array {
    return Uint8Array.from(state.subarray(BITS));
  }

  describeBest(state: HashedBits): Record<string, unknown> {
    return { bits: state.subarray(BITS).join("") };
  }

  bands(count = BANDS): Bands {
    return new EqualBands(this.range, count);
  }

  update(state: HashedBits, proposals: number, referee: Referee, random: Random): void {
    let energy = this.energy(state);
    for (let left = proposals; left > 0; left--) {
      const site = random.below(this.sites);
      const proposed = this.energyAfter(state, site);
      if (!referee.accepts(energy, proposed, random)) continue;
      this.flip(state, site);
      energy = proposed;
    }
  }

  walkers(request: WalkersRequest): Walkers<HashedBits> | undefined {
    return RuledWalkers.suits(this, request) ? new RuledWalkers(this, request) : undefined;
  }
}
