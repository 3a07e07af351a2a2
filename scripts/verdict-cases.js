// The cases of the verdict study: models that are hard in different ways, each with its exact answers.
import { beg, ising, knapsack, maxcut, potts, qubo, rem, target } from "equienergy";
import { normal } from "../dist/core/normal.js";
import { Random, seededWords } from "../dist/core/random.js";
import { banana, box, funnel, heavyTails, logNormal, normalMixture } from "../test/support/targets.js";

/** Ladders and windows on hundreds of sites would take most of the study's time. */
const ON_LARGE_MODELS = ["auto", "metropolis", "swendsen-wang", "multicanonical"];

const range = (length) => Array.from({ length }, (_, index) => index);

/** The graph of the pairs to which `weightOf` gives a weight. */
function graphOf(vertices, weightOf) {
  const edges = range(vertices)
    .flatMap((second) => range(second).map((first) => [first, second, weightOf(first, second)]))
    .filter(([, , weight]) => weight);
  const [from, to, weights] = range(3).map((column) => edges.map((edge) => edge[column]));
  return { vertices, from, to, weights };
}

function solved(name, model, betas, samplers) {
  return betas.map((beta) => ({ name, model, beta, samplers, law: model.exact.compute(beta) }));
}

function spinCases(random) {
  const sign = () => 2 * random.below(2) - 1;
  const [first, second] = range(2).map(() => range(16).map(sign));
  const hidden = range(16).map(() => random.below(2));
  const twoFunnels = graphOf(16, (i, j) => (first[i] * first[j] + 0.9 * second[i] * second[j]) / 16);
  // With k bits unlike the hidden ones, the energy is 2k − k²/7: all but the last few steps lead away from them.
  const away = (bit) => 1 - 2 * hidden[bit];
  const ones = hidden.reduce((sum, bit) => sum + bit);
  const golfCourse = {
    ...graphOf(16, (i, j) => (-2 * away(i) * away(j)) / 7),
    linear: range(16).map((bit) => away(bit) * (2 - (2 * ones) / 7) - 1 / 7),
  };
  const cliques = graphOf(14, (i, j) => +(i < 7 === j < 7) / 7);
  const items = range(14).map(() => 1 + random.below(4));
  const capacity = items.reduce((sum, weight) => sum + weight);
  const heavyItem = { weights: [...items, capacity], values: [...items, capacity + 4], capacity };
  return [
    solved("Potts q=3 N=30", potts({ q: 3, n: 30 }), [0, 2.8, 12, 50]),
    solved("Potts q=10 N=50", potts({ q: 10, n: 50 }), [4.5, 5, 5.6]),
    solved("Potts q=3 N=1000", potts({ q: 3, n: 1000 }), [2.76, 2.8], ON_LARGE_MODELS),
    solved("Potts q=5 N=400", potts({ q: 5, n: 400 }), [3.62, 3.7, 3.8], ON_LARGE_MODELS),
    solved("Potts q=10 N=150", potts({ q: 10, n: 150 }), [4.75, 4.95, 5.2], ON_LARGE_MODELS),
    solved("Curie-Weiss N=40 h=0.03", ising({ n: 40, field: 0.03 }), [0.8, 1.6]),
    solved("Curie-Weiss N=300 h=0.005", ising({ n: 300, field: 0.005 }), [1.15, 1.5], ON_LARGE_MODELS),
    solved("BEG N=40", beg({ n: 40, k: 1.03 }), [2, 4.5]),
    solved("BEG N=300", beg({ n: 300, k: 1.03 }), [2.2, 2.6], ON_LARGE_MODELS),
    solved("random energies N=10", rem({ n: 10, disorderSeed: random.below(1000) }), [0.8, 2.5]),
    solved("Ising 6x6", ising({ lattice: [6, 6] }), [0.44, 1.2]),
    solved("Ising 4x4 h=0.05", ising({ lattice: [4, 4], field: 0.05 }), [0.9]),
    solved("antiferromagnet 3x5", ising({ lattice: [3, 5], coupling: -1, field: 0.5 }), [2]),
    solved("spin glass N=16", ising({ graph: graphOf(16, () => normal(random) / 4) }), [1.5, 6]),
    solved("max-cut N=16", maxcut({ graph: graphOf(16, () => +(random.uniform() < 0.3)) }), [3]),
    solved("two funnels N=16", ising({ graph: twoFunnels }), [3]),
    solved("golf course N=16", qubo({ problem: golfCourse }), [1.5]),
    solved("two cliques N=14", ising({ graph: cliques }), [4]),
    solved("knapsack with a heavy item", knapsack(heavyItem), [0.3, 1.5]),
  ].flat();
}

/** A walk on a ring of 60 places, by steps of one or two. */
function ringCase(name, energy) {
  const places = range(60);
  const total = (value) => places.reduce((sum, place) => sum + value(place) * Math.exp(-energy(place)), 0);
  const mass = total(() => 1);
  const isFar = (place) => +(place >= 30);
  const model = target({
    initial: 15,
    energy,
    move: (place, random) => (place + [1, 2, 58, 59][random.below(4)]) % 60,
    observables: { isFar },
    logStateCount: Math.log(60),
  });
  const means = { energy: total(energy) / mass, isFar: total(isFar) / mass };
  return { name, model, beta: 1, law: { logZ: Math.log(mass), means } };
}

function densityCase(name, definition, means, logZ = 0) {
  return { name, model: target(definition), beta: 1, law: { logZ, means } };
}

function wellsCase(name, dimension, [narrow, wide]) {
  const { logDensity, observables } = normalMixture([
    { weight: 0.3, mean: Array(dimension).fill(-4), deviation: narrow },
    { weight: 0.7, mean: Array(dimension).fill(4), deviation: wide },
  ]);
  const definition = { dimension, logLikelihood: logDensity, prior: box(dimension), observables };
  return densityCase(name, definition, { x0: 1.6, mode0: 0.3 }, -dimension * Math.log(20));
}

function targetCases() {
  const wave = (place) => Math.cos((Math.PI * place) / 15);
  const standard = { dimension: 2, logDensity: ([x, y]) => logNormal(x, 0, 1) + logNormal(y, 0, 100) };
  return [
    ringCase("ring with low hills", (place) => wave(place) + place / 60),
    ringCase("ring with high hills", (place) => 8 * wave(place) + place / 60),
    densityCase("normal", standard, { x0: 0, x1: 0, energy: 1 + Math.log(200 * Math.PI) }),
    densityCase("heavy tails", { dimension: 2, logDensity: heavyTails }, { x0: 0, x1: 0 }),
    densityCase(
      "banana",
      { dimension: 2, logDensity: banana },
      { x0: 0, x1: 0, energy: 1 + Math.log(2 * Math.PI) },
    ),
    densityCase("funnel", { dimension: 3, logDensity: (x) => funnel(x, 2) }, { x0: 0, x1: 0, x2: 0 }),
    wellsCase("unequal wells in 1 dimension", 1, [0.05, 1]),
    wellsCase("unequal wells in 3 dimensions", 3, [0.3, 1]),
  ];
}

/** The seed also draws the couplings of the disordered models. */
export function verdictCases(seed) {
  return [...spinCases(new Random(seededWords(seed))), ...targetCases()];
}
