import { expect } from "vitest";
import { ScriptedChance } from "../../dist/exact/scripted-chance.js";

/** A law over states: a map from a state's key to { state, probability }. */
export function lawOf(entries) {
  const law = new Map();
  for (const { state, probability } of entries) {
    const key = state.join();
    law.set(key, { state, probability: probability + (law.get(key)?.probability ?? 0) });
  }
  return law;
}

/** The law after one stage, found by answering the step's questions in every possible way. */
export function afterStage(law, { probability: acting, step }) {
  const outcomes = [];
  const chance = new ScriptedChance();
  for (const { state, probability } of law.values()) {
    if (acting < 1) outcomes.push({ state, probability: probability * (1 - acting) });
    do {
      const moved = state.slice();
      step(moved, chance);
      outcomes.push({ state: moved, probability: probability * acting * chance.probability });
    } while (chance.rewind());
  }
  return lawOf(outcomes);
}

export function afterStages(law, stages) {
  return stages.reduce(afterStage, law);
}

export function pointLaw(state) {
  return lawOf([{ state, probability: 1 }]);
}

/** The normalised law that gives each listed state a weight; a state listed twice counts twice. */
export function weightedLaw(states, logWeightOf) {
  const logWeights = states.map(logWeightOf);
  const top = Math.max(...logWeights);
  const total = logWeights.reduce((sum, logWeight) => sum + Math.exp(logWeight - top), 0);
  return lawOf(
    states.map((state, index) => ({ state, probability: Math.exp(logWeights[index] - top) / total })),
  );
}

export function totalVariation(first, second) {
  const keys = new Set([...first.keys(), ...second.keys()]);
  const mass = (law, key) => law.get(key)?.probability ?? 0;
  return [...keys].reduce((sum, key) => sum + Math.abs(mass(first, key) - mass(second, key)), 0) / 2;
}

/** How many standard deviations Pearson's χ² lies above its mean, for states drawn independently from a law. */
export function chiSquareScore(states, law) {
  const observed = lawOf(states.map((state) => ({ state, probability: 1 })));
  if ([...observed.keys()].some((key) => !law.has(key))) return Infinity;
  const cells = [];
  const rare = { expected: 0, seen: 0 };
  for (const [key, { probability }] of law) {
    const cell = probability * states.length < 10 ? rare : { expected: 0, seen: 0 };
    cell.expected += probability * states.length;
    cell.seen += observed.get(key)?.probability ?? 0;
    if (cell !== rare) cells.push(cell);
  }
  if (rare.expected > 0) cells.push({ ...rare, expected: Math.max(rare.expected, 1) });
  const chiSquare = cells.reduce((sum, { expected, seen }) => sum + (seen - expected) ** 2 / expected, 0);
  // Wilson and Hilferty: the cube root is close to normal.
  const spread = 2 / (9 * (cells.length - 1));
  return (Math.cbrt(chiSquare / (cells.length - 1)) - 1 + spread) / Math.sqrt(spread);
}

export function expectAgreement({ mean, mcse }, truth) {
  expect(Math.abs(mean - truth)).toBeLessThanOrEqual(4 * mcse + 1e-9 * Math.abs(truth));
}
