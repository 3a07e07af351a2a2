import { ProposalTally } from "../../core/proposal-tally.js";
import type { Random } from "../../core/random.js";
import type { Bands } from "../../core/weight.js";
import { totalOf } from "../../stats/block-sums.js";
import { fitBandMasses } from "../multicanonical/fit.js";
import type { Range } from "../multicanonical/profile.js";
import { surveyWindow, type Window, windowWithin } from "./window.js";

const SHORTEST_BLOCK = 16;
/** A block lasts this share of the time that its stage has run. */
const BLOCK_SHARE = 1 / 4;
/** A proposal counts as this power of the visits that its band had had: early ones are far from equilibrium. */
const FORGETTING = 2;
/** In nats to a band: how fast the weight falls outside a window, while refining. */
const WALL = 0.5;

/** One chain while it learns: a replica for each window, and proposals of its own. */
export interface Replicas<State> {
  states: State[];
  /** Which state each window holds. */
  inWindow: number[];
  /** The proposals of this block, and what is left of the earlier ones. */
  fresh: Float64Array;
  kept: Float64Array;
}

/** A batch while it learns. Its chains share the windows. Plain data. */
export interface Learning<State> {
  /** Tells a thread whether it has seen this batch before. */
  key: number;
  windows: Window[];
  chains: Replicas<State>[];
  /** The window whose turn it is. */
  turn: number;
  drawsInStage: number;
  blockEnd: number;
  /** The proposals ever made from each band, up to this block. */
  visits: Float64Array;
  /** Once the weights are held for a block at a time: each window's, and the visits from before. */
  refining?: { tables: Float64Array[]; earlyVisits: Float64Array };
  exchanges: { tried: number; taken: number };
}

export function beginLearning<State>(states: State[], bands: Bands, random: Random): Learning<State> {
  const counts = (): Float64Array => new ProposalTally(bands).counts;
  return {
    key: random.uniform(),
    windows: [surveyWindow(bands)],
    chains: states.map((state) => ({ states: [state], inWindow: [0], fresh: counts(), kept: counts() })),
    turn: 0,
    drawsInStage: 0,
    blockEnd: SHORTEST_BLOCK,
    visits: new Float64Array(bands.count),
    exchanges: { tried: 0, taken: 0 },
  };
}

export function endSurvey<State>(learning: Learning<State>, ranges: Range[]): void {
  const [survey] = learning.windows;
  learning.windows = ranges.map((range) => windowWithin(survey, range));
  for (const chain of learning.chains) {
    chain.states = ranges.map(() => structuredClone(chain.states[0]));
    chain.inWindow = [...ranges.keys()];
  }
  Object.assign(learning, { drawsInStage: 0, blockEnd: SHORTEST_BLOCK });
}

/** The same batch with its fresh proposals moved in among the kept ones, which fade band by band. */
export function withFreshKept<State>(learning: Learning<State>, bands: Bands): Learning<State> {
  const made = learning.chains.map(({ fresh }) => new ProposalTally(bands, fresh).totals());
  const visits = totalOf([learning.visits, ...made]);
  const chains = learning.chains.map(({ fresh, kept, ...replicas }) => {
    const { counts, rowLength } = new ProposalTally(bands);
    for (let band = 0; band < bands.count; band++) {
      // Rows that are never written take up no memory.
      if (visits[band] === 0) continue;
      const fade = (learning.visits[band] / visits[band]) ** FORGETTING;
      for (let entry = band * rowLength; entry < (band + 1) * rowLength; entry++)
        counts[entry] = kept[entry] * fade + fresh[entry];
    }
    return { ...replicas, fresh: new Float64Array(fresh.length), kept: counts };
  });
  return { ...learning, chains, visits };
}

/** The share of each band's kept proposals that were made before refining. */
export function earlyShares({ visits, refining }: Learning<unknown>): Float64Array {
  return visits.map((all, band) => all && ((refining?.earlyVisits[band] ?? all) / all) ** (FORGETTING + 1));
}

export function endBlock(learning: Learning<unknown>, bands: Bands, lastStep: number): void {
  const { windows, chains, refining } = Object.assign(learning, withFreshKept(learning, bands));
  if (windows.every(({ schedule, step }) => schedule !== "held" && step <= lastStep)) {
    const { logMass } = fitBandMasses(new ProposalTally(bands, totalOf(chains.map(({ kept }) => kept))), 0);
    const tables = windows.map(({ range: [first, last] }) =>
      logMass.map((value, band) => -value - WALL * Math.max(first - band, band - last, 0)),
    );
    learning.refining = { tables, earlyVisits: refining?.earlyVisits ?? learning.visits.slice() };
    if (!refining) learning.drawsInStage = 0;
  }
  const { drawsInStage } = learning;
  learning.blockEnd = drawsInStage + Math.max(Math.floor(BLOCK_SHARE * drawsInStage), SHORTEST_BLOCK);
}
