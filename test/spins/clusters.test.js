import { describe, expect, test } from "vitest";
import { logFactorials } from "../../dist/core/log-space.js";
import { exact, ising, potts, sample } from "../../dist/index.js";
import { swendsenWang, wolff } from "../../dist/samplers/local.js";
import { afterStages, expectAgreement, totalVariation, weightedLaw } from "../support/exact-chains.js";
import { lawUnder } from "../support/spins.js";

const triangle = {
  vertices: 3,
  from: [0, 1, 2],
  to: [1, 2, 0],
  weights: [0.4, 1, 2.2],
  fields: [0.7, -1.1, 0],
};

function countsWith(colours, sites) {
  if (colours === 1) return [[sites]];
  const firsts = Array.from({ length: sites + 1 }, (_, first) => first);
  return firsts.flatMap((first) =>
    countsWith(colours - 1, sites - first).map((rest) => Int32Array.of(first, ...rest)),
  );
}

function lawAt(model, beta) {
  if (!model.move.groupSizes) return lawUnder(model, (energy) => -beta * energy);
  const logFactorial = logFactorials(model.sites);
  return weightedLaw(countsWith(model.move.alternatives + 1, model.sites), (counts) =>
    counts.reduce((logWeight, count) => logWeight - logFactorial[count], -beta * model.energy(counts)),
  );
}

describe.each([swendsenWang, wolff])("$name", (sampler) => {
  test.each([
    ising({ lattice: [2, 2] }),
    ising({ graph: triangle }),
    potts({ q: 3, graph: triangle }),
    potts({ q: 3, n: 5 }),
    ising({ n: 6 }),
  ])("keeps the law of $description exactly, and no other", (model) => {
    const drift = (beta, lawBeta) => {
      const law = lawAt(model, lawBeta);
      return totalVariation(law, afterStages(law, sampler.frozenChain(model, beta, {}).stages));
    };
    for (const beta of [0, 0.6, 50]) expect(drift(beta, beta)).toBeLessThan(1e-12);
    expect(drift(0.6, 0.5)).toBeGreaterThan(1e-3);
  });

  test.each([
    [potts({ q: 3, n: 60 }), 2.7],
    [ising({ n: 100 }), 1],
    [ising({ lattice: [4, 3] }), 0.3],
    [potts({ q: 3, lattice: [3, 3], boundary: "open", field: 0.2 }), 1],
  ])("measures without bias (%#)", async (model, beta) => {
    const { estimates } = await sample(model, {
      beta,
      sampler,
      chains: 4,
      sweeps: 2500,
      seed: 1,
      threads: 1,
    });
    expectAgreement(estimates.energy, exact(model, { beta }).meanEnergy);
  });

  test("refuses a model that is no ferromagnet", async () => {
    await expect(sample(ising({ lattice: [4, 4], coupling: -1 }), { beta: 1, sampler })).rejects.toThrow(
      /ferromagnet/,
    );
  });
});
