import { acceptance } from "../../core/chance.js";
import { metropolisUpdate } from "../../core/local-step.js";
import type { Model } from "../../core/model.js";
import { ProposalTally } from "../../core/proposal-tally.js";
import type { Random } from "../../core/random.js";
import { StateWalkers, type WalkersRequest } from "../../core/walkers.js";
import { WasmKernel } from "../../core/wasm.js";
import type { Weight } from "../../core/weight.js";
import { wasmBase64 } from "../../generated/mean-field-potts.js";
import { PottsBands } from "./bands.js";
import { type Counts, energyOfSquares, type PottsSize, sumOfSquares } from "./counts.js";

type Sweep = (firstQuad: number, secondQuad: number) => void;

interface Exports {
  configure(sites: number, colours: number, tables: number, fractions: number): void;
  seed(first: number, second: number, third: number, fourth: number): void;
  sweepByLead: Sweep;
  sweepByBand: Sweep;
  sweepAndTally: Sweep;
}

// The layout that kernels/mean-field-potts.ts expects, in 32-bit words.
const QUAD = 4;
const TABLE_ENTRY = 0;
const TALLY_SHIFT = QUAD;
const BAND_POSITION = 2 * QUAD;
const COUNTS = 3 * QUAD;
const REACH = 4;
const ROW_LENGTH = 2 * REACH + 1;
const DIGIT_BASE = 2 ** 11;
const LANES = 2 * QUAD;

/** Up to this width, single precision places a state in its band exactly. */
const WIDEST_BAND = 2 ** 18;
const MOST_TABLE_ENTRIES = 1e8;

/** Metropolis walkers in SIMD lanes, for Boltzmann weights or for weights on the default bands. */
export class LaneWalkers extends StateWalkers<Counts> {
  static suits({ colours, sites }: PottsSize, { rule, weights, tally }: WalkersRequest): boolean {
    if (rule !== "metropolis" || weights.length * sites * ROW_LENGTH > MOST_TABLE_ENTRIES) return false;
    if (weights.every((weight) => weight.beta !== undefined)) return !tally;
    return weights.every((weight) => weight.bandLogWeights) && (colours - 1) * sites <= WIDEST_BAND;
  }

  private readonly weights: readonly Weight[];
  private readonly exports: Exports;
  private readonly sweepQuads: Sweep;
  private readonly words: Int32Array;
  private readonly floats: Float32Array;
  private readonly bands?: PottsBands;
  private readonly tableLength: number;
  private readonly quadLength: number;
  // Word addresses. The tally has a second, unread copy that takes the counts of idle lanes.
  private readonly quads: number;
  private readonly tables: number;
  private readonly tally: number;

  constructor(
    model: Model<Counts>,
    private readonly potts: Model<Counts> & PottsSize,
    request: WalkersRequest,
  ) {
    super(model, request);
    const { colours, sites } = potts;
    const kernel = new WasmKernel<Exports>(wasmBase64);
    const allocateWords = (count: number): number => kernel.allocate(4 * count) / 4;
    this.weights = request.weights;
    this.exports = kernel.exports;
    this.bands = request.weights[0].bandLogWeights && new PottsBands(potts, sites);
    this.tableLength = this.bands ? (sites + 1) * ROW_LENGTH : 2 * sites + 1;
    this.quadLength = COUNTS + QUAD * colours;

    const entries = request.weights.length * this.tableLength;
    this.quads = allocateWords(2 * this.quadLength);
    this.tables = allocateWords(entries);
    this.tally = allocateWords(request.tally ? 2 * this.tableLength : 0);
    const fractionsAt = kernel.allocate(8 * entries);
    this.words = new Int32Array(kernel.buffer);
    this.floats = new Float32Array(kernel.buffer);

    const fractions = new Float64Array(kernel.buffer, fractionsAt, entries);
    for (let entry = 0; entry < entries; entry++) {
      const weight = request.weights[Math.floor(entry / this.tableLength)];
      const scaled = DIGIT_BASE * acceptance(this.logRatioAt(weight, entry % this.tableLength));
      this.words[this.tables + entry] = Math.floor(scaled);
      fractions[entry] = scaled - Math.floor(scaled);
    }
    this.exports.configure(sites, colours, 4 * this.tables, fractionsAt);
    const { sweepByLead, sweepByBand, sweepAndTally } = this.exports;
    this.sweepQuads = request.tally ? sweepAndTally : this.bands ? sweepByBand : sweepByLead;
  }

