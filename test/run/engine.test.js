import { compare, draws, exact, InputError, potts, sample } from "equienergy";
import { describe, expect, test } from "vitest";
import { addDraw, emptyTrace } from "../../dist/stats/trace.js";
import { countsOf } from "../support/potts.js";

const model = potts({ q: 3, n: 40 });
const withoutTiming = ({ seconds, ...rest }) => rest;

describe("one seed gives one result", () => {
  test.each([
    { sampler: "metropolis", sweeps: 1.5e5, chains: 19 },
    { sampler: "multicanonical", sweeps: 6e4, start: "ordered" },
    { sampler: "ebbers-lowe", sweeps: 400 },
    { sampler: "ebbers-lowe", sweeps: 4000, archive: "full" },
    { sampler: "direct", sweeps: 2e5 },
  ])("on any number of threads: %j", async (options) => {
    const [one, three] = [1, 3].map((threads) => ({ beta: 2.9, seed: 2 ** 40, threads, ...options }));
    expect(withoutTiming(await sample(model, three))).toEqual(withoutTiming(await sample(model, one)));
  });

  test("and another seed another", async () => {
    const means = new Set();
    for (const seed of [0, 1, 2 ** 40])
      means.add((await sample(model, { beta: 1, sweeps: 50, seed })).estimates.energy.mean);
    expect(means.size).toBe(3);
  });

  test("which a run without a seed records", async () => {
    const first = await sample(model, { beta: 1, sweeps: 50 });
    const again = await sample(model, { beta: 1, sweeps: 50, seed: first.settings.seed });
    expect(again.estimates).toEqual(first.estimates);
  });
});

describe("streamed draws", () => {
  const options = { beta: 2.9, sampler: "multicanonical", sweeps: 300, chains: 10, seed: 4 };

  test("are the draws behind the estimates, and differ between chains", async () => {
    const kept = [];
    for await (const draw of draws(model, options)) kept.push(draw);
    expect(kept.map(({ index, chain }) => 10 * index + chain)).toEqual([...Array(3000).keys()]);
    const weighted = (value) => kept.reduce((sum, draw) => sum + Math.exp(draw.logWeight) * value(draw), 0);
    const { estimates } = await sample(model, options);
    expect(weighted(({ values }) => values.energy) / weighted(() => 1)).toBeCloseTo(
      estimates.energy.mean,
      10,
    );
    const paths = Array.from({ length: 10 }, (_, chain) => kept.filter((draw) => draw.chain === chain));
    expect(new Set(paths.map((path) => path.map(({ values }) => values.energy).join())).size).toBe(10);
  });

  test("carry configurations on request, never change later, and stop with the reader", async () => {
    const kept = [];
    const copies = [];
    for await (const draw of draws(model, {
      ...options,
      sampler: "metropolis",
      sweeps: 200,
      configurations: true,
    })) {
      kept.push(draw);
      if (copies.push(structuredClone(draw)) === 100) break;
    }
    expect(kept).toEqual(copies);
    for (const { configuration, values } of kept)
      expect(model.energy(countsOf(configuration, 3))).toBe(values.energy);
  });

  test("pass on a refusal", async () => {
    await expect(draws(model, { beta: -1 }).next()).rejects.toThrow(InputError);
  });
});

test("a cancelled run returns what it has measured", async () => {
  const controller = new AbortController();
  const fractions = [];
  const onProgress = ({ fraction }) => fractions.push(fraction) > 8 && controller.abort();
  const result = await sample(model, { beta: 1, sweeps: 1e12, signal: controller.signal, onProgress });
  expect(result.cancelled).toBe(true);
  expect(result.sweeps).toBeGreaterThan(0);
  expect(fractions).toEqual(fractions.toSorted((first, second) => first - second));
  expect(result.estimates.energy.mean).toBeLessThan(-40 / 6);
});

test("a run cancelled in its warm-up is undecided", async () => {
  const { verdict } = await sample(model, { beta: 1, sampler: "metropolis", signal: AbortSignal.abort() });
  expect(verdict).toEqual({ status: "undecided", reason: expect.stringMatching(/warming up/) });
});

test("with no budget, a run goes on until it is mixed", async () => {
  const { verdict, sweeps } = await sample(potts({ q: 3, n: 150 }), {
    beta: 2.8,
    sampler: "metropolis",
    chains: 8,
    seed: 1,
  });
  expect(verdict.status).toBe("mixed");
  expect(sweeps).toBeGreaterThan(1024);
});

test("a trace hardly grows from 1e4 to 3e6 draws, and takes weights of any size", () => {
  const trace = emptyTrace(1, 0);
  const sizeAfter = (count) => {
    for (let draw = 0; draw < count; draw++) addDraw(trace, Float64Array.of(draw % 2), draw / 100);
    return trace.blockSums.length + trace.thinned.length + trace.approach.length;
  };
  const early = sizeAfter(1e4);
  expect(sizeAfter(3e6) - early).toBeLessThan(40);
  expect(trace.blockSums.every(Number.isFinite)).toBe(true);
});

test("compare gives each sampler the whole budget, and only its own options", async () => {
  const options = { beta: 2.9, sweeps: 200, seed: 3 };
  const result = await compare(model, {
    ...options,
    samplers: ["glauber", "ebbers-lowe", "auto"],
    levels: 3,
  });
  expect(Object.keys(result.runs)).toEqual(["glauber", "ebbers-lowe", "auto"]);
  expect(exact(model, { beta: 2.9 })).toMatchObject(result.exact);
  expect(result.runs["ebbers-lowe"].settings.levels).toBe(3);
  expect(result.runs.glauber.estimates).toEqual(
    (await sample(model, { ...options, sampler: "glauber" })).estimates,
  );
});
