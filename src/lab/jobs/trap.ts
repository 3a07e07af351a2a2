import { type Estimate, exact, potts, type SampleOptions } from "../../index.js";
import type { Counts } from "../../models/mean-field-potts/counts.js";
import type { Shares } from "../../plot/figure.js";
import { inView } from "./in-view.js";
import type { Job } from "./job.js";
import { type Frame, liveSample, type Outcome } from "./live-sample.js";

/** As many as the kernel moves at once. More would each get too few sweeps to learn multicanonical weights. */
const CHAINS = 8;

export interface TrapPicture {
  /** Where each chain is now. */
  places: Shares[];
  share?: Estimate;
  exactShare: number;
}

type Input = SampleOptions & { n: number; beta: number; sampler: string };

export const trapJob: Job<Input, Frame<TrapPicture>, Outcome<TrapPicture>> = ({ n, ...options }, context) => {
  const model = potts({ q: 3, n });
  const exactShare = exact(model, { beta: options.beta }).meanLargestShare;
  const archive = options.sampler === "ebbers-lowe" ? "full" : undefined;
  const { sampler, states } = inView<Counts>(options.sampler, CHAINS);
  return liveSample(model, { ...options, sampler, archive, chains: CHAINS }, context, (digest) => ({
    places: states().map((counts) => [counts[0] / n, counts[1] / n]),
    share: digest?.estimate("largestShare"),
    exactShare,
  }));
};
