import { sumRowPairs } from "./halving.js";
import { studentWidening } from "./student.js";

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
  return parts[0].map((_, column) => parts.reduce((sum, part) => sum + part[column], 0));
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
  const value = statistic(totals);
  if (parts.length < 2) return { value, error: Number.NaN };
  const without = parts.map((part) => statistic(totals.map((total, column) => total - part[column])) - value);
  const drift = without.reduce((sum, shift) => sum + shift) / parts.length;
  const squares = without.reduce((sum, shift) => sum + (shift - drift) ** 2, 0);
  return { value, error: Math.sqrt(squares * (1 - 1 / parts.length)) * studentWidening(parts.length - 1) };
}
