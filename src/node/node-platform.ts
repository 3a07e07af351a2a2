import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { InputError } from "../core/input-error.js";
import { platform, type SliceWorker } from "../run/platform.js";
import { transferables } from "./transferables.js";

function startWorker(): SliceWorker {
  // Flags such as --input-type describe the parent's entry point, and would break the worker's.
  const worker = new Worker(new URL("worker.js", import.meta.url), { execArgv: [] });
  async function ask<Reply>(message: unknown, handedOver: ArrayBuffer[]): Promise<Reply> {
    worker.postMessage(message, handedOver);
    try {
      return (await once(worker, "message"))[0];
    } catch (error) {
      // An error keeps its name between threads, but not its class.
      throw (error as Error).name === "InputError" ? new InputError((error as Error).message) : error;
    }
  }
  return {
    setUp: (setup) => ask(setup, []),
    run: (slice) => ask(slice, [...transferables(slice.groups)]),
    stop: () => worker.terminate(),
  };
}

Object.assign(platform, { cores: availableParallelism(), defer: setImmediate, startWorker });
