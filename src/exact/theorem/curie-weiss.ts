import { describeDecay } from "../mixing/decay.js";
import { compareGaps, exactGaps, type Gaps } from "./gap-table.js";
import { modelsOf } from "./sizes.js";
import type { TheoremStep } from "./step.js";

/** In the Curie–Weiss convention, where the transition is at 1. Two-colour Potts has twice this beta. */
const BETA = 1.2;
const SIZES = [50, 100, 200, 400, 800, 1600];

export interface CurieWeiss {
  beta: number;
  equiEnergy: Gaps;
  simulatedTempering: Gaps;
  metropolis: Gaps;
}

export const curieWeiss: TheoremStep<CurieWeiss> = {
  compute() {
    const gapsOf = (sampler: string): Gaps => exactGaps(modelsOf(2, SIZES), { sampler, beta: 2 * BETA });
    return {
      beta: BETA,
      equiEnergy: gapsOf("ebbers-lowe"),
      simulatedTempering: gapsOf("simulated-tempering"),
      metropolis: gapsOf("metropolis"),
    };
  },

  describe: ({ beta, equiEnergy, simulatedTempering, metropolis }) => ({
    title: "The Curie–Weiss model has no such trap",
    paragraphs: [
      "With two colours the transition is continuous: past it, the centre is no longer a local maximum. The two " +
        "modes have the same energy, so one jump crosses between them.",
      `At ${beta} times the critical β, the equi-energy gap looks ${equiEnergy.fit.shape}, ` +
        `${describeDecay(equiEnergy.fit)}, and the Metropolis gap looks ${metropolis.fit.shape}, ` +
        `${describeDecay(metropolis.fit)}. Both are fits.`,
      "Tempering is fast here too, since the modes merge smoothly as the ladder warms. With exact weights on " +
        `⌈√N⌉ + 1 even rungs, simulated tempering's gap looks ${simulatedTempering.fit.shape}: a fit gives ` +
        `${describeDecay(simulatedTempering.fit)}.`,
    ],
    ...compareGaps(
      { "equi-energy": equiEnergy, tempering: simulatedTempering, Metropolis: metropolis },
      `Exact gaps on the Curie–Weiss model at ${beta} times the critical β: equi-energy sampling with a full ` +
        "archive and M = N, simulated tempering, and Metropolis.",
    ),
  }),
};
