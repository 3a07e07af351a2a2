import { acceptance } from "../../../core/chance.js";
import { ProposalTally } from "../../../core/proposal-tally.js";
import type { Random } from "../../../core/random.js";
import { WasmKernel } from "../../../core/wasm.js";
import type { Weight } from "../../../core/weight.js";
import { wasmBase64 } from "../../../generated/spin-sites.js";
import type { SpinBands } from "../bands.js";
import type { Spins } from "../spins.js";
import { binEdges, ruleInOrder } from "./acceptance-tables.js";
import { KernelWalkers, type Seeded, type Setting, sitesByDegree } from "./kernel-walkers.js";

interface Exports extends Seeded {
  EDGES: WebAssembly.Global;
  configure(sites: number, colours: number, rowStarts: number, neighbours: number, strengths: number): void;
  configureBands(top: number, perWidth: number, count: number, reach: number, tally: number): void;
  computePulls(state: number, pulls: number): void;
  sweepInOrder(state: number, pulls: number, order: number, slope: number): void;
  updateAtRandom(state: number, pulls: number, updates: number, logWeights: number): void;
}

/**
 * One walker at a time, on any graph and under any weight. Boltzmann weights sweep the sites in order. Others pick
 * them at random, just as the generic move does: where a weight is flat, a fixed order would hardly mix.
 */
export class SiteWalkers extends KernelWalkers {
  protected readonly exports: Exports;
  private readonly weights: readonly Weight[];
  private readonly bytes: Uint8Array;
  private readonly tally?: ProposalTally;
  private currentWeight: Weight;
  // Addresses, or 0 for what is not needed.
  private readonly slots: { state: number; pulls: number }[];
  private readonly order: number;
  private readonly logWeights: number[];

  constructor(setting: Setting, isInOrder: boolean) {
    super(setting);
    const { model, system, request } = setting;
    const { sites, colours } = system;
    const { rowStarts, neighbours, strengths } = system.bonds.adjacency;
    const rule = isInOrder ? ruleInOrder(request.rule, colours) : acceptance;
    const kernel = new WasmKernel<Exports>(wasmBase64, {
      brackets: { acceptanceOf: rule },
      "spin-sites": {
        logRatioOf: (energy: number, change: number) => this.currentWeight.logRatio(energy, change),
      },
    });
    const { exports } = kernel;
    this.exports = exports;
    this.weights = request.weights;
    this.currentWeight = request.weights[0];
    exports.configure(
      sites,
      colours,
      kernel.store(rowStarts),
      kernel.store(neighbours),
      kernel.store(strengths),
    );
    this.slots = Array.from(this.assigned, () => ({
      state: kernel.allocate(system.stateLength),
      pulls: colours === 2 ? kernel.allocate(8 * (sites + 1)) : 0,
    }));
    this.order = isInOrder ? kernel.store(sitesByDegree(rowStarts)) : 0;
    this.logWeights = request.weights.map(({ bandLogWeights }) =>
      bandLogWeights ? kernel.store(bandLogWeights) : 0,
    );

    if (!isInOrder) {
      const bands = model.bands?.() as SpinBands;
      const entries = bands.count * (2 * bands.reach + 1);
      const tally = request.tally ? kernel.allocate(8 * entries) : 0;
      if (tally) this.tally = new ProposalTally(bands, new Float64Array(kernel.buffer, tally, entries));
      exports.configureBands(bands.top, bands.perWidth, bands.count, bands.reach, tally);
    }
    this.bytes = new Uint8Array(kernel.buffer);
    new Float64Array(kernel.buffer, exports.EDGES.value).set(binEdges(rule));
  }

  protected pack(state: Spins, walker: number): void {
    const slot = this.slots[walker];
    this.bytes.set(state, slot.state);
    if (slot.pulls) this.exports.computePulls(slot.state, slot.pulls);
  }

  protected unpack(state: Spins, walker: number): void {
    const address = this.slots[walker].state;
    state.set(this.bytes.subarray(address, address + state.length));
  }

  protected sweepSeeded(random: Random): number {
    const { states, exports, bytes } = this;
    const { sites, colours, energyAt, stateLength } = this.system;
    let proposals = 0;
    for (let walker = 0; walker < states.length; walker++) {
      const { state, pulls } = this.slots[walker];
      const weight = this.assigned[walker];
      this.currentWeight = this.weights[weight];
      // Under a flat weight, a fixed number of flips would conserve the parity of the magnetisation.
      const updates = this.order || colours > 2 ? sites : sites - random.below(2);
      if (this.order) exports.sweepInOrder(state, pulls, this.order, this.currentWeight.logRatio(0, 1));
      else exports.updateAtRandom(state, pulls, updates, this.logWeights[weight]);
      for (let index = energyAt; index < stateLength; index++) states[walker][index] = bytes[state + index];
      proposals += updates;
    }
    return proposals;
  }

  override unload(proposalCounts?: Float64Array): void {
    super.unload();
    if (proposalCounts) this.tally?.moveTo(proposalCounts);
  }
}
