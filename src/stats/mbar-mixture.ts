import { InputError } from "../core/input-error.js";
import { WasmKernel } from "../core/wasm.js";
import { wasmBase64 } from "../generated/mbar.js";

/** Samples taken at a time. Not a power of two, so that the states' rows fall in different cache sets. */
const BLOCK = 136;
const ROW_BYTES = 8 * BLOCK;
/** The kernel takes states in eights, and so may run this far past the last. */
const OVERRUN = 7;

interface MbarKernel {
  toLogTerms(row: number, rowBytes: number, offset: number, peaks: number): void;
  toTerms(row: number, rowBytes: number, peaks: number, totals: number): number;
  addProducts(
    row: number,
    rowBytes: number,
    rowCount: number,
    weights: number,
    spare: number,
    sums: number,
  ): void;
}

/** The samples of all the states, pooled. */
export interface Pool {
  potentials: Float64Array[];
  counts: Float64Array;
  multiplicities: Float64Array;
}

/** The pool seen as draws from a mixture of the states, at trial free energies f. */
export interface Mixture {
  freeEnergies: Float64Array;
  /** ln Σ_k N_k exp(f_k − u_k) at each sample. Each state's term, over this sum, is its share of the sample. */
  logDensities: Float64Array;
  /** How many samples each two states have in common: the product of their shares, summed over the samples. */
  shared: Float64Array[];
}

/** Returns the function that MBAR spends its time in. It passes over the pool once. */
export function mixtureOf({
  potentials,
  counts,
  multiplicities,
}: Pool): (freeEnergies: Float64Array) => Mixture {
  const states = counts.length;
  const sumsLength = states + OVERRUN;
  const kernel = new WasmKernel<MbarKernel>(wasmBase64);
  const { toLogTerms, toTerms, addProducts } = kernel.exports;
  const lengths = [BLOCK, BLOCK, BLOCK, BLOCK, BLOCK * (states + OVERRUN), states * sumsLength];
  const [peaks, totals, weights, spare, rows, sums] = lengths
    .map((length) => kernel.allocate(8 * length))
    .map((address, index) => new Float64Array(kernel.buffer, address, lengths[index]));
  const rowAt = (state: number): number => rows.byteOffset + state * ROW_BYTES;

  function addBlock(start: number, offsets: Float64Array, logDensities: Float64Array): void {
    const size = Math.min(BLOCK, logDensities.length - start);
    peaks.fill(-Infinity);
    totals.fill(0);
    weights.fill(0);
    if (size < BLOCK) rows.fill(0);
    for (let state = 0; state < states; state++) {
      rows.set(potentials[state].subarray(start, start + size), state * BLOCK);
      toLogTerms(rowAt(state), ROW_BYTES, offsets[state], peaks.byteOffset);
    }
    // Neighbouring samples matter to a few neighbouring states, and the rest can be skipped.
    const present: number[] = [];
    for (let state = 0; state < states; state++) {
      if (toTerms(rowAt(state), ROW_BYTES, peaks.byteOffset, totals.byteOffset)) present.push(state);
    }
    for (let column = 0; column < size; column++) {
      const multiplicity = multiplicities[start + column];
      logDensities[start + column] = peaks[column] + Math.log(totals[column]);
      if (multiplicity === 0) continue;
      if (totals[column] === 0) throw new InputError(`sample ${start + column} is impossible in every state`);
      weights[column] = multiplicity / (totals[column] * totals[column]);
    }
    for (const state of present) {
      const rowCount = present[present.length - 1] - state + 1;
      const diagonal = sums.byteOffset + 8 * (state * sumsLength + state);
      addProducts(rowAt(state), ROW_BYTES, rowCount, weights.byteOffset, spare.byteOffset, diagonal);
    }
  }

  return (freeEnergies) => {
    const offsets = freeEnergies.map((freeEnergy, state) => freeEnergy + Math.log(counts[state]));
    const logDensities = new Float64Array(multiplicities.length);
    sums.fill(0);
    for (let start = 0; start < logDensities.length; start += BLOCK) addBlock(start, offsets, logDensities);
    const shared = Array.from(counts, (_, state) =>
      counts.map((_, other) => sums[Math.min(state, other) * sumsLength + Math.max(state, other)]),
    );
    return { freeEnergies, logDensities, shared };
  };
}
