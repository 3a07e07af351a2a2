import {
  type CommunicatingClass,
  communicatingClasses,
  logStationaryLaw,
  restrictChain,
  reversibleLogLaw,
  type SparseChain,
} from "../chain/index.js";
import { leavingRates } from "../chain/sparse-chain.js";
import type { Transitions } from "./transitions.js";

/** A communicating class as a chain of its own, killed where it leaves the class. */
export interface Block extends CommunicatingClass {
  chain: SparseChain;
  holding: Float64Array;
  reversible: boolean;
  /** The law in detailed balance if there is one, else the stationary law of a closed class. */
  logLaw?: Float64Array;
}

export type ClosedBlock = Block & { logLaw: Float64Array };

export function isClosed(block: Block): block is ClosedBlock {
  return block.closed;
}

/** A chain that never turns back has a class for every state, so these share their arrays. */
const NO_MOVES = {
  size: 1,
  rowStart: new Int32Array(2),
  columns: new Int32Array(0),
  rates: new Float64Array(0),
};
const CERTAIN = new Float64Array(1);

export function splitIntoBlocks({ chain, holding }: Transitions): Block[] {
  const leaving = leavingRates(chain);
  return communicatingClasses(chain, holding).map((found) => {
    const { states, closed, period } = found;
    if (states.length === 1) {
      const [killing, staying] = [leaving, holding].map((values) =>
        values.subarray(states[0], states[0] + 1),
      );
      const alone = { ...NO_MOVES, killing: closed ? undefined : killing };
      return { states, closed, period, chain: alone, holding: staying, reversible: true, logLaw: CERTAIN };
    }
    const own = found.states.length === chain.size ? chain : restrictChain(chain, found.states);
    const balanced = reversibleLogLaw(own);
    return {
      ...found,
      chain: own,
      holding: Float64Array.from(found.states, (state) => holding[state]),
      reversible: balanced !== undefined,
      logLaw: balanced ?? (found.closed ? logStationaryLaw(own) : undefined),
    };
  });
}
