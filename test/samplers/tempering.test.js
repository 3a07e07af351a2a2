import { exact, potts, sample } from "equienergy";
import { describe, expect, test } from "vitest";
import { localStep } from "../../dist/core/local-step.js";
import { DampenedPath } from "../../dist/samplers/tempering/dampening.js";
import { acceptsJump } from "../../dist/samplers/tempering/equi-energy.js";
import { evenOddSwaps, randomSwaps, ringSwaps } from "../../dist/samplers/tempering/exchanges.js";
import { Rungs, ringOf } from "../../dist/samplers/tempering/rungs.js";
import { RungDraw } from "../../dist/samplers/tempering/simulated.js";
import { expectCalibrated } from "../support/coverage.js";
import { afterStages, expectAgreement, totalVariation, weightedLaw } from "../support/exact-chains.js";
import { lawOfCounts } from "../support/potts.js";

const always = (step) => ({ probability: 1, step });
const drift = (law, ...steps) => totalVariation(afterStages(law, steps.map(always)), law);

describe("three sites at three temperatures", () => {
  const [q, n] = [3, 3];
  const model = potts({ q, n });
  const betas = [0, 1.3, 3.1];
  const rungs = new Rungs(betas, [-Infinity, -0.9]);
  const edges = [-0.7];
  const laws = betas.map((_, rung) => [
    ...lawOfCounts(q, n, (energy) => rungs.logWeight(rung, energy)).values(),
  ]);
  const onRung = (state, rung) => state.subarray(q * rung, q * (rung + 1));

  const triples = laws[0].flatMap((hot) =>
    laws[1].flatMap((warm) => laws[2].map((cold) => [hot, warm, cold])),
  );
  const product = weightedLaw(
    triples.map((triple) => Int32Array.from(triple.flatMap(({ state }) => [...state]))),
    (_, index) => triples[index].reduce((sum, { probability }) => sum + Math.log(probability), 0),
  );
  const localMoves = rungs.weights().map((weight, rung) => {
    const step = localStep(model, "metropolis", weight);
    return (state, chance) => step(onRung(state, rung), chance);
  });
  const exchanging = (exchange, turn) => (state, chance) => {
    const replicas = betas.map((_, rung) => onRung(state, rung).slice());
    const energies = Float64Array.from(replicas, (counts) => model.energy(counts));
    const standing = { replicaOn: Int32Array.of(0, 1, 2), energies, tried: [0, 0], taken: [0, 0] };
    exchange(standing, turn, chance);
    for (const [rung, replica] of standing.replicaOn.entries()) onRung(state, rung).set(replicas[replica]);
  };

  test.each([
    ["even and odd swaps", evenOddSwaps(rungs)],
    ["random swaps", randomSwaps(rungs, 2)],
    ["swaps within rings", ringSwaps(rungs, edges)],
  ])("%s keep every rung's law", (_name, exchange) => {
    expect(drift(product, exchanging(exchange, 0), ...localMoves, exchanging(exchange, 1))).toBeLessThan(
      1e-13,
    );
  });

  test("swaps judged on another ladder do not", () => {
    expect(drift(product, exchanging(evenOddSwaps(new Rungs(betas)), 1))).toBeGreaterThan(1e-3);
  });

  test.each([1, 2])("a jump at level %i keeps its law, once the archive has the hotter level's", (level) => {
    const jump = (state, chance) => {
      const ring = ringOf(edges, model.energy(state));
      const weights = laws[level - 1].map((kept) =>
        ringOf(edges, model.energy(kept.state)) === ring ? kept.probability : 0,
      );
      const drawn =
        laws[level - 1][chance.fromUrn({ weights, total: weights.reduce((sum, weight) => sum + weight) })]
          .state;
      if (acceptsJump(rungs, level, model.energy(state), model.energy(drawn), chance)) state.set(drawn);
    };
    expect(
      drift(
        lawOfCounts(q, n, (energy) => rungs.logWeight(level, energy)),
        jump,
      ),
    ).toBeLessThan(1e-13);
  });

  test.each([false, true])(
    "simulated tempering keeps its law under any rung weights (dampening: %s)",
    (dampened) => {
      const plain = new Rungs(betas);
      const guesses = [0.3, -1, 2];
      const path = new DampenedPath(model, betas[2]);
      const steps = plain
        .weights()
        .map((weight) => (dampened ? path.step(weight) : localStep(model, "metropolis", weight)));
      const extended = laws[0].flatMap(({ state, probability }) =>
        betas.map((_, rung) => ({ state, probability, rung })),
      );
      const law = weightedLaw(
        extended.map(({ state, rung }) => Int32Array.of(...state, rung)),
        (_, index) => {
          const { state, probability, rung } = extended[index];
          const entropy = Math.log(probability * q ** n) * (dampened ? betas[rung] / betas[2] : 1);
          return entropy - betas[rung] * model.energy(state) - guesses[rung];
        },
      );
      const rungDraw = new RungDraw(plain, guesses);
      const move = (state, chance) => steps[state[q]](onRung(state, 0), chance);
      const climb = (state, chance) => {
        state[q] = rungDraw.draw((dampened ? path : model).energy(onRung(state, 0)), chance);
      };
      expect(drift(law, move, climb)).toBeLessThan(1e-13);
    },
  );
});

