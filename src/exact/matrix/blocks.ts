import {
  type CommunicatingClass,
  communicatingClasses,
  logStationaryLaw,
  restrictChain,
  reversibleLogLaw,
  type SparseChain,
} from "../chain/index.js";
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

export function splitIntoBlocks({ chain, holding }: Transitions): Block[] {
  return communicatingClasses(chain, holding).map((found) => {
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
