import { densityJob } from "./density.js";
import type { Job, Reply } from "./job.js";
import { latticeJob } from "./lattice.js";
import { mixingJob } from "./mixing.js";
import { trapJob } from "./trap.js";

const JOBS = { trap: trapJob, lattice: latticeJob, density: densityJob, mixing: mixingJob };

export type Jobs = typeof JOBS;

const stop = new AbortController();
const reply = (message: Reply<unknown, unknown>): void => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<"stop" | { job: keyof Jobs; input: never }>) => {
  if (data === "stop") return stop.abort();
  const job: Job<never, unknown, unknown> = JOBS[data.job];
  try {
    reply({ result: await job(data.input, { signal: stop.signal, emit: (frame) => reply({ frame }) }) });
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
});
