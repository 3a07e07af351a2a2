import { sample } from "../dist/index.js";
import { medianOfThree } from "./timing.js";

/** Updates a second on one core, through `sample` and with every sweep measured. Chains start as the peers' do. */
export function updateRate(model, options) {
  return medianOfThree(async () => {
    const { updates, seconds } = await sample(model, {
      sampler: "metropolis",
      time: 1,
      threads: 1,
      start: "ordered",
      ...options,
    });
    return updates / seconds;
  });
}
