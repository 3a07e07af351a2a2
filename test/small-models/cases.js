import { beg } from "../../dist/models/beg.js";
import { curieWeiss } from "../../dist/models/curie-weiss.js";
import { knapsack } from "../../dist/models/knapsack.js";
import { rem } from "../../dist/models/rem.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Every list of so many values. */
export function configurations(values, length) {
  if (length === 0) return [[]];
  return configurations(values, length - 1).flatMap((rest) => values.map((value) => [...rest, value]));
}

function spinCase(model, beta, values, energyOf) {
  const rows = configurations(values, model.sites).map((spins) => {
    const magnetisation = sum(spins) / model.sites;
    return {
      energy: energyOf(sum(spins), sum(spins.map((spin) => spin * spin))),
      magnetisation,
      absMagnetisation: Math.abs(magnetisation),
      magnetisationSquared: magnetisation ** 2,
      magnetisationFourth: magnetisation ** 4,
      occupiedShare: sum(spins.map(Math.abs)) / model.sites,
    };
  });
  return { model, beta, rows };
}

function knapsackCase(values, weights, capacity, beta) {
  const total = (amounts, bits) => sum(bits.map((bit, item) => bit * amounts[item]));
  const rows = configurations([0, 1], values.length)
    .map((bits) => ({ energy: -total(values, bits), weight: total(weights, bits), items: sum(bits) }))
    .filter(({ weight }) => weight <= capacity + 1e-9);
  return { model: knapsack({ values, weights, capacity }), beta, rows };
}

function remCase(n, beta) {
  const model = rem({ n, disorderSeed: 3 });
  const rows = configurations([0, 1], n).map((bits) => {
    const state = model.start("ordered");
    for (const [site, bit] of bits.entries()) if (bit) model.move.apply(state, site, 0);
    return { energy: model.energy(state) };
  });
  return { model, beta, rows };
}

/** Each has a row of observables for every configuration, from the model's definition. */
export const CASES = {
  "Curie–Weiss": spinCase(curieWeiss({ n: 8 }), 1.3, [1, -1], (spin) => -(spin ** 2) / 16),
  "Curie–Weiss in a field": spinCase(
    curieWeiss({ n: 7, field: -0.2 }),
    1.1,
    [1, -1],
    (spin) => -(spin ** 2) / 14 + 0.2 * spin,
  ),
  BEG: spinCase(beg({ n: 6, k: 1 }), 1.5, [1, 0, -1], (spin, occupied) => occupied - spin ** 2 / 6),
  REM: remCase(6, 0.5),
  "whole knapsack": knapsackCase([3, 0, 5, 2, 7, 1, 4, 9], [2, 1, 4, 0, 5, 3, 3, 12], 9, 0.3),
  "decimal knapsack": knapsackCase([1.5, 0.7, 2.2, Math.PI, 0.1], [0.1, 0.2, 0.3, 0.25, 0.05], 0.6, 0.6),
};

export function bruteForce(rows, beta) {
  const top = Math.max(...rows.map(({ energy }) => -beta * energy));
  const weights = rows.map(({ energy }) => Math.exp(-beta * energy - top));
  const value = (row, name) => (name === "energySquared" ? row.energy ** 2 : row[name]);
  return {
    logZ: top + Math.log(sum(weights)),
    mean: (name) => sum(rows.map((row, index) => weights[index] * value(row, name))) / sum(weights),
  };
}
