import { type MessagePort, parentPort } from "node:worker_threads";
import { type Slice, SliceRunner, type WorkerSetup } from "../run/slice.js";
import { samplerNamed } from "../samplers/registry.js";
import { rebuildModel } from "./rebuild-model.js";
import { transferables } from "./transferables.js";

console.log = console.error; // whatever a user's target prints must stay out of the result

const port = parentPort as MessagePort;
let runner: SliceRunner;

// The first message sets the worker up, and each later one is a slice. A throw reaches the parent as an error event.
port.once("message", async ({ recipe, beta, sampler, samplerOptions }: WorkerSetup) => {
  const model = await rebuildModel(recipe);
  runner = new SliceRunner(model, samplerNamed(sampler).create(model, beta, samplerOptions));
  port.on("message", (slice: Slice) => {
    const result = runner.run(slice);
    port.postMessage(result, [...transferables(result)]);
  });
  port.postMessage("ready");
});
