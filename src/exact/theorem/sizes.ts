import { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import { projectionWork } from "../mixing/band-projection.js";
import { replayOperations } from "../mixing/limits.js";
import { subjectFrom } from "../mixing/options.js";
import { defaultRungs } from "../mixing/tempering/ladder.js";
import type { Setting } from "./setting.js";

// Sizes follow from counts of operations, never from a clock, so every machine prints the same numbers.

const ROUND_SIZES = [
  2,
  3,
  4,
  5,
  6,
  8,
  ...[10, 100, 1e3, 1e4, 1e5].flatMap((decade) => [1, 1.5, 2, 3, 4, 6, 8].map((digit) => digit * decade)),
];
/** Enough sizes for a fit, however many colours there are. */
const ALWAYS_TAKEN = 3;

/** Rough operations, in the units of `replayOperations`: about 2e8 to a second. */
export type Cost = (model: MeanFieldPotts, setting: Setting) => number;

function stepOperations({ colours, sites }: MeanFieldPotts): number {
  return 2 * Math.min(colours, sites) * (colours - 1) * replayOperations(colours);
}

/** Writing a local chain's matrix, and eliminating its widest cut. */
export const localGapCost: Cost = (model) => {
  const { count } = model.classes.sectors.pinned;
  const states = Math.max(count, model.classes.sectors.odd?.count ?? 0);
  return states * stepOperations(model) + 8 * (states / model.sites) ** 3;
};

/** A jump adds a dense block for each band. With more colours, the classes crowd into fewer of the bands. */
export function jumpGapCost(levels?: number): Cost {
  return (model, setting) => {
    const { count, sectors } = model.classes;
    const block = Math.min(count, ((model.colours / 2) * count) / (levels ?? model.sites));
    const replays = (sectors.odd?.count ?? 0) * 4 * block * replayOperations(model.colours);
    return localGapCost(model, setting) + replays + 8 * count * block ** 2;
  };
}

/** The same, with each state's step replayed at every rung. */
export const temperingGapCost: Cost = (model, setting) =>
  localGapCost(model, setting) +
  defaultRungs(model.sites) * model.classes.sectors.pinned.count * stepOperations(model);

export const boundCost: Cost = (model, { beta }) => {
  const { classes, perClass } = projectionWork(subjectFrom(model, { beta }));
  return classes * perClass;
};

/** Following the whole law, for about 4 N ln N steps. */
export const curveCost: Cost = (model, setting) => {
  const { colours, sites } = model;
  const entries = model.classes.sectors.pinned.count * Math.min(colours, sites) ** 2;
  return colours * localGapCost(model, setting) + 4 * entries * sites * Math.log(sites);
};

/** The round sizes that each cost at most so much, smallest first. */
export function affordableSizes(setting: Setting, cost: Cost, budget: number): number[] {
  const isTooDear = (sites: number, index: number): boolean =>
    index >= ALWAYS_TAKEN && cost(new MeanFieldPotts(setting.q, sites), setting) > budget * setting.effort;
  const end = ROUND_SIZES.findIndex(isTooDear);
  return end < 0 ? ROUND_SIZES : ROUND_SIZES.slice(0, end);
}

/** The largest size and others below it, each about half of the one before where there are enough to choose from. */
export function spread(sizes: number[], count: number): number[] {
  const stride = sizes.length >= 3 * count ? 2 : 1;
  return sizes.filter((_, index) => (sizes.length - 1 - index) % stride === 0).slice(-count);
}

export function modelsOf(q: number, sizes: number[]): MeanFieldPotts[] {
  return sizes.map((sites) => new MeanFieldPotts(q, sites));
}
