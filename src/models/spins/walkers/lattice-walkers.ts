import { WasmKernel } from "../../../core/wasm.js";
import type { Weight } from "../../../core/weight.js";
import { wasmBase64 as isingKernel } from "../../../generated/ising-lattice.js";
import { wasmBase64 as pottsKernel } from "../../../generated/potts-lattice.js";
import { digitsOf, ruleInOrder, signedBytesOf } from "../../acceptance-tables.js";
import type { Lattice } from "../lattice.js";
import type { Spins } from "../spins.js";
import { KernelWalkers, type Seeded, type Setting } from "./kernel-walkers.js";
import { LatticeLayout } from "./lattice-layout.js";

interface Exports extends Seeded {
  configure(passes: number, passCount: number, axes: number, results: number, ...particulars: number[]): void;
  split(padded: number, cells: number, half: number, inBits: boolean): void;
  join(padded: number, cells: number, half: number, inBits: boolean): void;
  copyToHalo(pass: number, cells: number): void;
  sweep(cells: number, table: number): void;
}

/** The strength of every bond between sites, and of every bond to the ghost. */
export interface UniformLattice {
  lattice: Lattice;
  strength: number;
  field: number;
}

// The layouts that the kernels expect.
const PASS_WORDS = 11;
const MOST_GAIN = 6;
/** A vector at the edge of the cells reads a little beyond them. */
const MARGIN_BYTES = 32;
/** What lies beyond an open boundary matches no colour. */
const NO_COLOUR = 255;

/** Moves states to and from the cells of a lattice kernel. */
abstract class LatticeWalkers extends KernelWalkers {
  protected readonly kernel: WasmKernel<Exports>;
  protected readonly exports: Exports;
  protected readonly layout: LatticeLayout;
  // Addresses.
  private readonly passes: number;
  private readonly padded: number;
  private readonly cells: number[];
  private tables: number[] = [];
  private paddedBytes = new Uint8Array();
  protected results = new Int32Array();

  constructor(
    setting: Setting,
    protected readonly uniform: UniformLattice,
    private readonly inBits: boolean,
  ) {
    super(setting);
    const kernel = new WasmKernel<Exports>(inBits ? isingKernel : pottsKernel);
    const layout = new LatticeLayout(uniform.lattice, inBits ? 1 : 8);
    this.kernel = kernel;
    this.exports = kernel.exports;
    this.layout = layout;
    this.padded = kernel.allocate(2 * layout.half);
    this.cells = Array.from(
      this.assigned,
      () => kernel.allocate(layout.cellBytes + 2 * MARGIN_BYTES) + MARGIN_BYTES,
    );

    const masksAt = new Map(
      [...new Set(layout.passes.map(({ masks }) => masks))].map((masks) => [masks, kernel.store(masks)]),
    );
    const span = (list: Int32Array): number[] => {
      const address = kernel.store(list);
      return [address, address + list.byteLength];
    };
    const records = new Int32Array(PASS_WORDS * layout.passes.length);
    layout.passes.forEach(({ steps, masks, copies, neighbours }, pass) => {
      records.set(
        [...span(steps), masksAt.get(masks) as number, ...span(copies), ...neighbours],
        PASS_WORDS * pass,
      );
    });
    this.passes = kernel.store(records);
  }

  /** Ends the construction: nothing may be allocated after it. */
  protected configure(tables: (Uint8Array | Int8Array)[], ...particulars: number[]): void {
    const { kernel, layout } = this;
    this.tables = tables.map((table) => kernel.store(table));
    const resultWords = this.system.colours + 2;
    const results = kernel.allocate(4 * resultWords);
    this.results = new Int32Array(kernel.buffer, results, resultWords);
    this.paddedBytes = new Uint8Array(kernel.buffer, this.padded, 2 * layout.half).fill(NO_COLOUR);
    this.exports.configure(
      this.passes,
      layout.passes.length,
      this.uniform.lattice.sides.length,
      results,
      ...particulars,
    );
  }

  /** Updates a state's energy and counts from the results of its sweep. */
  protected abstract takeResults(state: Spins): void;

