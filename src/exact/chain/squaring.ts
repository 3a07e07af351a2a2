import { WasmKernel } from "../../core/wasm.js";
import { wasmBase64 } from "../../generated/stochastic-product.js";
import { type CurvePoint, MIXED_DISTANCE, type MixingTime, totalVariation } from "./distance.js";
import type { SparseChain } from "./sparse-chain.js";

/** Powers held at once, and so the binary digits found of the mixing time. */
const KEPT_POWERS = 42;

interface ProductKernel {
  multiply(first: number, rows: number, second: number, result: number, side: number, scratch: number): void;
}

/** Dense powers P^(2^k), padded with zeros to whole tiles. Matrices are passed by address. */
class Powers {
  private readonly kernel = new WasmKernel<ProductKernel>(wasmBase64);
  private readonly side: number;
  private readonly scratch: number;
  private readonly ring: number[] = [];

  constructor(chain: SparseChain, holding: Float64Array) {
    const { size, rowStart, columns, rates } = chain;
    this.side = 4 * Math.ceil(size / 4);
    this.scratch = this.kernel.allocate(16 * this.side ** 2);
    const matrix = this.power(0);
    for (let state = 0; state < size; state++) {
      const row = this.row(matrix, state);
      row[state] = holding[state];
      for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++)
        row[columns[entry]] = rates[entry];
    }
  }

  allocate(): number {
    return this.kernel.allocate(8 * this.side ** 2);
  }

  power(doublings: number): number {
    this.ring[doublings % KEPT_POWERS] ??= this.allocate();
    return this.ring[doublings % KEPT_POWERS];
  }

  row(matrix: number, index: number): Float64Array {
    return new Float64Array(this.kernel.buffer, matrix + 8 * index * this.side, this.side);
  }

  multiply(first: number, rows: number, second: number, result: number): void {
    this.kernel.exports.multiply(first, rows, second, result, this.side, this.scratch);
  }
}

/**
 * Squares the matrix until it has mixed from every one of `starts`, then finds the first such step digit by
 * digit. Undefined if that takes more than 2^mostDoublings steps.
 */
export function mixBySquaring(
  chain: SparseChain,
  holding: Float64Array,
  law: Float64Array,
  starts: Float64Array[],
  mostDoublings: number,
): MixingTime | undefined {
  const powers = new Powers(chain, holding);
  let [current, trial] = [powers.allocate(), powers.allocate()];
  for (const [index, start] of starts.entries()) powers.row(current, index).set(start);
  const worstDistance = (laws: number): number =>
    Math.max(...starts.map((_, index) => totalVariation(law, powers.row(laws, index))));
  const curve: CurvePoint[] = [{ step: 0, distance: worstDistance(current) }];
  if (curve[0].distance <= MIXED_DISTANCE) return { mixingSteps: 0, curve };

  let mixed: CurvePoint | undefined;
  const tryAdvancing = (doublings: number): void => {
    powers.multiply(current, starts.length, powers.power(doublings), trial);
    const point = { step: curve[curve.length - 1].step + 2 ** doublings, distance: worstDistance(trial) };
    if (point.distance <= MIXED_DISTANCE) {
      mixed = point;
      return;
    }
    curve.push(point);
    [current, trial] = [trial, current];
  };

  let top = 0;
  for (tryAdvancing(0); !mixed; tryAdvancing(++top)) {
    if (top >= mostDoublings) return undefined;
    powers.multiply(powers.power(top), chain.size, powers.power(top), powers.power(top + 1));
  }
  for (let doublings = top - 1; doublings > Math.max(top - KEPT_POWERS, -1); doublings--)
    tryAdvancing(doublings);
  return { mixingSteps: mixed.step, curve: [...curve, mixed] };
}
