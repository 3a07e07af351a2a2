import { InputError } from "../../core/input-error.js";
import { eigenfunction } from "./eigenfunction.js";
import { flagStates } from "./graph.js";
import { symmetricGreen } from "./green.js";
import { type IteratedGap, iteratedGap } from "./iterated-gap.js";
import { lanczos, type Operator } from "./lanczos.js";
import { logNormalise } from "./log-law.js";
import { draftPlan, fits, iterationsInstead, type Plan, requireFit } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";
import { addMultiple, dot, indexOfLargest } from "./vectors.js";

export interface Gap {
  /** log10 of 1 − λ₂. */
  log10Gap: number;
  /** The second eigenvector as a function of the state, with largest magnitude one. */
  eigenvector?: Float64Array;
}

/** Above this, iteration keeps the nine digits that elimination would give. */
const LEAST_PRECISE_GAP = 1e-5;

/** A chain of many dimensions fills in when it is eliminated, but often has a gap that iteration finds at once. */
function iteratedInstead(chain: SparseChain, logWeights: Float64Array, plan: Plan): IteratedGap | undefined {
  const mostSteps = iterationsInstead(chain, plan);
  if (mostSteps === 0) return undefined;
  return iteratedGap(chain, logWeights, mostSteps, fits(chain, plan) ? LEAST_PRECISE_GAP : undefined);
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
  const plan = draftPlan(chain, { absorbing: ground, symmetric: true });
  const iterated = iteratedInstead(chain, logLaw, plan);
  if (iterated)
    return {
      log10Gap: iterated.log10Gap,
      eigenvector: options.eigenvector ? iterated.eigenvector() : undefined,
    };
  const green = symmetricGreen(chain, logLaw, requireFit(chain, plan));
  const rootLaw = logLaw.map((logMass) => Math.exp(logMass / 2));
  const squaredNorm = dot(rootLaw, rootLaw);
  const centre: Operator = (vector) => addMultiple(vector, rootLaw, -dot(vector, rootLaw) / squaredNorm);
  const centredGreen: Operator = (vector) => {
    centre(vector);
    green.apply(vector);
    centre(vector);
  };
  // The solve that found the scale is already a step toward the top eigenvector.
  const top = lanczos(centredGreen, green.start);
  const log10Gap = -(Math.log(top.value) + green.logScale) / Math.LN10;
  if (!options.eigenvector) return { log10Gap };
  return { log10Gap, eigenvector: eigenfunction(chain, logLaw, plan, top.vector()) };
}

/** log10 of the lowest eigenvalue of I − P for a reversible chain with killing. */
export function log10DirichletEigenvalue(chain: SparseChain, logWeights: Float64Array): number {
  const plan = draftPlan(chain, { symmetric: true });
  const iterated = iteratedInstead(chain, logWeights, plan);
  if (iterated) return iterated.log10Gap;
  const green = symmetricGreen(chain, logWeights, requireFit(chain, plan));
  const top = lanczos(green.apply, green.start);
  return -(Math.log(top.value) + green.logScale) / Math.LN10;
}
