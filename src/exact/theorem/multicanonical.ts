import { withCommas } from "../../core/validate.js";
import { describeDecay } from "../mixing/decay.js";
import { compareGaps, exactGaps, type Gaps } from "./gap-table.js";
import { affordableSizes, localGapCost, modelsOf, spread } from "./sizes.js";
import type { TheoremStep } from "./step.js";

export interface Multicanonical {
  multicanonical: Gaps;
  metropolis: Gaps;
}

export const multicanonical: TheoremStep<Multicanonical> = {
  compute(setting) {
    const { q, beta } = setting;
    const models = modelsOf(q, spread(affordableSizes(setting, localGapCost, 3e8), 6));
    return {
      multicanonical: exactGaps(models, { sampler: "multicanonical" }),
      metropolis: exactGaps(models, { sampler: "metropolis", beta }),
    };
  },

  describe({ multicanonical: flat, metropolis }, { beta }) {
    const largest = withCommas(flat.rows[flat.rows.length - 1].sites);
    return {
      title: "The open question: is multicanonical sampling slow too?",
      paragraphs: [
        "Multicanonical sampling makes local moves, but weighs each band by one over its number of " +
          "configurations. With those exact weights, every band that holds a state is equally likely, so no ball " +
          "around the centre is a bad cut. The paper leaves open whether something else is.",
        `Up to N = ${largest} its exact gap, colour switching included, looks ${flat.fit.shape}: a fit gives ` +
          `${describeDecay(flat.fit)}. That is numerical evidence, not a proof. A barrier within the bands too ` +
          "small to show at these sizes would escape it, and the cost of learning the weights is left out.",
        `At the same sizes, the Metropolis gap looks ${metropolis.fit.shape}: ${describeDecay(metropolis.fit)}.`,
      ],
      ...compareGaps(
        { multicanonical: flat, Metropolis: metropolis },
        `Exact gaps of multicanonical sampling with ideal weights on N bands, and of Metropolis at β = ${beta}.`,
      ),
    };
  },
};
