import { acceptance } from "../../../core/chance.js";
import { type ClusterCount, pilotClusterCount } from "../../../core/cluster-step.js";
import { ProposalTally } from "../../../core/proposal-tally.js";
import type { Random } from "../../../core/random.js";
import { sweepLength } from "../../../core/walkers.js";
import { WasmKernel } from "../../../core/wasm.js";
import type { Bands, Weight } from "../../../core/weight.js";
import { wasmBase64 } from "../../../generated/spin-sites.js";
import { type AcceptanceRule, binEdges, ruleInOrder } from "../../acceptance-tables.js";
import type { SpinSystem, Spins } from "../spins.js";
import { KernelWalkers, type Seeded, type Setting } from "./kernel-walkers.js";
import { independentStretches } from "./site-order.js";

type InOrder = (state: number, pulls: number, order: number, endOfOrder: number, slope: number) => void;
type AtRandom = (state: number, pulls: number, updates: number, logWeights: number) => void;

interface Exports extends Seeded {
  EDGES: WebAssembly.Global;
  LONGEST_STRETCH: WebAssembly.Global;
  configure(sites: number, colours: number, rowStarts: number, neighbours: number, strengths: number): void;
  configureBands(top: number, perWidth: number, count: number, reach: number, tally: number): void;
  computePulls(state: number, pulls: number): void;
  flipInOrder: InOrder;
  recolourInOrder: InOrder;
  flipAtRandom: AtRandom;
  recolourAtRandom: AtRandom;
  redrawAtRandom(state: number, pulls: number, slope: number): void;
  flipClusters(state: number, queue: number, clusters: number, slope: number): number;
}

/** The addresses of a walker's state and, if they are kept, of its sites' pulls. */
interface Slot {
  state: number;
  pulls: number;
}

/** The size of one walker's cache, as the kernel lays it out. */
export function pullBytes({ sites, colours }: SpinSystem): number {
  return 8 * (sites + 1) * (colours === 2 ? 1 : colours);
}

/** Walkers that take turns in a scalar kernel, on any graph. */
abstract class SingleWalkers extends KernelWalkers {
  protected readonly kernel: WasmKernel<Exports>;
  protected readonly exports: Exports;
  protected readonly slots: Slot[];
  protected readonly weights: readonly Weight[];
  protected currentWeight: Weight;
  private bytes = new Uint8Array();

  constructor(setting: Setting, rule: AcceptanceRule) {
    super(setting);
    const { system, request } = setting;
    const { sites, colours, bonds } = system;
    const { rowStarts, neighbours, strengths } = bonds.adjacency;
    const logRatioOf = (energy: number, change: number): number =>
      this.currentWeight.logRatio(energy, change);
    const kernel = new WasmKernel<Exports>(wasmBase64, {
      brackets: { acceptanceOf: rule },
      "spin-sites": { logRatioOf },
    });
    this.kernel = kernel;
    this.exports = kernel.exports;
    this.weights = request.weights;
    this.currentWeight = request.weights[0];
    new Float64Array(kernel.buffer, this.exports.EDGES.value).set(binEdges(rule));

    this.exports.configure(
      sites,
      colours,
      kernel.store(rowStarts),
      kernel.store(neighbours),
      kernel.store(strengths),
    );
    this.slots = Array.from(this.assigned, () => ({
      state: kernel.allocate(system.stateLength),
      pulls: request.rule === "wolff" ? 0 : kernel.allocate(pullBytes(system)),
    }));
  }

  /** Sweeps one walker under `currentWeight`, which has this index, and returns the number of proposals. */
  protected abstract sweepSlot(slot: Slot, weight: number, random: Random): number;

  protected pack(state: Spins, walker: number): void {
    const slot = this.slots[walker];
    if (this.bytes.length === 0) this.bytes = new Uint8Array(this.kernel.buffer);
    this.bytes.set(state, slot.state);
    if (slot.pulls) this.exports.computePulls(slot.state, slot.pulls);
  }

  protected unpack(state: Spins, walker: number): void {
    const address = this.slots[walker].state;
    state.set(this.bytes.subarray(address, address + state.length));
  }

