import { InputError } from "../../core/input-error.js";
import { eigenfunction } from "./eigenfunction.js";
import { flagStates, reachable } from "./graph.js";
import { symmetricGreen } from "./green.js";
import { lanczos, type Operator } from "./lanczos.js";
import { logNormalise } from "./log-law.js";
import { type SparseChain, transpose } from "./sparse-chain.js";
import { addMultiple, dot, indexOfLargest } from "./vectors.js";

export interface Gap {
  /** log10 of 1 − λ₂. */
  log10Gap: number;
  /** The second eigenvector as a function of the state, with largest magnitude one. */
  eigenvector?: Float64Array;
}

/** Fixed values in [0, 1) that share no symmetry with a chain, so that no eigenvector is missed. */
function scrambled(size: number): Float64Array {
  return new Float64Array(size).map((_, index) => {
    const mixed = Math.imul(index + 1, 0x9e3779b1);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  });
}

function requireAllReach(chain: SparseChain, goals: Uint8Array, otherwise: string): void {
  if (reachable(transpose(chain), goals).includes(0)) throw new InputError(otherwise);
}

/** The spectral gap of a reversible chain, from natural logarithms of weights proportional to its law. */
export function spectralGap(
  chain: SparseChain,
  logWeights: Float64Array,
  options: { eigenvector?: boolean } = {},
): Gap {
  if (chain.size < 2) throw new InputError("a chain with one state has no spectral gap");
  const logLaw = logNormalise(logWeights);
  // Grounding the heaviest state keeps the Green operator within a factor 1/π of its centred part.
  const ground = flagStates(chain.size, [indexOfLargest(logLaw)]);
  requireAllReach(
    chain,
    ground,
    "the chain has no spectral gap: some states are cut off, or their rates underflow",
  );
  const green = symmetricGreen(chain, logLaw, ground);
  const rootLaw = logLaw.map((logMass) => Math.exp(logMass / 2));
  const squaredNorm = dot(rootLaw, rootLaw);
  const centre: Operator = (vector) => addMultiple(vector, rootLaw, -dot(vector, rootLaw) / squaredNorm);
  const centredGreen: Operator = (vector) => {
    centre(vector);
    green.apply(vector);
    centre(vector);
  };
  const top = lanczos(centredGreen, scrambled(chain.size));
  const log10Gap = -(Math.log(top.value) + green.logScale) / Math.LN10;
  if (!options.eigenvector) return { log10Gap };
  return { log10Gap, eigenvector: eigenfunction(chain, logLaw, ground, top.vector()) };
}

/** log10 of the lowest eigenvalue of I − P for a reversible chain with killing. */
export function log10DirichletEigenvalue(chain: SparseChain, logWeights: Float64Array): number {
  const isKilled = new Uint8Array(chain.size).map((_, state) => (chain.killing?.[state] ? 1 : 0));
  requireAllReach(
    chain,
    isKilled,
    "the lowest eigenvalue is zero: some states are never killed, or their rates underflow",
  );
  const green = symmetricGreen(chain, logWeights);
  const top = lanczos(green.apply, new Float64Array(chain.size).fill(1));
  return -(Math.log(top.value) + green.logScale) / Math.LN10;
}
