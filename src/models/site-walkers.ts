import { acceptance } from "../core/chance.js";
import type { Model } from "../core/model.js";
import { copyState } from "../core/packed-state.js";
import type { Random } from "../core/random.js";
import { StateWalkers, sweepLength, type WalkersRequest } from "../core/walkers.js";
import { VECTOR_BYTES, WasmKernel } from "../core/wasm.js";
import type { Weight } from "../core/weight.js";
import { wasmBase64 } from "../generated/mean-field-sites.js";
import { type AcceptanceRule, binEdges } from "./acceptance-tables.js";

type LoopName = "proposeColours" | "proposeSpins" | "redrawColours";
type Loop = (updates: number, table: number, slope: number) => void;

interface Exports extends Record<LoopName, Loop> {
  COUNTS: WebAssembly.Global;
  EDGES: WebAssembly.Global;
  configure(sites: number, colours: number, siteColours: number): void;
  seed(first: number, second: number, third: number, fourth: number): void;
}

/** One of the loops of kernels/mean-field-sites.ts, and what it reads of each weight. */
export interface SiteLoop {
  name: LoopName;
  rule?: AcceptanceRule;
  tableOf(weight: Weight): ArrayBufferView;
  slopeOf?(weight: Weight): number;
}

/** Walkers of a mean-field model that take turns in a scalar kernel, under Boltzmann weights. */
export class SiteWalkers extends StateWalkers<Int32Array> {
  static suits({ rule, weights, tally }: WalkersRequest): boolean {
    const isLocal = rule === "metropolis" || rule === "glauber";
    return isLocal && !tally && weights.every(({ beta }) => beta !== undefined);
  }

  private readonly exports: Exports;
  private readonly loop: Loop;
  private readonly rule: string;
  private readonly counts: Int32Array;
  private readonly tables: number[];
  private readonly slopes: number[];

  constructor(
    model: Model<Int32Array>,
    request: WalkersRequest,
    { name, rule = acceptance, tableOf, slopeOf }: SiteLoop,
  ) {
    super(model, request);
    const colours = model.move.alternatives + 1;
    const kernel = new WasmKernel<Exports>(wasmBase64, { brackets: { acceptanceOf: rule } });
    this.exports = kernel.exports;
    this.loop = kernel.exports[name];
    this.rule = request.rule;
    this.tables = request.weights.map((weight) => kernel.store(tableOf(weight)));
    this.slopes = request.weights.map((weight) => slopeOf?.(weight) ?? 0);
    this.exports.configure(model.sites, colours, kernel.allocate(2 * model.sites + VECTOR_BYTES));
    new Float64Array(kernel.buffer, this.exports.EDGES.value).set(binEdges(rule));
    this.counts = new Int32Array(kernel.buffer, this.exports.COUNTS.value, colours);
  }

  sweep(random: Random): number {
    const { states, counts } = this;
    this.exports.seed(random.word(), random.word(), random.word(), random.word());
    let updates = 0;
    for (let walker = 0; walker < states.length; walker++) {
      const weight = this.assigned[walker];
      const length = sweepLength(this.model, this.rule, random);
      copyState(states[walker], 0, counts, 0, counts.length);
      this.loop(length, this.tables[weight], this.slopes[weight]);
      copyState(counts, 0, states[walker], 0, counts.length);
      updates += length;
    }
    return updates;
  }
}
