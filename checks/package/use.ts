import { exact, mixing, potts, type SampleResult, sample, target } from "equienergy";

function requireNear(result: SampleResult, name: string, truth: number): void {
  const estimate = result.estimates[name];
  if (result.verdict.status !== "mixed") throw new Error(result.verdict.reason);
  if (!estimate || Math.abs(estimate.mean - truth) > 4 * estimate.mcse) throw new Error(`${name} is wrong`);
}

const model = potts({ q: 3, n: 100 });
const run = await sample(model, { beta: 2.8, sampler: "multicanonical", sweeps: 2e4, seed: 1 });
requireNear(run, "energy", exact(model, { beta: 2.8 }).meanEnergy);

const normal = target({ dimension: 1, logDensity: ([x = 0]) => -0.5 * (x - 3) ** 2 });
requireNear(await sample(normal, { sweeps: 2e4, seed: 1 }), "x0", 3);

const { log10Gap } = mixing(model, { beta: 2.8, sampler: "ebbers-lowe" });
if (!log10Gap || log10Gap > -3) throw new Error("the gap is wrong");

export function misuses(): void {
  // @ts-expect-error: the number of colours is required
  potts({ n: 100 });
  // @ts-expect-error: a misspelt option
  void sample(model, { beta: 1, sweps: 10 });
}
