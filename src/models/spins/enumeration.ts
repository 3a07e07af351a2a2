import type { Costly, ExactLaw } from "../../core/model.js";
import { type ClassModel, costly } from "../../exact/class-sum.js";
import { LawSum } from "../../exact/law-sum.js";
import { otherColour, type SpinSystem, type Spins } from "./spins.js";

const MOST_STATES = 2 ** 32;
const SECONDS_PER_STATE = 2e-8;
const MOST_BLOCK_STATES = 4096;

/** The first few sites, whose colourings are summed in a tight loop. A colouring's digits are its colours. */
class Block {
  /** Colourings with the same counts, which share every observable but the energy. */
  readonly groups: Int32Array[];
  private readonly energies: Float64Array;
  /** What the block's bonds among themselves add to the changes of its sites taken singly. */
  private readonly interactions: Float64Array;

  constructor(
    private readonly system: SpinSystem,
    readonly sites: number,
  ) {
    const state = system.stateWith(() => 0);
    this.energies = new Float64Array(system.colours ** sites);
    this.interactions = new Float64Array(this.energies.length);
    const groups = new Map<string, number[]>();
    this.interactions = this.energiesBeside(state).map((singly, colouring) => {
      this.paint(state, colouring);
      const counts = state.slice(0, sites).sort().join();
      if (!groups.has(counts)) groups.set(counts, []);
      groups.get(counts)?.push(colouring);
      return system.energy(state) - singly;
    });
    this.groups = [...groups.values()].map((group) => Int32Array.from(group));
  }

  paint(state: Spins, colouring: number): void {
    paint(this.system, state, colouring, 0, this.sites);
  }

  /** The energy of a state under each colouring of the block. The array is reused. */
  energiesBeside(state: Spins): Float64Array {
    const { system, energies, interactions } = this;
    this.paint(state, 0);
    energies[0] = system.energy(state);
    for (let site = 0, known = 1; site < this.sites; site++, known *= system.colours) {
      for (let alternative = 0; alternative < system.alternatives; alternative++) {
        const change = system.energyChange(state, site, alternative);
        const first = known * otherColour(0, alternative);
        for (let lower = 0; lower < known; lower++) energies[first + lower] = energies[lower] + change;
      }
    }
    for (let colouring = 0; colouring < energies.length; colouring++)
      energies[colouring] += interactions[colouring];
    return energies;
  }
}

/** Gives a range of sites the digits of a number as their colours. */
function paint(system: SpinSystem, state: Spins, digits: number, firstSite: number, endSite: number): void {
  for (let site = firstSite, rest = digits; site < endSite; site++, rest = (rest / system.colours) | 0) {
    if (state[site] !== rest % system.colours) system.recolour(state, site, rest % system.colours);
  }
}

function thermalMoments(
  energies: Float64Array,
  group: Int32Array,
  beta: number,
): { logWeight: number; mean: number; variance: number } {
  let lowest = Infinity;
  for (let index = 0; index < group.length; index++)
    if (energies[group[index]] < lowest) lowest = energies[group[index]];
  let mass = 0;
  let excess = 0;
  let squaredExcess = 0;
  for (let index = 0; index < group.length; index++) {
    const above = energies[group[index]] - lowest;
    const weight = Math.exp(-beta * above);
    mass += weight;
    excess += weight * above;
    squaredExcess += weight * above * above;
  }
  const variance = Math.max(squaredExcess / mass - (excess / mass) ** 2, 0);
  return { logWeight: Math.log(mass) - beta * lowest, mean: lowest + excess / mass, variance };
}

function sumOverStates(model: ClassModel<Spins>, system: SpinSystem, beta: number): ExactLaw {
  const { sites, colours, bonds } = system;
  // Without a field the colours are alike, so the last site may keep its own.
  const freeSites = bonds.hasField ? sites : sites - 1;
  const logCopies = (sites - freeSites) * Math.log(colours);
  const block = new Block(
    system,
    Math.min(Math.floor(Math.log2(MOST_BLOCK_STATES) / Math.log2(colours)), freeSites),
  );
  const state = system.stateWith(() => 0);
  const values = new Float64Array(model.observables.length);
  const sum = new LawSum(model);
  for (let outside = 0; outside < colours ** (freeSites - block.sites); outside++) {
    paint(system, state, outside, block.sites, freeSites);
    const energies = block.energiesBeside(state);
    for (const group of block.groups) {
      const { logWeight, mean, variance } = thermalMoments(energies, group, beta);
      block.paint(state, group[0]);
      model.observe(state, values);
      values[0] = mean;
      if (!sum.isNegligible(logWeight + logCopies)) sum.add(logWeight + logCopies, values, variance);
    }
  }
  const law = sum.law();
  law.means.energySquared = law.energyVariance + law.means.energy ** 2;
  return law;
}

/** A model's `exact`, by a sum over all of its states. */
export function exactByEnumeration(model: ClassModel<Spins>, system: SpinSystem): Costly<ExactLaw> {
  const compute = (beta: number): ExactLaw => sumOverStates(model, system, beta);
  return costly(model, "exact sums", MOST_STATES, compute, SECONDS_PER_STATE);
}
