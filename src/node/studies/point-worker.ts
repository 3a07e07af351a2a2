import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import "../node-platform.js";
import { PointRunner } from "./point-runner.js";
import type { Point } from "./stored-study.js";

const port = parentPort as MessagePort;
const controller = new AbortController();
const runner = new PointRunner(workerData, controller.signal);

port.on("message", async (message: Point | "stop") => {
  if (message === "stop") controller.abort();
  else port.postMessage(await runner.run(message));
});