  protected sweepSeeded(random: Random): number {
    const { states, bytes } = this;
    const { energyAt, stateLength } = this.system;
    let proposals = 0;
    for (let walker = 0; walker < states.length; walker++) {
      const slot = this.slots[walker];
      this.currentWeight = this.weights[this.assigned[walker]];
      proposals += this.sweepSlot(slot, this.assigned[walker], random);
      for (let index = energyAt; index < stateLength; index++)
        states[walker][index] = bytes[slot.state + index];
    }
    return proposals;
  }
}

/** Sweeps the sites in a fixed order, under Boltzmann weights. */
export class InOrderWalkers extends SingleWalkers {
  private readonly order: number;
  private readonly endOfOrder: number;

  constructor(setting: Setting) {
    super(setting, ruleInOrder(setting.request.rule, setting.system.colours));
    const order = independentStretches(setting.system.bonds.adjacency, this.exports.LONGEST_STRETCH.value);
    this.order = this.kernel.store(order);
    this.endOfOrder = this.order + order.byteLength;
  }

  protected sweepSlot({ state, pulls }: Slot): number {
    const sweep = this.system.colours === 2 ? this.exports.flipInOrder : this.exports.recolourInOrder;
    sweep(state, pulls, this.order, this.endOfOrder, this.currentWeight.logRatio(0, 1));
    return this.system.sites;
  }
}

/** Metropolis at random sites, under any weight. Where a weight is flat, a fixed order would hardly mix. */
export class AtRandomWalkers extends SingleWalkers {
  /** The address of each weight's table, or 0 if it has none. */
  private readonly logWeights: number[];
  private readonly tally?: ProposalTally;

  constructor(setting: Setting) {
    super(setting, acceptance);
    const { kernel } = this;
    const bands = setting.model.bands?.() as Bands;
    const { count, reach } = bands;
    this.logWeights = this.weights.map(({ bandLogWeights }) =>
      bandLogWeights ? kernel.store(bandLogWeights) : 0,
    );
    const entries = count * (2 * reach + 1);
    const tally = setting.request.tally ? kernel.allocate(8 * entries) : 0;
    if (tally) this.tally = new ProposalTally(bands, new Float64Array(kernel.buffer, tally, entries));
    const top = bands.energyAt(0);
    this.exports.configureBands(top, count / (top - bands.energyAt(count)), count, reach, tally);
  }

  protected sweepSlot({ state, pulls }: Slot, weight: number, random: Random): number {
    const isBinary = this.system.colours === 2;
    const updates = sweepLength(this.model, "metropolis", random);
    const update = isBinary ? this.exports.flipAtRandom : this.exports.recolourAtRandom;
    update(state, pulls, updates, this.logWeights[weight]);
    return updates;
  }

  override unload(proposalCounts?: Float64Array): void {
    super.unload();
    if (proposalCounts) this.tally?.moveTo(proposalCounts);
  }
}

/** Glauber's rule with three or more colours, under Boltzmann weights. */
export class RedrawingWalkers extends SingleWalkers {
  /** The kernel takes the colour that pulls hardest to be the likeliest. */
  static suits({ request }: Setting): boolean {
    return request.weights.every((weight) => weight.logRatio(0, 1) <= 0);
  }

  constructor(setting: Setting) {
    super(setting, acceptance);
  }

  protected sweepSlot({ state, pulls }: Slot): number {
    this.exports.redrawAtRandom(state, pulls, this.currentWeight.logRatio(0, 1));
    return this.system.sites;
  }
}

/** Wolff clusters, for a ferromagnet without a field. */
export class WolffWalkers extends SingleWalkers {
  private readonly queue: number;
  private readonly clusterCounts: ClusterCount[];

  constructor(setting: Setting) {
    super(setting, acceptance);
    this.queue = this.kernel.allocate(4 * (setting.system.sites + 1));
    this.clusterCounts = this.weights.map((weight) =>
      pilotClusterCount(setting.model, (state, random) => {
        this.pack(state, 0);
        this.seedKernel(random);
        return () => this.exports.flipClusters(this.slots[0].state, this.queue, 1, weight.logRatio(0, 1));
      }),
    );
  }

  protected sweepSlot({ state }: Slot, weight: number, random: Random): number {
    const clusters = this.clusterCounts[weight](random);
    return this.exports.flipClusters(state, this.queue, clusters, this.currentWeight.logRatio(0, 1));
  }
}
