import { beg, ising, potts, sample } from "equienergy";
import { expect, test } from "vitest";
import { gaussian, randomGraph } from "../support/spins.js";

const graph = (weight) => randomGraph({ vertices: 60, edges: 150, weight });

test.each([
  ["direct", potts({ q: 3, n: 30 }), 2.9],
  ["metropolis", ising({ lattice: [16, 16] }), 0.2],
  ["metropolis", ising({ graph: graph(() => 1) }), 0.05],
  ["swendsen-wang", ising({ lattice: [64, 64] }), 0.44],
  ["multicanonical", potts({ q: 20, lattice: [12, 12] }), 1.7],
  ["umbrella", Object.create(beg({ n: 200, k: 1.03 }), { direct: {} }), 2.6],
  ["parallel-tempering", ising({ graph: graph(gaussian) }), 0.5],
])("auto picks %s (%#)", async (sampler, model, beta) => {
  const { choice } = await sample(model, { beta, sweeps: 512, chains: 2, seed: 1, threads: 1 });
  expect(choice.sampler).toBe(sampler);
});

test("an easy model's pilot is short, however long the run may be", async () => {
  const model = ising({ lattice: [16, 16] });
  const { verdict, updates, sweeps, settings } = await sample(model, { beta: 0.2, seed: 1, threads: 1 });
  expect(verdict.status).toBe("mixed");
  expect(updates).toBeLessThan(3 * sweeps * settings.chains * model.sites);
});