  /** The kernel gives balanced colours a row of their own, ahead of the first band, to which they belong. */
  private bandsOfEntry(entry: number): [from: number, to: number] {
    const row = Math.floor(entry / ROW_LENGTH);
    const bandOfRow = (index: number): number => Math.min(Math.max(index - 1, 0), this.potts.sites - 1);
    return [bandOfRow(row), bandOfRow(row + (entry % ROW_LENGTH) - REACH)];
  }

  private logRatioAt(weight: Weight, entry: number): number {
    const { sites } = this.potts;
    if (!weight.bandLogWeights) return weight.logRatio(0, energyOfSquares(2 * (entry - sites + 1), sites));
    const [from, to] = this.bandsOfEntry(entry);
    return weight.bandLogWeights[to] - weight.bandLogWeights[from];
  }

  private laneAddress(lane: number): number {
    return this.quads + (lane < QUAD ? lane : this.quadLength + lane - QUAD);
  }

  private writeLane(lane: number, walker: number, isIdle: boolean): void {
    const { words, bands } = this;
    const { colours, sites } = this.potts;
    const counts = this.states[walker];
    const address = this.laneAddress(lane);
    const table = this.tables + this.assigned[walker] * this.tableLength;
    for (let colour = 0; colour < colours; colour++) words[address + COUNTS + QUAD * colour] = counts[colour];
    words[address + TABLE_ENTRY] = 4 * (table + sites);
    if (!bands) return;

    const width = (colours - 1) * sites;
    const excess = bands.excess(sumOfSquares(counts));
    const row = Math.ceil(excess / width);
    words[address + TABLE_ENTRY] = 4 * (table + row * ROW_LENGTH + REACH);
    words[address + TALLY_SHIFT] = 4 * (this.tally + (isIdle ? this.tableLength : 0) - table);
    this.floats[address + BAND_POSITION] = excess - row * width + (width - 1) / 2;
  }

  private readLane(lane: number, counts: Counts): void {
    const address = this.laneAddress(lane) + COUNTS;
    for (let colour = 0; colour < counts.length; colour++)
      counts[colour] = this.words[address + QUAD * colour];
  }

  sweep(random: Random): number {
    const { states } = this;
    for (let first = 0; first < states.length; first += LANES) {
      const busy = Math.min(LANES, states.length - first);
      for (let lane = 0; lane < LANES; lane++) this.writeLane(lane, first + (lane % busy), lane >= busy);
      this.exports.seed(random.word(), random.word(), random.word(), random.word());
      this.sweepQuads(4 * this.quads, 4 * (this.quads + this.quadLength));
      for (let lane = 0; lane < busy; lane++) this.readLane(lane, states[first + lane]);
    }
    return states.length * this.potts.sites + (this.potts.colours === 2 ? this.mixParity(random) : 0);
  }

  /** Lanes sweep in step, so the extra update of `sweepLength` is made here. */
  private mixParity(random: Random): number {
    let updates = 0;
    this.states.forEach((counts, walker) => {
      if (random.word() < 0) return;
      metropolisUpdate(this.potts, this.weights[this.assigned[walker]], counts, random);
      updates++;
    });
    return updates;
  }

  override unload(proposalCounts?: Float64Array): void {
    if (!proposalCounts || !this.bands) return;
    const tally = new ProposalTally(this.bands, proposalCounts);
    const counted = this.words.subarray(this.tally, this.tally + this.tableLength);
    counted.forEach((count, entry) => {
      if (count !== 0) proposalCounts[tally.index(...this.bandsOfEntry(entry))] += count >>> 0;
    });
    counted.fill(0);
  }
}
