import { sample, target } from "equienergy";
import equal, { unequal } from "../../examples/kou-mixture.js";
import { runPeer } from "../peers.js";
import { medianOfThree } from "../timing.js";

const SEEDS = 20;
const MIXTURES = [
  ["equal", equal, [4.478, 4.905]],
  ["unequal", unequal, [4.68761, 5.03024]],
];

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The mean squared error of the two coordinates' means, and the evaluations that a run spends. */
async function errorOverSeeds(definition, truth, options) {
  const runs = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    runs.push(await sample(target(definition), { start: "initial", threads: 1, seed, ...options }));
  }
  const squares = runs.flatMap(({ estimates }) =>
    truth.map((value, axis) => (estimates[`x${axis}`].mean - value) ** 2),
  );
  return { error: mean(squares), evaluations: mean(runs.map(({ updates }) => updates)) };
}

export default async function* measure() {
  const trivial = target({ dimension: 2, logDensity: (x) => -0.5 * (x[0] * x[0] + x[1] * x[1]) });
  for (const sampler of ["metropolis", "parallel-tempering", "auto"]) {
    const value = await medianOfThree(async () => {
      const { updates, seconds } = await sample(trivial, { sampler, time: 1.5, threads: 1 });
      return updates / seconds;
    });
    yield { name: `W4 trivial density, \`${sampler}\`, with tuning`, value, unit: "evaluations/s" };
  }

  const peers = ["numba", "ptemcee", "r_mcmc", "emcee"]
    .flatMap((script) => runPeer(`bench_${script}.py`, "w4") ?? [])
    .map(({ peer, sanity }) => ({ peer, value: mean(sanity.mse) }));
  const { error } = await errorOverSeeds(equal, MIXTURES[0][2], { time: 2 });
  yield { name: "W4 Kou's mixture, `auto`, 2 s, 20 seeds", value: error, unit: "squared error", peers };

  for (const [name, definition, truth] of MIXTURES) {
    const costs = [];
    for (const sampler of ["equi-energy", "parallel-tempering"]) {
      const { error, evaluations } = await errorOverSeeds(definition, truth, { sampler, sweeps: 2e4 });
      costs.push(error * evaluations);
    }
    yield {
      name: `W4 ${name} mixture, \`equi-energy\``,
      value: costs[0],
      unit: "squared error × evaluations",
      peers: [{ peer: "our `parallel-tempering`", value: costs[1] }],
    };
  }
}
