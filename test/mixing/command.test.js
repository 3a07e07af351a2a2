import { execFileSync } from "node:child_process";
import { openSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fitDecay } from "../../dist/exact/mixing/decay.js";
import { InputError, mixing, mixingBySize, potts } from "../../dist/index.js";
import { equienergy, expectRefusal } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

const path = scratch();

test("prints each measure's fields, and what kind of number each is", () => {
  const found = equienergy(
    "mixing potts --q 3 --n 30 --beta 2.9 --measure gap,bound,escape,distance,bias --json",
  ).json();
  expect(found.log10Gap).toBeCloseTo(-3.0499630055, 8);
  expect(found.mixingSteps).toBe(1544);
  expect(found.distanceCurve.at(-1).step).toBe(1544);
  expect(found.kinds).toMatchObject({
    log10Gap: "exact",
    log10SymmetricGap: "exact",
    log10EscapeSteps: "exact",
    stationaryBias: "exact",
    log10GapUpperBound: "upper bound",
    mixingBounds: "bounds",
  });
});

test("describes every measure in words", () => {
  const { stdout } = equienergy(
    "mixing potts --q 3 --n 30 --beta 2.9 --measure gap,bound,conductance,escape,distance",
  );
  expect(stdout).toMatch(/^gap +0\.000891327 +exact$/m);
  expect(stdout).toMatch(/^mixing steps +1,544 +exact/m);
  expect(stdout).toMatch(/^conductance .* upper bound; cut: \d+ states/m);
});

test("a list of sizes gives a table and a fit", () => {
  const { stdout } = equienergy("mixing potts --q 3 --n 90,30,60 --beta 5");
  expect(stdout).toMatch(/^30 .*\n60 .*\n90 /m);
  expect(stdout).toMatch(/^gap +looks exponential: .* fit/m);
  expect(stdout).toMatch(/^symmetric gap +looks polynomial/m);
});

test("the fit recovers a power, and an exponential behind a power", () => {
  const sizes = [100, 300, 1000, 3000];
  const fitOf = (law) => fitDecay(sizes, sizes.map(law).map(Math.log10));
  expect(fitOf((n) => 5 / n ** 2.2)).toMatchObject({
    shape: "polynomial",
    power: expect.closeTo(-2.2, 9),
    rate: 0,
  });
  expect(fitOf((n) => Math.exp(-n / 500) / n ** 2)).toMatchObject({
    shape: "exponential",
    power: expect.closeTo(-2, 9),
    rate: expect.closeTo(-0.002, 12),
  });
  expect(fitOf((n) => 1 / (n * Math.log(n))).shape).toBe("polynomial");
  expect(fitDecay([16, 32, 64], [5.43e-4, 1.94e-4, 4.46e-5].map(Math.log10)).shape).toBe("polynomial");
});

test.each([
  ["potts --q 3 --n 1e4 --beta 2.8", /N = 10,000 needs about 25,005,000 states.*limit of 4,000,000.*bound/],
  ["potts --q 3 --n 30 --beta 1 --normalise", /--normalise does not go with a model/],
  ["--matrix chain.csv --beta 1", /--beta does not go with --matrix/],
  ["--json", /name a model/],
  ["chain.csv", /give --matrix chain\.csv/],
  ["potts --q 3 --n 9 --sampler wang-landau --windows 3", /--windows tunes a run/],
])("mixing %s is refused", (flags, cause) => expectRefusal(`mixing ${flags}`, cause));

test("the help lists only the options that shape an analysis", () => {
  const { stdout } = equienergy("mixing --help");
  expect(stdout).toMatch(/--rungs.*--dampening/s);
  expect(stdout).not.toMatch(/equi-energy|umbrella|--rings|--windows|--archive|tuned/);
});

test("a task that never yields still shows signs of life", () => {
  const heartbeat = new URL("../../dist/cli/heartbeat.js", import.meta.url);
  // The task blocks until the other thread has written.
  const program = `
    import { fstatSync } from "node:fs";
    import { withHeartbeat } from "${heartbeat}";
    await withHeartbeat(async () => { while (fstatSync(2).size === 0); }, 10);`;
  const log = path("log");
  const stdio = ["ignore", "ignore", openSync(log, "w")];
  execFileSync(process.execPath, ["--input-type=module", "--eval", program], { stdio, timeout: 20_000 });
  expect(readFileSync(log, "utf8")).toMatch(/^still computing, after \d+ s$/m);
});

test.each([
  [{ q: 3, n: 300 }, { sampler: "ebbers-lowe", levels: 2 }, /operations, past the limit.*measure bound/],
  [{ q: 3, n: 1e6 }, { measure: "bound" }, /classes, past the limit.*no measure is cheaper/],
  [{ q: 3, n: 20 }, { sampler: "swendsen-wang" }, /more outcomes.*it too is out of reach/],
  [{ q: 3, n: 2000 }, { measure: "distance" }, /steps to mix, or more/],
  [{ q: 10, n: 300 }, {}, /states, past the limit/],
  [{ q: 3, n: 150 }, { beta: 5, measure: "distance" }, /steps to mix.*measure gap/],
  [{ q: 3, n: 30 }, { beta: 2000 }, /less likely than 1e-300|below 1e-308/],
  [{ q: 3, n: 9 }, { measure: "gaps" }, /did you mean gap/],
  [{ q: 3, n: 9 }, { measure: [] }, /name a measure/],
  [{ q: 3, n: 9 }, { beta: undefined }, /beta is required/],
  [{ q: 3, n: 9 }, { memory: "visits" }, /option of ebbers-lowe, not of metropolis/],
  [{ q: 3, n: 9 }, { sampler: "ebbers-lowe", archive: "growing" }, /only a full archive/],
  [
    { q: 3, n: 9 },
    { sampler: "ebbers-lowe", memory: "distinct-literal", measure: "bound" },
    /keeps the target/,
  ],
  [{ q: 3, n: 9 }, { measure: "escape", escapeTo: 2 }, /no state has largestShare ≥ 2/],
])("%o with %o is refused", (size, options, cause) => {
  const request = () => mixing(potts(size), { beta: 2.8, ...options });
  expect(request).toThrow(InputError);
  expect(request).toThrow(cause);
});

test("a size listed twice is refused, and two sizes give no fit", () => {
  const bySize = (...sizes) =>
    mixingBySize(
      sizes.map((n) => potts({ q: 3, n })),
      { beta: 1 },
    );
  expect(() => bySize(6, 9, 6)).toThrow(/6 is listed twice/);
  expect(bySize(6, 9).fits).toEqual({});
});

test("one site has a gap, and a reason for each figure that it lacks", () => {
  const found = mixing(potts({ q: 3, n: 1 }), { beta: 2, measure: ["gap", "bound", "escape"] });
  expect(10 ** found.log10Gap).toBeCloseTo(0.75, 12);
  expect(Object.keys(found.notes)).toEqual(["log10SymmetricGap", "log10GapUpperBound", "log10EscapeSteps"]);
});
