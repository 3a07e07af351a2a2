import type { Model } from "../../../core/model.js";
import type { Random } from "../../../core/random.js";
import { StateWalkers, type WalkersRequest } from "../../../core/walkers.js";
import { VECTOR_BYTES } from "../../../core/wasm.js";
import type { SpinSystem, Spins } from "../spins.js";

export interface Seeded {
  seed(first: number, second: number, third: number, fourth: number): void;
}

/** A view of a walker's colours, followed by a vector of no colour, so that a kernel may count past the end. */
export function paddedColours(buffer: ArrayBuffer, address: number, sites: number): Uint8Array {
  return new Uint8Array(buffer, address, sites + VECTOR_BYTES).fill(255).subarray(0, sites);
}

/** What all the walkers here are built from. */
export interface Setting {
  model: Model<Spins>;
  system: SpinSystem;
  request: WalkersRequest;
}

/**
 * Walkers whose colours live in a kernel's memory. A borrowed state's energy and counts are current after every
 * sweep, and its colours only when it is asked for.
 */
export abstract class KernelWalkers extends StateWalkers<Spins> {
  protected readonly system: SpinSystem;
  protected abstract readonly exports: Seeded;

  constructor({ model, system, request }: Setting) {
    super(model, request);
    this.system = system;
  }

  protected abstract pack(state: Spins, walker: number): void;
  protected abstract unpack(state: Spins, walker: number): void;
  /** Sweeps every walker with a kernel that has been seeded, and returns the number of proposals. */
  protected abstract sweepSeeded(random: Random): number;

  override load(states: Spins[]): void {
    super.load(states);
    for (const [walker, state] of states.entries()) this.pack(state, walker);
  }

  override reload(walker: number): void {
    this.pack(this.states[walker], walker);
  }

  protected seedKernel(random: Random): void {
    this.exports.seed(random.word(), random.word(), random.word(), random.word());
  }

  sweep(random: Random): number {
    this.seedKernel(random);
    return this.sweepSeeded(random);
  }

  override state(walker: number): Spins {
    this.unpack(this.states[walker], walker);
    return this.states[walker];
  }

  override unload(_proposalCounts?: Float64Array): void {
    for (const [walker, state] of this.states.entries()) this.unpack(state, walker);
  }

  protected setOnes(state: Spins, ones: number): void {
    this.system.setCount(state, 0, this.system.sites - ones);
    this.system.setCount(state, 1, ones);
  }

  protected setCounts(state: Spins, counts: Int32Array): void {
    for (let colour = 0; colour < this.system.colours; colour++)
      this.system.setCount(state, colour, counts[colour]);
  }
}
