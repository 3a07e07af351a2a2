import { Worker } from "node:worker_threads";

/** Without a terminal, or a share of the work to show, progress is a line this often. */
export const LOG_INTERVAL_MS = 10_000;

/** Shows on standard error that a task is alive. It takes another thread, since exact analysis never yields. */
export async function withHeartbeat<Result>(
  task: () => Promise<Result>,
  intervalMs = LOG_INTERVAL_MS,
): Promise<Result> {
  const worker = new Worker(new URL("heartbeat-worker.js", import.meta.url), {
    execArgv: [],
    workerData: intervalMs,
  });
  worker.on("error", () => {}); // a closed standard error must not cost the result
  try {
    return await task();
  } finally {
    await worker.terminate();
  }
}
