import { sample } from "equienergy";

function bisect(low, high, isAbove) {
  for (let step = 0; step < 50; step++) {
    if (isAbove((low + high) / 2)) high = (low + high) / 2;
    else low = (low + high) / 2;
  }
  return low;
}

/** A transition's figures by their definitions, from every class of a model. It must lie between two betas. */
export function exactTransition(model, low, high) {
  const levels = new Map();
  model.classes.forEach((state, logSize) => {
    const energy = model.energy(state);
    levels.set(energy, (levels.get(energy) ?? 0) + Math.exp(logSize - model.logStateCount));
  });
  const moments = (beta, holds = () => true) => {
    const sums = [0, 0, 0];
    for (const [energy, share] of levels) {
      if (holds(energy))
        for (const power of [0, 1, 2]) sums[power] += share * Math.exp(-beta * energy) * energy ** power;
    }
    const mean = sums[1] / sums[0];
    return { mass: sums[0], mean, heat: (beta ** 2 * (sums[2] / sums[0] - mean ** 2)) / model.sites };
  };
  const betaSpecificHeat = bisect(low, high, (beta) => moments(beta + 1e-6).heat < moments(beta - 1e-6).heat);
  const { mean: cut, heat: specificHeat } = moments(betaSpecificHeat);
  const phases = (beta) => [
    moments(beta, (energy) => energy < cut),
    moments(beta, (energy) => energy >= cut),
  ];
  const betaEqualWeight = bisect(low, high, (beta) => phases(beta)[0].mass > phases(beta)[1].mass);
  const [orderedEnergy, disorderedEnergy] = phases(betaEqualWeight).map(({ mean }) => mean / model.sites);
  const latentHeat = disorderedEnergy - orderedEnergy;
  return { betaEqualWeight, betaSpecificHeat, specificHeat, orderedEnergy, disorderedEnergy, latentHeat };
}

/** The transition that multicanonical finds from each of so many seeds. */
export async function transitionsOver(seeds, model, options) {
  const found = [];
  for (let seed = 1; seed <= seeds; seed++) {
    const all = { sampler: "multicanonical", threads: 1, exactCheck: false, seed, ...options };
    found.push((await sample(model, all)).details.transition);
  }
  return found;
}
