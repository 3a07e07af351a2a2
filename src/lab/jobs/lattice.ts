import { type Estimate, exact, ising, potts, type SampleOptions } from "../../index.js";
import type { Spins } from "../../models/spins/spins.js";
import type { Bins } from "../../report/shapes.js";
import { inView } from "./in-view.js";
import type { Job } from "./job.js";
import { type Frame, liveSample, type Outcome } from "./live-sample.js";

export interface LatticePicture {
  /** Of the first chain, from 0 to q − 1. */
  colours: Uint8Array;
  exactEnergy?: number;
  measured?: { energy: Estimate; energies: Bins };
}

type Input = SampleOptions & { q: number; side: number; beta: number; sampler: string };

/** Two colours are run as the Ising model, whose energy is known exactly. */
export const latticeJob: Job<Input, Frame<LatticePicture>, Outcome<LatticePicture>> = (
  { q, side, ...options },
  context,
) => {
  const lattice = [side, side];
  const model = q === 2 ? ising({ lattice }) : potts({ q, lattice });
  const exactEnergy = q === 2 ? exact(model, { beta: options.beta }).meanEnergy : undefined;
  const { sampler, states } = inView<Spins>(options.sampler, 1);
  return liveSample(model, { ...options, sampler }, context, (digest) => ({
    colours: Uint8Array.from(states()[0].subarray(0, model.sites)),
    exactEnergy,
    measured: digest && { energy: digest.estimate("energy"), energies: digest.bins("energy") },
  }));
};
