import { ising } from "equienergy";
import { expect, test } from "vitest";
import { ProposalTally } from "../../dist/core/proposal-tally.js";
import { Random, seededWords } from "../../dist/core/random.js";
import { BiasedMove } from "../../dist/samplers/umbrella/biased-move.js";
import { Potentials } from "../../dist/samplers/umbrella/windows.js";
import { wangLandau } from "../../dist/samplers/wang-landau/index.js";
import { Learner, surveyWindow, windowWithin } from "../../dist/samplers/wang-landau/window.js";
import { afterStages, totalVariation, weightedLaw } from "../support/exact-chains.js";

const model = ising({ lattice: [3], boundary: "open", field: 0.3 });
const states = [];
model.classes.forEach((state) => {
  states.push(state.slice());
});

function drift(stages, logWeightOf) {
  const law = weightedLaw(states, logWeightOf);
  return totalVariation(law, afterStages(law, stages));
}

test("wang-landau's frozen chain keeps its law", () => {
  const { stages, logWeight } = wangLandau.frozenChain(model, 1, {});
  expect(drift(stages, (state) => logWeight(model.energy(state)))).toBeLessThan(1e-14);
  expect(drift(stages, (state) => -model.energy(state))).toBeGreaterThan(0.01);
});

test("umbrella's frozen move keeps the law that its draws are reweighted from, whatever the free energies", () => {
  const potentials = new Potentials("magnetisation", { centres: [-0.8, 0, 0.5], stiffness: 6 });
  const potential = potentials.mixture(Float64Array.of(2, -1, 0.3));
  const move = new BiasedMove(model, 0.7, potentials.bins);
  const stages = [
    { probability: 1, step: (state, chance) => move.take(state, move.binOf(state), potential, chance) },
  ];
  expect(drift(stages, (state) => -0.7 * model.energy(state) - potential[move.binOf(state)])).toBeLessThan(
    1e-14,
  );
  expect(drift(stages, (state) => -0.7 * model.energy(state))).toBeGreaterThan(0.01);
});

test("a window's own table converges to ln g under the 1/t schedule", () => {
  const ring = ising({ lattice: [8] });
  const bands = ring.bands();
  const window = windowWithin(surveyWindow(bands), [0, bands.count - 1]);
  const random = new Random(seededWords(1));
  const state = ring.start("ordered", random);
  const learner = new Learner(ring, bands);
  const { counts } = new ProposalTally(bands);
  for (let sweep = 0; sweep < 1e5; sweep++) learner.sweep(state, window, counts, random);
  expect(window).toMatchObject({ schedule: "1/t", step: 5 / 8e5 });
  // Any even number of the eight bonds may be broken.
  for (const [band, ways] of [1, 28, 70, 28, 1].entries()) {
    expect(Math.abs(window.logDensity[band] - window.logDensity[2] - Math.log(ways / 70))).toBeLessThan(0.08);
  }
});
