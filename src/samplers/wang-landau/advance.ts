import type { Model } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import type { Advance } from "../../core/sampler.js";
import { type Walkers, walkersFor } from "../../core/walkers.js";
import { type Bands, BandWeight } from "../../core/weight.js";
import { endBlock, type Learning } from "./learning.js";
import { holds, Learner } from "./window.js";

/** ln w(to) − ln w(from) in a window. */
type WindowRatio = (window: number, from: number, to: number) => number;

/** Offers each pair of neighbouring windows to trade their replicas. */
function exchange(
  { exchanges }: Learning<unknown>,
  inWindow: number[],
  bandOf: (replica: number) => number,
  logRatio: WindowRatio,
  random: Random,
): void {
  for (let window = 1; window < inWindow.length; window++) {
    const [upper, lower] = [inWindow[window - 1], inWindow[window]];
    const [upperBand, lowerBand] = [bandOf(upper), bandOf(lower)];
    exchanges.tried++;
    if (!random.accept(logRatio(window - 1, upperBand, lowerBand) + logRatio(window, lowerBand, upperBand)))
      continue;
    inWindow[window - 1] = lower;
    inWindow[window] = upper;
    exchanges.taken++;
  }
}

/** Windows that are done wait for the others, of which those at the ends of the energies take far the longest. */
function nextTurn({ windows, turn }: Learning<unknown>, lastStep: number): number {
  for (let ahead = 1; ahead <= windows.length; ahead++) {
    const next = (turn + ahead) % windows.length;
    if (windows[next].step > lastStep) return next;
  }
  return (turn + 1) % windows.length;
}

/** Wang–Landau proper, which changes the weights at every move. A draw is a sweep in one window. */
function moveByMove<State>(
  model: Model<State>,
  bands: Bands,
  lastStep: number,
): Advance<State, Learning<State>> {
  const learner = new Learner(model, bands);
  return (learning, draws, random, recorder) => {
    const { windows, chains } = learning;
    const logRatio: WindowRatio = (index, from, to) => {
      const window = windows[index];
      const isKnown = holds(window, from) && holds(window, to) && window.lastSeen[to] > 0;
      return isKnown ? window.logDensity[from] - window.logDensity[to] : -Infinity;
    };
    for (let draw = 0; draw < draws; draw++) {
      const { turn } = learning;
      for (const [chain, { states, inWindow, fresh }] of chains.entries()) {
        learner.sweep(states[inWindow[turn]], windows[turn], fresh, random);
        recorder.fromState(chain, states[inWindow[turn]], 0);
        exchange(learning, inWindow, (replica) => bands.of(model.energy(states[replica])), logRatio, random);
      }
      learning.turn = nextTurn(learning, lastStep);
    }
    return { updates: draws * chains.length * model.sites };
  };
}

/** Holds the weights for a block, so that the model's own loop can run. A draw is a sweep in every window. */
function blockByBlock<State>(model: Model<State>, bands: Bands): Advance<State, Learning<State>> {
  const built = new Map<number, { blockEnd: number; ofChain: Walkers<State>[] }>();
  // Walkers pool their tallies, so each chain has its own.
  const walkersOf = (
    { key, blockEnd, chains }: Learning<State>,
    tables: Float64Array[],
  ): Walkers<State>[] => {
    const known = built.get(key);
    if (known?.blockEnd === blockEnd) return known.ofChain;
    const weights = tables.map((table) => new BandWeight(bands, table));
    const ofChain = chains.map(() =>
      walkersFor(model, { rule: "metropolis", weights, capacity: weights.length, tally: true }),
    );
    built.set(key, { blockEnd, ofChain });
    return ofChain;
  };

  return (learning, draws, random, recorder) => {
    const { chains, refining } = learning;
    const tables = refining?.tables as Float64Array[];
    const logRatio: WindowRatio = (window, from, to) => tables[window][to] - tables[window][from];
    const ofChain = walkersOf(learning, tables);
    let updates = 0;
    for (const [chain, { states }] of chains.entries()) ofChain[chain].load(states);
    for (let draw = 0; draw < draws; draw++) {
      for (let chain = 0; chain < chains.length; chain++) {
        const walkers = ofChain[chain];
        const { inWindow } = chains[chain];
        for (let window = 0; window < inWindow.length; window++) walkers.assign(inWindow[window], window);
        updates += walkers.sweep(random);
        exchange(learning, inWindow, (replica) => bands.of(walkers.energy(replica)), logRatio, random);
        // The lowest window is where a best state would be found.
        recorder.fromWalker(chain, walkers, inWindow[inWindow.length - 1], 0);
      }
    }
    for (const [chain, { fresh }] of chains.entries()) ofChain[chain].unload(fresh);
    return { updates };
  };
}

/** A batch keeps its own time in blocks, which are much shorter than the run's rounds. */
export function learningAdvance<State>(
  model: Model<State>,
  bands: Bands,
  lastStep: number,
): Advance<State, Learning<State>> {
  const learn = moveByMove(model, bands, lastStep);
  const refine = blockByBlock(model, bands);
  return (learning, draws, random, recorder) => {
    let updates = 0;
    for (let left = draws; left > 0; ) {
      const stretch = Math.min(left, learning.blockEnd - learning.drawsInStage);
      updates += (learning.refining ? refine : learn)(learning, stretch, random, recorder).updates;
      left -= stretch;
      learning.drawsInStage += stretch;
      if (learning.drawsInStage === learning.blockEnd) endBlock(learning, bands, lastStep);
    }
    return { updates };
  };
}
