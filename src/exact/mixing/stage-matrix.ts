import type { Stage } from "../../core/sampler.js";
import { ChainBuilder, type SparseChain } from "../chain/index.js";
import { ScriptedChance } from "../scripted-chance.js";
import { RowSum } from "./row-sum.js";
import type { StateSpace } from "./state-space.js";

const LEAST_RATE = 1e-300;

/** A chain with its diagonal, summed from the ways to stay put rather than left over from the ways to leave. */
export interface StageMatrix extends SparseChain {
  readonly holding: Float64Array;
  /** Whether some outcome was too unlikely to be held to full precision. */
  readonly hasUnderflow: boolean;
}

/** `fillRow` adds a state's terms to the row, and returns its killing rate. */
function assemble(
  size: number,
  fillRow: (state: number, row: RowSum) => number,
): Omit<StageMatrix, "hasUnderflow"> {
  const builder = new ChainBuilder(size, 6 * size);
  const holding = new Float64Array(size);
  const row = new RowSum(size);
  let state = 0;
  const take = (column: number, rate: number): void => {
    if (column === state) holding[state] = rate;
    else builder.add(column, rate);
  };
  for (; state < size; state++) {
    const killing = fillRow(state, row);
    if (killing > 0) builder.kill(killing);
    row.drain(take);
    builder.endRow();
  }
  return { ...builder.build(), holding };
}

/** Runs the stage's own step from every state, with every possible set of random answers. */
function stageMatrix<State>(space: StateSpace<State>, { probability, step }: Stage<State>): StageMatrix {
  const chance = new ScriptedChance();
  let hasUnderflow = false;
  const matrix = assemble(space.size, (from, row) => {
    let killing = 0;
    row.add(from, 1 - probability);
    do {
      const state = space.load(from);
      step(state, chance);
      const rate = probability * chance.probability;
      hasUnderflow ||= rate < LEAST_RATE;
      const place = space.locate(state);
      if (place !== 0) row.add(Math.abs(place) - 1, Math.sign(place) * rate);
      // What the row lacks of one: the rate itself where functions vanish, and twice that where they change sign.
      killing += (1 - Math.sign(place)) * rate;
    } while (chance.rewind());
    return killing;
  });
  return { ...matrix, hasUnderflow };
}

/** One stage and then another. */
function product(first: StageMatrix, second: StageMatrix): StageMatrix {
  const { rowStart, columns, rates, holding, killing } = second;
  const passThrough = (via: number, share: number, row: RowSum): number => {
    row.add(via, share * holding[via]);
    for (let entry = rowStart[via], end = rowStart[via + 1]; entry < end; entry++) {
      row.add(columns[entry], share * rates[entry]);
    }
    return killing ? share * killing[via] : 0;
  };
  const matrix = assemble(first.size, (from, row) => {
    let killed = (first.killing?.[from] ?? 0) + passThrough(from, first.holding[from], row);
    for (let entry = first.rowStart[from]; entry < first.rowStart[from + 1]; entry++) {
      killed += passThrough(first.columns[entry], first.rates[entry], row);
    }
    return killed;
  });
  return { ...matrix, hasUnderflow: first.hasUnderflow || second.hasUnderflow };
}

/** The matrix of stages taken in order. */
export function chainMatrix<State>(space: StateSpace<State>, stages: Stage<State>[]): StageMatrix {
  const matrices = new Map([...new Set(stages)].map((stage) => [stage, stageMatrix(space, stage)]));
  return stages.map((stage) => matrices.get(stage) as StageMatrix).reduce(product);
}