describe("on mean-field Potts", () => {
  const model = potts({ q: 3, n: 20 });
  const truth = exact(model, { beta: 3 });

  test.each([
    { sampler: "parallel-tempering" },
    { sampler: "parallel-tempering", swaps: "random", rungs: 5, move: "glauber" },
    { sampler: "parallel-tempering", betas: [0, 1, 2, 2.5], move: "swendsen-wang" },
    { sampler: "equi-energy-swap" },
    { sampler: "equi-energy" },
    { sampler: "equi-energy", betas: [0, 2], floors: [-4, -5], rings: [-6, -4], jumpProbability: 0.3 },
    { sampler: "simulated-tempering" },
    { sampler: "simulated-tempering", rungWeights: "exact" },
    { sampler: "simulated-tempering", dampening: true, rungs: 4 },
  ])("%j finds the means and log Z", async (options) => {
    const { verdict, estimates, logZ } = await sample(model, {
      beta: 3,
      sweeps: 4000,
      seed: 1,
      threads: 1,
      ...options,
    });
    expect(verdict.status, verdict.reason).toBe("mixed");
    expectAgreement(estimates.largestShare, truth.meanLargestShare);
    expectAgreement({ mean: logZ.value, mcse: logZ.error }, truth.logZ);
  });

  test.each(["parallel-tempering", "simulated-tempering", "equi-energy-swap", "equi-energy"])(
    "%s has honest error bars",
    (sampler) => {
      const small = potts({ q: 3, n: 6 });
      const { meanEnergy, logZ } = exact(small, { beta: 2 });
      return expectCalibrated(
        small,
        { sampler, beta: 2, sweeps: 1200, chains: 8, rungs: 3 },
        { energy: meanEnergy, logZ },
        { "simulated-tempering": 200, "equi-energy-swap": 30 }[sampler] ?? 12,
      );
    },
  );

  test("a run reweights to any beta that it covers, and says when it does not", async () => {
    const options = { beta: 3, sweeps: 4000, seed: 2, reweight: [0.5, 2.8, 30] };
    const ladder = await sample(model, { ...options, sampler: "parallel-tempering" });
    for (const { beta, estimates } of ladder.reweighted.slice(0, 2))
      expectAgreement(estimates.energy, exact(model, { beta }).meanEnergy);
    const large = potts({ q: 3, n: 500 });
    const single = await sample(large, { ...options, beta: 3.5, sampler: "direct", reweight: [3.52, 1] });
    expectAgreement(single.reweighted[0].estimates.energy, exact(large, { beta: 3.52 }).meanEnergy);
    expect(single.reweighted[1]).toEqual({ beta: 1, covered: false, estimates: {} });
  });

  test("the density of states counts the colourings", async () => {
    const { densityOfStates } = await sample(potts({ q: 3, n: 4 }), {
      beta: 3,
      sampler: "parallel-tempering",
      sweeps: 4000,
      seed: 3,
    });
    expect([...densityOfStates.energies]).toEqual([-2, -1.25, -1, -0.75]);
    [3, 24, 18, 36].forEach((count, level) => {
      expect(Math.abs(densityOfStates.logCounts[level] - Math.log(count))).toBeLessThan(
        4 / Math.sqrt((8 * 1000 * count) / 81),
      );
    });
  });

  test.each(["parallel-tempering", "simulated-tempering", "equi-energy"])(
    "%s is not called mixed across a first-order transition",
    async (sampler) => {
      const options = { sampler, beta: 5.1, sweeps: 1000, seed: 1, exactCheck: false, start: "disordered" };
      expect((await sample(potts({ q: 10, n: 300 }), options)).verdict.status).not.toBe("mixed");
    },
  );

  test("a ladder that nothing climbs is called trapped", async () => {
    const options = { sampler: "parallel-tempering", beta: 4, betas: [0], sweeps: 600, seed: 1 };
    const { verdict } = await sample(potts({ q: 3, n: 300 }), options);
    expect(verdict).toEqual({
      status: "trapped",
      reason: expect.stringMatching(/nothing crossed the ladder/),
    });
  });
});
