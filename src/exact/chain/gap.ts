import { InputError } from "../../core/input-error.js";
import { eigenfunction } from "./eigenfunction.js";
import { flagStates } from "./graph.js";
import { symmetricGreen } from "./green.js";
import { lanczos, type Operator } from "./lanczos.js";
import { logNormalise } from "./log-law.js";
import type { SparseChain } from "./sparse-chain.js";
import { addMultiple, dot, indexOfLargest, scrambled } from "./vectors.js";

export interface Gap {
  /** log10 of 1 − λ₂. */
  log10Gap: number;
  /** The second eigenvector as a function of the state, with largest magnitude one. */
  eigenvector?: Float64Array;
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
  const green = symmetricGreen(chain, logWeights);
  const top = lanczos(green.apply, green.start);
  return -(Math.log(top.value) + green.logScale) / Math.LN10;
}
