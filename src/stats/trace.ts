import type { Binning } from "../core/model.js";
import type { DrawPool } from "./draw-pool.js";
import { keepOneOfRowPairs, sumRowPairs } from "./halving.js";

/** On reaching this many blocks, neighbours merge: a trace holds between half as many and this many. */
const MOST_BLOCKS = 2048;
/** Sums are rescaled once a draw outweighs their unit by this many nats. */
const RESCALE_AT = 30;
const APPROACH_GROWTH = 2 ** 0.25;

/** What is kept of one chain's draws, in memory that does not grow with their number. Plain data. */
export interface Trace {
  draws: number;
  blockLength: number;
  /** Complete blocks. The one after them is open. */
  blocks: number;
  /** Weights are summed in units of exp(logUnit). */
  logUnit: number;
  /** The first draw. Values are summed as offsets from it, which keeps their digits. */
  origin: Float64Array;
  /** For each block: the sum of weights, then each observable's weighted sum. */
  blockSums: Float64Array;
  squareSums: Float64Array;
  /** For each block, its last draw: the log weight, then the values. */
  thinned: Float64Array;
  histogram: Float64Array;
  /** Draws since the chain began, warm-up included. */
  age: number;
  /** The chain's way from its start: its values at geometrically spaced ages. */
  approach: { age: number; values: number[] }[];
  nextApproachAge: number;
}

export function emptyTrace(observables: number, bins: number): Trace {
  return {
    draws: 0,
    blockLength: 1,
    blocks: 0,
    logUnit: 0,
    origin: new Float64Array(observables),
    blockSums: new Float64Array(MOST_BLOCKS * (1 + observables)),
    squareSums: new Float64Array(observables),
    thinned: new Float64Array(MOST_BLOCKS * (1 + observables)),
    histogram: new Float64Array(bins),
    age: 0,
    approach: [],
    nextApproachAge: 1,
  };
}

/** Forgets the draws so far, but not the chain's approach. */
export function restartTrace(trace: Trace): void {
  Object.assign(trace, { draws: 0, blockLength: 1, blocks: 0 });
  for (const sums of [trace.blockSums, trace.squareSums, trace.histogram]) sums.fill(0);
}

function rescale(trace: Trace, logUnit: number): void {
  const factor = Math.exp(trace.logUnit - logUnit);
  for (const sums of [trace.blockSums, trace.squareSums, trace.histogram]) {
    for (let index = 0; index < sums.length; index++) sums[index] *= factor;
  }
  trace.logUnit = logUnit;
}

function mergeBlocks(trace: Trace): void {
  const stride = trace.origin.length + 1;
  trace.blocks /= 2;
  trace.blockLength *= 2;
  sumRowPairs(trace.blockSums, stride);
  keepOneOfRowPairs(trace.thinned, stride, 1);
}

/** Adds a draw, and returns its weight in the trace's unit. */
export function addDraw(trace: Trace, values: Float64Array, logWeight: number): number {
  const { origin, blockSums, squareSums } = trace;
  if (trace.draws === 0) {
    origin.set(values);
    trace.logUnit = Math.max(logWeight, -Number.MAX_VALUE);
  }
  if (logWeight > trace.logUnit + RESCALE_AT) rescale(trace, logWeight);
  const weight = logWeight === trace.logUnit ? 1 : Math.exp(logWeight - trace.logUnit);

  const block = trace.blocks * (values.length + 1);
  blockSums[block] += weight;
  for (let observable = 0; observable < values.length; observable++) {
    const offset = values[observable] - origin[observable];
    blockSums[block + 1 + observable] += weight * offset;
    squareSums[observable] += weight * offset * offset;
  }

  if (++trace.draws === (trace.blocks + 1) * trace.blockLength) {
    trace.thinned[block] = logWeight;
    trace.thinned.set(values, block + 1);
    if (++trace.blocks === MOST_BLOCKS) mergeBlocks(trace);
  }
  if (++trace.age === trace.nextApproachAge) {
    trace.approach.push({ age: trace.age, values: Array.from(values) });
    trace.nextApproachAge = Math.ceil(trace.age * APPROACH_GROWTH);
  }
  return weight;
}

export function binOf({ low, width, count }: Binning, value: number): number {
  return Math.max(0, Math.min(Math.floor((value - low) / width), count - 1));
}

/** One observable's unweighted values, one for each complete block. */
export function thinnedSeries(trace: Trace, observable: number): Float64Array {
  const stride = trace.origin.length + 1;
  return new Float64Array(trace.blocks).map((_, block) => trace.thinned[block * stride + 1 + observable]);
}

export function thinnedLogWeights(trace: Trace): Float64Array {
  return thinnedSeries(trace, -1);
}

export function thinnedPool(traces: Trace[], stretchesPerChain: number): DrawPool {
  const column = (index: number): Float64Array => {
    const joined = new Float64Array(traces.length * traces[0].blocks);
    for (const [chain, trace] of traces.entries())
      joined.set(thinnedSeries(trace, index), chain * trace.blocks);
    return joined;
  };
  const columns = Array.from(traces[0].origin, (_, observable) => column(observable));
  return { columns, logWeights: column(-1), stretches: traces.length * stretchesPerChain };
}
