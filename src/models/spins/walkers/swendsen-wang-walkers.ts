import { acceptance } from "../../../core/chance.js";
import { VECTOR_BYTES, WasmKernel } from "../../../core/wasm.js";
import { wasmBase64 } from "../../../generated/swendsen-wang.js";
import { signedBytesOf } from "../../acceptance-tables.js";
import type { Bonds } from "../bonds.js";
import type { Spins } from "../spins.js";
import { KernelWalkers, paddedColours, type Seeded, type Setting } from "./kernel-walkers.js";

interface Exports extends Seeded {
  configure(
    sites: number,
    colours: number,
    blocks: number,
    rowBlockCount: number,
    blockCount: number,
    forest: number,
    runs: number,
  ): void;
  sweep(state: number, table: number, counts: number): number;
}

/** Runs of up to 16 bonds whose ends both advance by one: the first site at either end, and a bit for each. */
function blocksOf(bonds: Bonds): Int32Array {
  // Only the pages that are written take up memory.
  const blocks = new Int32Array(3 * bonds.count);
  let last = -3;
  let length = VECTOR_BYTES;
  bonds.forEach((first, second) => {
    if (length === VECTOR_BYTES || first !== blocks[last] + length || second !== blocks[last + 1] + length) {
      last += 3;
      length = 0;
      blocks[last] = first;
      blocks[last + 1] = second;
    }
    blocks[last + 2] |= 1 << length++;
  });
  return blocks.subarray(0, last + 3);
}

/** Moves to the front the blocks that run along rows, ascending and without overlap, and counts them. */
function putRowsFirst(blocks: Int32Array): number {
  let rows = 0;
  let reached = 0;
  for (let block = 0; block < blocks.length; block += 3) {
    if (blocks[block + 1] !== blocks[block] + 1 || blocks[block] < reached) continue;
    reached = blocks[block] + 32 - Math.clz32(blocks[block + 2]);
    const moved = blocks.slice(block, block + 3);
    blocks.copyWithin(block, 3 * rows, 3 * rows + 3);
    blocks.set(moved, 3 * rows++);
  }
  return rows;
}

/** Swendsen–Wang sweeps for a ferromagnet without a field whose bonds all have one strength. */
export class SwendsenWangWalkers extends KernelWalkers {
  protected readonly exports: Exports;
  private readonly colours: Uint8Array[];
  private readonly tables: number[];
  private readonly counts: Int32Array;

  constructor(
    setting: Setting,
    private readonly strength: number,
  ) {
    super(setting);
    const { sites, colours, bonds } = setting.system;
    const kernel = new WasmKernel<Exports>(wasmBase64);
    const blocks = blocksOf(bonds);
    const rowBlockCount = putRowsFirst(blocks);
    this.exports = kernel.exports;
    this.exports.configure(
      sites,
      colours,
      kernel.store(blocks),
      rowBlockCount,
      blocks.length / 3,
      kernel.allocate(4 * sites),
      kernel.allocate(sites + VECTOR_BYTES),
    );
    this.tables = setting.request.weights.map((weight) =>
      kernel.store(Int8Array.from(signedBytesOf(acceptance(weight.logRatio(0, strength))))),
    );
    const addresses = Array.from(this.assigned, () => kernel.allocate(sites + VECTOR_BYTES));
    const counts = kernel.allocate(4 * (colours + 1));
    this.counts = new Int32Array(kernel.buffer, counts, colours);
    this.colours = addresses.map((address) => paddedColours(kernel.buffer, address, sites));
  }

  protected pack(state: Spins, walker: number): void {
    this.colours[walker].set(state.subarray(0, this.system.sites));
  }

  protected unpack(state: Spins, walker: number): void {
    state.set(this.colours[walker]);
  }

  protected sweepSeeded(): number {
    const { states, system, counts } = this;
    for (let walker = 0; walker < states.length; walker++) {
      const table = this.tables[this.assigned[walker]];
      const likeBonds = this.exports.sweep(this.colours[walker].byteOffset, table, counts.byteOffset);
      system.setEnergy(states[walker], system.bonds.constant - this.strength * likeBonds);
      this.setCounts(states[walker], counts);
    }
    return states.length * system.sites;
  }
}
