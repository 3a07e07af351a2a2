import { Random, seededWords } from "../../dist/core/random.js";
import { walkersFor } from "../../dist/core/walkers.js";
import { weightedLaw } from "./exact-chains.js";

export const randomOf = (seed) => new Random(seededWords(seed));

/** A graph with distinct random edges. `weight` and `field` draw their values. */
export function randomGraph({ vertices, edges, weight = () => 1, field, seed = 1 }) {
  const random = randomOf(seed);
  const keys = new Set();
  while (keys.size < edges) {
    const [first, second] = [random.below(vertices), random.below(vertices)];
    if (first < second) keys.add(first * vertices + second);
  }
  const sorted = Float64Array.from(keys).sort();
  return {
    vertices,
    from: Int32Array.from(sorted, (key) => Math.floor(key / vertices)),
    to: Int32Array.from(sorted, (key) => key % vertices),
    weights: sorted.map(() => weight(random)),
    fields: field && Float64Array.from({ length: vertices }, () => field(random)),
  };
}

export const plusOrMinusOne = (random) => 2 * random.below(2) - 1;

export function gaussian(random) {
  return Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
}

export function allStates(model) {
  const states = [];
  model.classes.forEach((state) => {
    states.push(state.slice());
  });
  return states;
}

export function lawUnder(model, logWeightOfEnergy) {
  return weightedLaw(allStates(model), (state) => logWeightOfEnergy(model.energy(state)));
}

/** Walkers that are loaded, with the weights dealt to them in turn. */
export function loadedWalkers(model, request, states) {
  const walkers = walkersFor(model, { capacity: states.length, ...request });
  reload(walkers, states, request.weights.length);
  return walkers;
}

export function reload(walkers, states, weightCount) {
  walkers.load(states);
  for (const walker of states.keys()) walkers.assign(walker, walker % weightCount);
}
