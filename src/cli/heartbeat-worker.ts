import { writeSync } from "node:fs";
import { workerData as intervalMs } from "node:worker_threads";

const STANDARD_ERROR = 2;

// A worker's console goes through the main thread, which is busy.
setInterval(
  () => writeSync(STANDARD_ERROR, `still computing, after ${Math.round(process.uptime())} s\n`),
  intervalMs,
);
