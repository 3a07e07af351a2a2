import { type MeasureName, type MixingResult, mixing, potts } from "../../index.js";
import type { Job } from "./job.js";

interface Input {
  q: number;
  beta: number;
  sizes: number[];
  samplers: string[];
  measure: MeasureName;
}

/** Sends each gap as it is found, the small sizes first. */
export const mixingJob: Job<Input, MixingResult, void> = async (
  { q, beta, sizes, samplers, measure },
  { emit, signal },
) => {
  for (const n of sizes) {
    for (const sampler of samplers) {
      emit(mixing(potts({ q, n }), { sampler, beta, measure }));
      // Lets a request to stop through.
      await new Promise((resume) => setTimeout(resume));
      if (signal.aborted) return;
    }
  }
};
