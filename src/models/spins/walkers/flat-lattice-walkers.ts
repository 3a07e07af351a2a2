import { acceptance } from "../../../core/chance.js";
import { ProposalTally } from "../../../core/proposal-tally.js";
import type { Random } from "../../../core/random.js";
import { sweepLength } from "../../../core/walkers.js";
import { VECTOR_BYTES, WasmKernel } from "../../../core/wasm.js";
import type { Bands } from "../../../core/weight.js";
import { wasmBase64 } from "../../../generated/flat-lattice.js";
import { binEdges } from "../../acceptance-tables.js";
import type { Lattice } from "../lattice.js";
import type { Spins } from "../spins.js";
import { KernelWalkers, paddedColours, type Seeded, type Setting } from "./kernel-walkers.js";

interface Exports extends Seeded {
  EDGES: WebAssembly.Global;
  COUNTS: WebAssembly.Global;
  configure(sites: number, colours: number, axes: number, neighbours: number): void;
  configureBands(shift: number, reach: number, tally: number): void;
  update(state: number, level: number, updates: number, logWeights: number): number;
}

const MOST_COLOURS = 32;

/** Metropolis at random sites of a periodic ferromagnet in two or three dimensions, under weights on its bands. */
export class FlatLatticeWalkers extends KernelWalkers {
  static suits({ system: { colours, bonds }, request }: Setting, lattice: Lattice): boolean {
    const isPlain = lattice.isPeriodic && lattice.sides.length > 1 && !bonds.hasField;
    const isFerromagnet = (bonds.commonStrength as number) > 0;
    return (
      isPlain &&
      isFerromagnet &&
      colours <= MOST_COLOURS &&
      request.weights.every((weight) => weight.bandLogWeights)
    );
  }

  protected readonly exports: Exports;
  private readonly colours: Uint8Array[];
  private readonly counts: Int32Array;
  private readonly logWeights: number[];
  private readonly tally?: ProposalTally;
  /** A level counts like bonds, each of this strength, down from the top of the bands. */
  private readonly strength: number;
  private readonly top: number;

  constructor(setting: Setting, lattice: Lattice) {
    super(setting);
    const { system, request, model } = setting;
    const { sites, colours, bonds } = system;
    const bands = model.bands?.() as Bands;
    const kernel = new WasmKernel<Exports>(wasmBase64, { brackets: { acceptanceOf: acceptance } });
    this.exports = kernel.exports;
    this.strength = bonds.commonStrength as number;
    this.top = bands.energyAt(0);
    this.logWeights = request.weights.map(({ bandLogWeights }) =>
      kernel.store(bandLogWeights as Float64Array),
    );
    this.exports.configure(sites, colours, lattice.sides.length, kernel.store(bonds.adjacency.neighbours));

    const entries = bands.count * (2 * bands.reach + 1);
    const tally = request.tally ? kernel.allocate(8 * entries) : 0;
    const shift = Math.round(Math.log2((this.top - bands.energyAt(1)) / this.strength));
    this.exports.configureBands(shift, bands.reach, tally);

    const addresses = Array.from(this.assigned, () => kernel.allocate(sites + VECTOR_BYTES));
    this.colours = addresses.map((address) => paddedColours(kernel.buffer, address, sites));
    this.counts = new Int32Array(kernel.buffer, this.exports.COUNTS.value, colours);
    if (tally) this.tally = new ProposalTally(bands, new Float64Array(kernel.buffer, tally, entries));
    new Float64Array(kernel.buffer, this.exports.EDGES.value).set(binEdges(acceptance));
  }

  protected pack(state: Spins, walker: number): void {
    this.colours[walker].set(state.subarray(0, this.system.sites));
  }

  protected unpack(state: Spins, walker: number): void {
    state.set(this.colours[walker]);
  }

  protected sweepSeeded(random: Random): number {
    const { states, system, counts, strength } = this;
    let proposals = 0;
    for (let walker = 0; walker < states.length; walker++) {
      const state = states[walker];
      const energy = system.energy(state);
      const level = Math.floor((this.top - energy) / strength);
      const updates = sweepLength(this.model, "metropolis", random);

      const logWeights = this.logWeights[this.assigned[walker]];
      const reached = this.exports.update(this.colours[walker].byteOffset, level, updates, logWeights);
      system.setEnergy(state, energy - strength * (reached - level));
      this.setCounts(state, counts);
      proposals += updates;
    }
    return proposals;
  }

  override unload(proposalCounts?: Float64Array): void {
    super.unload();
    if (proposalCounts) this.tally?.moveTo(proposalCounts);
  }
}
