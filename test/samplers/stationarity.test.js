import { potts } from "equienergy";
import { describe, expect, test } from "vitest";
import { Random, seededWords } from "../../dist/core/random.js";
import { samplerNamed } from "../../dist/samplers/registry.js";
import reference from "../fixtures/mean-field-potts.json";
import { afterStages, chiSquareScore, lawOf, pointLaw, totalVariation } from "../support/exact-chains.js";
import { allColourings, countsOf, lawOfCounts, pairEnergy } from "../support/potts.js";

const BETA = 2.9;
const CHAINS = [
  ["metropolis", {}],
  ["glauber", {}],
  ["multicanonical", {}],
  ["direct", {}],
  ["ebbers-lowe", {}],
  ["ebbers-lowe", { levels: 2 }],
  ["ebbers-lowe", { levels: 2, memory: "distinct" }],
];

function drift(q, n, { stages, logWeight }) {
  const law = lawOfCounts(q, n, logWeight);
  return totalVariation(afterStages(law, stages), law);
}

describe.each([
  [2, 7],
  [3, 7],
  [4, 5],
])("q = %i, N = %i", (q, n) => {
  const model = potts({ q, n });

  test.each(CHAINS)("%s %j keeps its law exactly", (name, options) => {
    expect(drift(q, n, samplerNamed(name).frozenChain(model, BETA, options))).toBeLessThan(1e-13);
  });

  test.each(CHAINS)("a simulated step of %s %j follows its matrix row", (name, options) => {
    const { stages } = samplerNamed(name).frozenChain(model, BETA, options);
    const random = new Random(seededWords(11));
    const start = model.start("disordered", random);
    const ends = Array.from({ length: 8000 }, () => {
      const state = start.slice();
      for (const { probability, step } of stages) if (random.uniform() < probability) step(state, random);
      return state;
    });
    expect(chiSquareScore(ends, afterStages(pointLaw(start), stages))).toBeLessThan(4);
  });
});

test("the paper's literal wording does not keep the law", () => {
  const { q, n, beta, levels, memory } = reference.equiEnergy.find((row) => row.stationaryBias);
  const chain = samplerNamed("ebbers-lowe").frozenChain(potts({ q, n: n - 5 }), beta, {
    levels: levels / 6,
    memory,
  });
  expect(drift(q, n - 5, chain)).toBeGreaterThan(1e-3);
});

test("a rule that accepts a little too readily does not keep the law", () => {
  const chain = samplerNamed("metropolis").frozenChain(potts({ q: 3, n: 7 }), 0.99 * BETA, {});
  expect(drift(3, 7, { ...chain, logWeight: (energy) => -BETA * energy })).toBeGreaterThan(1e-5);
});

test.each(["metropolis", "glauber"])("%s on whole colourings lumps onto the chain of counts", (name) => {
  const [q, n] = [3, 5];
  const recoloured = (colouring, site, alternative) =>
    colouring.with(site, (colouring[site] + 1 + alternative) % q);
  const whole = {
    sites: n,
    energy: pairEnergy,
    move: {
      alternatives: q - 1,
      energyChange: (colouring, ...move) =>
        pairEnergy(recoloured(colouring, ...move)) - pairEnergy(colouring),
      apply: (colouring, ...move) => colouring.set(recoloured(colouring, ...move)),
    },
  };
  const [full, lumped] = [whole, potts({ q, n })].map(
    (model) => samplerNamed(name).frozenChain(model, BETA, {}).stages,
  );
  for (const colouring of allColourings(q, n)) {
    const row = [...afterStages(pointLaw(colouring), full).values()];
    const projected = lawOf(
      row.map(({ state, probability }) => ({ state: countsOf(state, q), probability })),
    );
    expect(totalVariation(projected, afterStages(pointLaw(countsOf(colouring, q)), lumped))).toBeLessThan(
      1e-14,
    );
  }
});
