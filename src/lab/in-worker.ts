import type { Job, Reply } from "./jobs/job.js";
import type { Jobs } from "./jobs/worker.js";

/** A job that is asked to stop gets this long to hand in what it has. */
const GRACE_MILLISECONDS = 1000;

type Parts<Name extends keyof Jobs> =
  Jobs[Name] extends Job<infer Input, infer Frame, infer Result>
    ? { input: Input; frame: Frame; result: Result }
    : never;

/** Runs a job in a worker of its own, which can be ended even if it never looks up from its work. */
export function inWorker<Name extends keyof Jobs>(
  job: Name,
  input: Parts<Name>["input"],
  signal: AbortSignal,
  onFrame: (frame: Parts<Name>["frame"]) => void,
): Promise<Parts<Name>["result"]> {
  const worker = new Worker(new URL("./jobs/worker.ts", import.meta.url), { type: "module" });
  return new Promise<Parts<Name>["result"]>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Reply<Parts<Name>["frame"], Parts<Name>["result"]>>) => {
      if ("frame" in data) onFrame(data.frame);
      else if ("result" in data) resolve(data.result);
      else reject(new Error(data.failure));
    };
    worker.onerror = ({ message }) => reject(new Error(message ?? "The worker could not be loaded."));
    signal.addEventListener("abort", () => {
      worker.postMessage("stop");
      setTimeout(() => reject(new Error("Stopped in the middle of a step.")), GRACE_MILLISECONDS);
    });
    worker.postMessage({ job, input });
  }).finally(() => worker.terminate());
}
