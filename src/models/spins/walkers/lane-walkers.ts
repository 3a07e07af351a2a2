import { WasmKernel } from "../../../core/wasm.js";
import { wasmBase64 } from "../../../generated/spin-lanes.js";
import { BINS, binEdges, ruleInOrder } from "../../acceptance-tables.js";
import type { Spins } from "../spins.js";
import { KernelWalkers, type Seeded, type Setting } from "./kernel-walkers.js";
import { sitesByDegree } from "./site-order.js";

interface Exports extends Seeded {
  BRACKETS: WebAssembly.Global;
  SLOPES: WebAssembly.Global;
  RESULTS: WebAssembly.Global;
  configure(rows: number, rowBytes: number, bonds: number, bondBytes: number): void;
  sweep(spins: number, busy: number): void;
}

export const LANES = 16;
const SINGLE_ROUNDING = 2 ** -23;
/** Past this error in a log ratio, too many decisions would need full precision. */
const WIDEST_MARGIN = 0.01;
/** Covers the rounding of the bins' edges themselves. */
const LEAST_MARGIN = 1e-5;

/** A bound on the error of any log ratio that is summed in single precision. */
function marginOf({ system: { bonds }, request }: Setting): number {
  const { rowStarts } = bonds.adjacency;
  const roundings = (site: number): number => rowStarts[site + 1] - rowStarts[site] + 2;
  const worst = bonds
    .rowMagnitudes()
    .reduce((most, magnitude, site) => Math.max(most, magnitude * roundings(site)), 0);
  const coldest = Math.max(...request.weights.map(({ beta }) => Math.abs(beta as number)));
  return LEAST_MARGIN + coldest * worst * SINGLE_ROUNDING;
}

/** Replicas of a two-colour graph in SIMD lanes, each with its own Boltzmann weight. */
export class LaneWalkers extends KernelWalkers {
  /** The costs are rough cycles for a site: of a group of lanes, and of one walker with cached pulls. */
  static suits(setting: Setting): boolean {
    const { colours, sites, bonds } = setting.system;
    const { capacity } = setting.request;
    const degree = (2 * bonds.count) / sites;
    const isFaster = Math.ceil(capacity / LANES) * (50 + 7 * degree) < capacity * (9 + 0.4 * degree);
    return colours === 2 && isFaster && marginOf(setting) < WIDEST_MARGIN;
  }

  protected readonly exports: Exports;
  /** For each group of lanes: each site's colours as bits, and the ghost's. */
  private readonly groups: Uint16Array[];
  /** For each weight, the log ratio of a unit of energy. */
  private readonly slopes: number[];
  private readonly laneSlopes: Float32Array;
  private readonly results: Float64Array;
  private readonly orderedEnergy: number;
  private currentGroup = 0;

  constructor(setting: Setting) {
    super(setting);
    const { system, request } = setting;
    const rule = ruleInOrder(request.rule, 2);
    const kernel = new WasmKernel<Exports>(wasmBase64, {
      brackets: { acceptanceOf: rule },
      "spin-lanes": { logRatioOf: this.logRatioOf.bind(this) },
    });
    const { exports } = kernel;
    this.exports = exports;
    this.slopes = request.weights.map((weight) => weight.logRatio(0, 1));
    this.orderedEnergy = this.storeGraph(kernel);

    const groups = Array.from({ length: Math.ceil(request.capacity / LANES) }, () =>
      kernel.allocate(2 * (system.sites + 1)),
    );
    this.groups = groups.map((address) => new Uint16Array(kernel.buffer, address, system.sites + 1));
    this.laneSlopes = new Float32Array(kernel.buffer, exports.SLOPES.value, LANES);
    this.results = new Float64Array(kernel.buffer, exports.RESULTS.value, 2 * LANES);

    const brackets = new Float32Array(kernel.buffer, exports.BRACKETS.value, 2 * BINS);
    const edges = binEdges(rule);
    const margin = marginOf(setting);
    for (let bin = 0; bin < BINS; bin++) {
      brackets[2 * bin] = edges[bin] - margin;
      brackets[2 * bin + 1] = edges[bin + 1] + margin;
    }
  }

  /** Writes the rows and the bonds as the kernel expects them. Returns the energy with all colours alike. */
  private storeGraph(kernel: WasmKernel<Exports>): number {
    const { sites, bonds } = this.system;
    const { rowStarts, neighbours, strengths } = bonds.adjacency;
    const [rowBytes, bondBytes] = [8 * (sites + neighbours.length), 16 * bonds.count];
    const [rowsAt, bondsAt] = [kernel.allocate(rowBytes), kernel.allocate(bondBytes)];
    kernel.exports.configure(rowsAt, rowBytes, bondsAt, bondBytes);

    const memory = new DataView(kernel.buffer);
    let row = rowsAt;
    for (const site of sitesByDegree(bonds.adjacency)) {
      memory.setUint32(row, 2 * site, true);
      memory.setUint32(row + 4, row + 8 * (1 + rowStarts[site + 1] - rowStarts[site]), true);
      row += 8;
      for (let entry = rowStarts[site]; entry < rowStarts[site + 1]; entry++, row += 8) {
        memory.setUint32(row, 2 * neighbours[entry], true);
        memory.setFloat32(row + 4, strengths[entry], true);
      }
    }
    let bond = bondsAt;
    let energy = bonds.constant;
    bonds.forEach((first, second, strength) => {
      memory.setUint32(bond, 2 * first, true);
      memory.setUint32(bond + 4, 2 * second, true);
      memory.setFloat64(bond + 8, strength, true);
      bond += 16;
      energy -= strength;
    });
    return energy;
  }

  private logRatioOf(site: number, lane: number): number {
    const { rowStarts, neighbours, strengths } = this.system.bonds.adjacency;
    const spins = this.groups[this.currentGroup];
    let change = 0;
    for (let entry = rowStarts[site]; entry < rowStarts[site + 1]; entry++) {
      change += strengths[entry] * (1 - 2 * (((spins[site] ^ spins[neighbours[entry]]) >> lane) & 1));
    }
    return change * this.slopes[this.assigned[LANES * this.currentGroup + lane]];
  }

  protected pack(state: Spins, walker: number): void {
    const spins = this.groups[Math.floor(walker / LANES)];
    const lane = walker % LANES;
    for (let site = 0; site < this.system.sites; site++)
      spins[site] = (spins[site] & ~(1 << lane)) | (state[site] << lane);
  }

  protected unpack(state: Spins, walker: number): void {
    const spins = this.groups[Math.floor(walker / LANES)];
    const lane = walker % LANES;
    for (let site = 0; site < this.system.sites; site++) state[site] = (spins[site] >> lane) & 1;
  }

  protected sweepSeeded(): number {
    const { states, system, results } = this;
    for (let first = 0; first < states.length; first += LANES) {
      this.currentGroup = first / LANES;
      const busy = Math.min(LANES, states.length - first);
      for (let lane = 0; lane < busy; lane++)
        this.laneSlopes[lane] = this.slopes[this.assigned[first + lane]];
      this.exports.sweep(this.groups[this.currentGroup].byteOffset, 2 ** busy - 1);
      for (let lane = 0; lane < busy; lane++) {
        system.setEnergy(states[first + lane], this.orderedEnergy + results[lane]);
        this.setOnes(states[first + lane], results[LANES + lane]);
      }
    }
    return states.length * system.sites;
  }
}
