import { appendFileSync, cpSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, draws, ising, openRun, potts, resume, resumeComparison, sample, target } from "equienergy";
import { describe, expect, test } from "vitest";
import { SAMPLERS } from "../../dist/samplers/registry.js";
import { contentsOf, scratch } from "../support/scratch.js";
import { afterSlices, outcomeOf, stoppingWhen, whenMeasuring } from "../support/stored-runs.js";

const path = scratch();
const model = potts({ q: 3, n: 6 });
const normal = target({ dimension: 1, initial: [0], logDensity: ([x]) => (-x * x) / 2, portable: true });
const common = { beta: 2, sweeps: 60, chains: 2, seed: 1, threads: 1, thin: 7, configurations: true };
const plain = { ...common, sampler: "metropolis" };

function modelFor(sampler) {
  try {
    sampler.create(model, common.beta, {});
    return model;
  } catch {
    return normal;
  }
}

async function unbroken(name, subject, options) {
  await sample(subject, { ...options, out: path(name) });
  return outcomeOf(path(name));
}

describe("an interrupted run equals the unbroken one", () => {
  test.each([
    ...SAMPLERS.map((sampler) => [sampler.name, modelFor(sampler)]),
    ["auto", ising({ lattice: [6, 6] })],
  ])("for %s, stopped at step 1, before measuring and between two stored draws", async (sampler, subject) => {
    const options = { ...common, sampler };
    const out = path(sampler);
    expect((await sample(subject, { ...options, out, ...afterSlices(1) })).cancelled).toBe(true);
    const isWarm = ({ stage, fraction }) => stage === "measuring" || fraction >= 0.5;
    await resume(out, { threads: 1, ...stoppingWhen(isWarm) });
    const { sweeps } = await resume(out, { threads: 1, ...afterSlices(2) });
    expect(sweeps > 0 && sweeps <= 7).toBe(true);
    // A kill leaves draws beyond the checkpoint, and part of the next checkpoint.
    for (const name of ["draws.f64", "configurations.jsonl", "checkpoint.bin.partial"])
      appendFileSync(join(out, name), "torn");
    await resume(out, { threads: 1 });
    expect(outcomeOf(out)).toEqual(await unbroken(`${sampler}-whole`, subject, options));
  });

  test("when auto was stopped in its pilot runs", async () => {
    const [subject, out] = [ising({ lattice: [6, 6] }), path("pilots")];
    await sample(subject, { ...common, out, signal: AbortSignal.abort() });
    await resume(out, { threads: 1 });
    expect(outcomeOf(out)).toEqual(await unbroken("pilots-whole", subject, common));
  });

  test("from a checkpoint that the timer wrote", async () => {
    const [out, copy] = [path("timed"), path("timed-copy")];
    const filter = (name) => !name.includes("lock-");
    let isCopied = false;
    function onDraws() {
      if (!isCopied) cpSync(out, copy, { recursive: true, filter });
      isCopied = true;
    }
    await sample(model, { ...plain, out, checkpointEvery: 0, onDraws });
    const stages = [];
    await resume(copy, { threads: 1, onProgress: ({ stage }) => stages.push(stage) });
    expect(stages[0]).toBe("measuring");
    expect(outcomeOf(copy)).toEqual(outcomeOf(out));
  });

  test("for a comparison, whose later samplers had not begun", async () => {
    const options = { ...common, samplers: ["metropolis", "glauber"] };
    await compare(model, { ...options, out: path("both"), ...stoppingWhen(whenMeasuring) });
    const [resumed, whole] = [
      await resumeComparison(path("both")),
      await compare(model, { ...options, thin: undefined }),
    ];
    expect(resumed.exact).toEqual(whole.exact);
    for (const name of options.samplers)
      expect(resumed.runs[name].estimates).toEqual(whole.runs[name].estimates);
  });

  test("for a target whose states are objects, once it is handed over again", async () => {
    const subject = target({
      initial: { seen: new Map([["place", 0n]]) },
      energy: ({ seen }) => Number(seen.get("place")),
      move: ({ seen }, random) => ({
        seen: new Map([["place", (seen.get("place") + BigInt(1 + random.below(4))) % 5n]]),
      }),
    });
    const out = path("objects");
    await sample(subject, { ...plain, out, ...stoppingWhen(whenMeasuring) });
    await expect(resume(out)).rejects.toThrow(/pass it to resume\(\) as model/);
    await expect(resume(out, { model })).rejects.toThrow(/another model/);
    await resume(out, { model: subject });
    expect(outcomeOf(out)).toEqual(await unbroken("objects-whole", subject, plain));
  });
});

