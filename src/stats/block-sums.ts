import { sumRowPairs } from "./halving.js";
import { jackknifeError } from "./jackknife.js";

const MOST_BLOCKS = 16;

/** Running sums of several terms, kept in a few long blocks so that any function of them gets an error. */
export interface BlockSums {
  width: number;
  sums: Float64Array;
  blockLength: number;
  steps: number;
  /** The blocks begun so far. */
  begun: number;
}

export function emptyBlockSums(width: number): BlockSums {
  return { width, sums: new Float64Array(MOST_BLOCKS * width), blockLength: 1, steps: 0, begun: 0 };
}

function halve(blocks: BlockSums): void {
  sumRowPairs(blocks.sums, blocks.width);
  blocks.blockLength *= 2;
  blocks.begun /= 2;
}

/** Counts a step, and returns where in `sums` its terms are to be added. */
export function nextStep(blocks: BlockSums): number {
  if (blocks.steps++ === blocks.begun * blocks.blockLength) {
    if (blocks.begun === MOST_BLOCKS) halve(blocks);
    blocks.begun++;
  }
  return (blocks.begun - 1) * blocks.width;
}

export function totalOf(parts: Float64Array[]): Float64Array {
  const total = new Float64Array(parts[0].length);
  for (const part of parts)
    for (let column = 0; column < total.length; column++) total[column] += part[column];
  return total;
}

/** A chain's blocks. The last, which may be short, is joined to the one before. */
export function blocksOf({ sums, width, begun }: BlockSums): Float64Array[] {
  const count = Math.max(begun, 1);
  const blocks = Array.from({ length: count }, (_, block) =>
    sums.subarray(block * width, (block + 1) * width),
  );
  return [...blocks.slice(0, -2), totalOf(blocks.slice(-2))];
}

/** A function of sums, with its jackknife error over independent parts of them. */
export function jackknife(
  parts: Float64Array[],
  statistic: (totals: Float64Array) => number,
): { value: number; error: number } {
  const totals = totalOf(parts);
  const without = parts.map((part) => statistic(totals.map((total, column) => total - part[column])));
  return { value: statistic(totals), error: jackknifeError(without) };
}
