import { WasmKernel } from "../core/wasm.js";
import { wasmBase64 } from "../generated/lag-products.js";

/** Draws taken at a time: with their lagged copies they stay in the first-level cache. */
const BLOCK = 1024;
const PAIR_STEP = 8;
/** Direct sums cost about as much as the transform once the pairs number this many times log₂ of the length. */
const PAIRS_PER_OCTAVE = 24;
/** Longer than a block with its furthest direct lag. */
const BUFFER_LENGTH = 4 * BLOCK;

interface LagKernel {
  subtract(series: number, count: number, mean: number): void;
  pairUp(series: number, count: number, paired: number): void;
  addPairProducts(
    series: number,
    paired: number,
    count: number,
    from: number,
    to: number,
    sums: number,
  ): void;
}

function loadKernel(): { exports: LagKernel; buffers: Float64Array[] } {
  const kernel = new WasmKernel<LagKernel>(wasmBase64);
  const addresses = Array.from({ length: 3 }, () => kernel.allocate(8 * BUFFER_LENGTH));
  const buffers = addresses.map((address) => new Float64Array(kernel.buffer, address, BUFFER_LENGTH));
  return { exports: kernel.exports, buffers };
}

let kernel: ReturnType<typeof loadKernel> | undefined;

/** Adding neighbouring draws first gives the products at lags 2k and 2k + 1 together, for the price of one. */
function pairProducts(chains: Float64Array[], means: Float64Array, from: number, to: number): Float64Array {
  kernel ??= loadKernel();
  const { subtract, pairUp, addPairProducts } = kernel.exports;
  const [block, paired, sums] = kernel.buffers;
  sums.fill(0, from, to);
  chains.forEach((chain, index) => {
    for (let start = 0; start < chain.length; start += BLOCK) {
      const count = Math.min(chain.length - start, BLOCK);
      const reach = count + 2 * to;
      const draws = chain.subarray(start, start + reach);
      block.set(draws);
      subtract(block.byteOffset, draws.length, means[index]);
      block.fill(0, draws.length, reach + 2);
      pairUp(block.byteOffset, reach, paired.byteOffset);
      addPairProducts(block.byteOffset, paired.byteOffset, count, from, to, sums.byteOffset);
    }
  });
  return sums.subarray(from, to);
}

function lagProduct(chain: Float64Array, mean: number, lag: number): number {
  let sum = 0;
  for (let draw = lag; draw < chain.length; draw++) sum += (chain[draw] - mean) * (chain[draw - lag] - mean);
  return sum;
}

export type AllLags = (chains: Float64Array[], means: Float64Array) => Float64Array;

/** Averaged over the chains. Most callers stop after a few lags, so these are computed on demand. */
export class Autocovariance {
  private readonly draws: number;
  private readonly earlyPairs: number[] = [];
  private allLags?: Float64Array;

  /** Chains longer than a block need a `transform`, which takes over from direct sums at far lags. */
  constructor(
    private readonly chains: Float64Array[],
    private readonly means: Float64Array,
    private readonly transform?: AllLags,
  ) {
    this.draws = chains.length * chains[0].length;
  }

  at(lag: number): number {
    const { chains, means, draws } = this;
    return chains.reduce((sum, chain, index) => sum + lagProduct(chain, means[index], lag), 0) / draws;
  }

  /** The sum of those at lags 2 × pair and 2 × pair + 1. */
  ofPair(pair: number): number {
    const { chains, means, draws, earlyPairs, transform } = this;
    if (pair < earlyPairs.length) return earlyPairs[pair] / draws;
    if (!transform || pair < PAIRS_PER_OCTAVE * Math.log2(chains[0].length)) {
      const upTo = PAIR_STEP * (Math.floor((1.5 * pair) / PAIR_STEP) + 2);
      earlyPairs.push(...pairProducts(chains, means, earlyPairs.length, upTo));
      return earlyPairs[pair] / draws;
    }
    this.allLags ??= transform(chains, means);
    return (this.allLags[2 * pair] + this.allLags[2 * pair + 1]) / draws;
  }
}