test("a folder holds every seventh draw of the same run unstored", async () => {
  const options = { ...common, sampler: "multicanonical" };
  const { result } = await unbroken("thinned", model, options);
  const all = [];
  for await (const draw of draws(model, { ...options, thin: undefined })) all.push(draw);
  const kept = all.filter(({ index }) => index % 7 === 0);
  const run = openRun(path("thinned"));
  const [{ chains }] = run.blocks();
  const stored = [...run.configurations()].map(({ chain, index, configuration }) => ({
    energy: chains[chain].values.energy[index],
    logWeight: chains[chain].logWeights[index],
    ofConfiguration:
      -configuration.reduce(
        (sum, colour) => sum + configuration.filter((other) => other === colour).length,
        0,
      ) / 12,
  }));
  expect(stored).toEqual(
    kept.map(({ values: { energy }, logWeight }) => ({ energy, logWeight, ofConfiguration: energy })),
  );
  expect(result.estimates).toEqual((await sample(model, { ...options, thin: undefined })).estimates);
});

describe("a finished run", () => {
  test("is extended to a new total, or for more time, and keeps its draws", async () => {
    const out = path("extended");
    await sample(model, { ...plain, out });
    const first = readFileSync(join(out, "draws.f64"));
    expect((await resume(out, { sweeps: 100 })).sweeps).toBe(100);
    expect(openRun(out).manifest.stored.draws).toBe(15);
    const { sweeps } = await resume(out, { time: 0.01 });
    expect(sweeps).toBeGreaterThan(100);
    expect((await resume(out, { sweeps: sweeps + 5 })).sweeps).toBe(sweeps + 5);
    expect(readFileSync(join(out, "draws.f64")).subarray(0, first.length)).toEqual(first);
  });

  test("is left as it is by a plain resume, a smaller total, or a new run", async () => {
    const out = path("finished");
    const result = await sample(model, { ...plain, out });
    const before = contentsOf(out);
    expect(await resume(out)).toEqual(result);
    await expect(resume(out, { sweeps: 59 })).rejects.toThrow(/has measured 60 already/);
    await expect(sample(model, { ...plain, out })).rejects.toThrow(/already holds a run/);
    await expect(sample(model, { ...plain, out: path("") })).rejects.toThrow(/is not empty/);
    expect(contentsOf(out)).toEqual(before);
  });
});

describe("damage", () => {
  const flipByte = (file) =>
    writeFileSync(
      file,
      readFileSync(file).map((byte, index, all) => (index === all.length - 40 ? ~byte : byte)),
    );

  test.each([
    ["cut short", (file) => truncateSync(file, 500)],
    ["emptied", (file) => truncateSync(file, 0)],
    ["altered", flipByte],
  ])("to a checkpoint is noticed, and the one before serves: %s", async (name, damage) => {
    const out = path(name);
    await sample(model, { ...plain, out, ...afterSlices(1) });
    await resume(out, stoppingWhen(whenMeasuring));
    damage(join(out, "checkpoint.bin"));
    const warnings = [];
    await resume(out, { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([
      expect.stringMatching(/checkpoint.bin is cut short or damaged; going back to the checkpoint before/),
    ]);
    expect(outcomeOf(out)).toEqual(await unbroken(`${name}-whole`, model, plain));
  });

  test.each([
    ["checkpoint.bin", /cannot be extended/],
    ["draws.f64", /draws.f64 is missing or cut short/],
    ["run.json", /run.json is cut short/],
  ])("to %s of a finished run is refused, with nothing overwritten", async (name, cause) => {
    const out = path(`cut-${name}`);
    await sample(model, { ...plain, out });
    truncateSync(join(out, name), 20);
    const before = contentsOf(out);
    await expect(resume(out, { sweeps: 100 })).rejects.toThrow(cause);
    expect(contentsOf(out)).toEqual(before);
  });
});