  protected pack(state: Spins, walker: number): void {
    const { layout, exports } = this;
    const [width] = this.uniform.lattice.sides;
    layout.rowPlaces.forEach((place, row) => {
      this.paddedBytes.set(state.subarray(row * width, (row + 1) * width), place);
    });
    exports.split(this.padded, this.cells[walker], layout.half, this.inBits);
    for (const pass of layout.passes.keys())
      exports.copyToHalo(this.passes + 4 * PASS_WORDS * pass, this.cells[walker]);
  }

  protected unpack(state: Spins, walker: number): void {
    const [width] = this.uniform.lattice.sides;
    this.exports.join(this.padded, this.cells[walker], this.layout.half, this.inBits);
    this.layout.rowPlaces.forEach((place, row) => {
      state.set(this.paddedBytes.subarray(place, place + width), row * width);
    });
  }

  protected sweepSeeded(): number {
    const { states } = this;
    for (let walker = 0; walker < states.length; walker++) {
      this.exports.sweep(this.cells[walker], this.tables[this.assigned[walker]]);
      this.takeResults(states[walker]);
    }
    return states.length * this.system.sites;
  }
}

/** Two colours on a periodic lattice without a field, one site to a bit. */
export class BitLatticeWalkers extends LatticeWalkers {
  constructor(setting: Setting, uniform: UniformLattice) {
    super(setting, uniform, true);
    const rule = ruleInOrder(setting.request.rule, 2);
    const bondsPerSite = 2 * uniform.lattice.sides.length;
    const tableOf = (weight: Weight): Uint8Array => {
      const table = new Uint8Array(2 * 64);
      for (let unsatisfied = 0; unsatisfied <= bondsPerSite; unsatisfied++) {
        const change = Math.abs(uniform.strength) * (bondsPerSite - 2 * unsatisfied);
        const [group, member] = unsatisfied < 3 ? [0, unsatisfied] : [1, unsatisfied - 3];
        digitsOf(rule(weight.logRatio(0, change)), 2, 64).forEach((digit, rank) => {
          table[2 * rank + group] += (16 * digit) << member;
        });
      }
      return table;
    };
    this.configure(setting.request.weights.map(tableOf), +(uniform.strength < 0));
  }

  protected takeResults(state: Spins): void {
    const { system, results } = this;
    system.setEnergy(state, system.energy(state) - Math.abs(this.uniform.strength) * results[0]);
    this.setOnes(state, system.count(state, 1) + results[1]);
  }
}

/** Any lattice, one site to a byte. */
export class ByteLatticeWalkers extends LatticeWalkers {
  /** A colour and a shift must add up within a byte. */
  static readonly MOST_COLOURS = 128;
  private readonly counts: Int32Array;

  constructor(setting: Setting, uniform: UniformLattice) {
    super(setting, uniform, false);
    const { strength, field } = uniform;
    const { sites, colours } = setting.system;
    const rule = ruleInOrder(setting.request.rule, colours);
    const tableOf = (weight: Weight): Int8Array => {
      const table = new Int8Array(8 * 3 * 16);
      for (const [vector, fieldChange] of [0, field, -field].entries()) {
        for (let gain = -MOST_GAIN; gain <= MOST_GAIN; gain++) {
          signedBytesOf(rule(weight.logRatio(0, fieldChange - strength * gain))).forEach((digit, rank) => {
            table[16 * (3 * rank + vector) + gain + MOST_GAIN] = digit;
          });
        }
      }
      return table;
    };
    const updated = this.kernel.allocate(
      this.layout.passes.reduce((bytes, { steps }) => bytes + 16 * steps.length, 0),
    );
    this.configure(setting.request.weights.map(tableOf), sites, colours, +(field !== 0), updated);
    this.counts = this.results.subarray(1);
  }

  protected takeResults(state: Spins): void {
    const { system, counts } = this;
    const { strength, field } = this.uniform;
    const change = strength * this.results[0] + field * (counts[0] - system.count(state, 0));
    system.setEnergy(state, system.energy(state) - change);
    this.setCounts(state, counts);
  }
}
