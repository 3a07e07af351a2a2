import { exact, phases, potts, sample } from "equienergy";
import { expect, test } from "vitest";
import { rhatText } from "../../dist/stats/verdict.js";
import { equienergy, expectRefusal } from "../support/cli.js";

const SMALL = "potts --q 3 --n 30 --beta 2.9";

test("--json prints the library's results", async () => {
  const model = potts({ q: 3, n: 30 });
  const { status, json } = equienergy(`sample ${SMALL} --sampler metropolis --sweeps 2e3 --seed 5 --json`);
  const { estimates, verdict, updates } = await sample(model, {
    beta: 2.9,
    sampler: "metropolis",
    sweeps: 2000,
    seed: 5,
  });
  expect(status).toBe(0);
  expect(json()).toMatchObject({
    estimates,
    verdict,
    updates,
    settings: { seed: 5, model: { q: 3, n: 30 } },
  });
  expect(equienergy(`exact ${SMALL} --json`).json()).toEqual(exact(model, { beta: 2.9 }));
  expect(equienergy("phases potts --q 3 --beta 3.5 --json").json()).toEqual(phases({ q: 3, beta: 3.5 }));
});

test("a trapped run leads with its verdict and exits 3, where compare exits 0", () => {
  const trap = "potts --q 10 --n 200 --beta 5.2 --start disordered --sweeps 500 --seed 1";
  const sampled = equienergy(`sample ${trap} --sampler metropolis`);
  expect(sampled.status).toBe(3);
  expect(sampled.stdout).toMatch(/^TRAPPED: .*largestShare +sampled +exact.*█/s);
  const compared = equienergy(`compare ${trap} --samplers metropolis,direct`);
  expect(compared.status).toBe(0);
  expect(compared.stdout).toMatch(/metropolis +TRAPPED.*\ndirect +mixed.*\nexact/);
});

test("an R-hat past its limit is never shown as the limit", () => {
  expect([1.0099, 1.01, 1.0101, 1.0234].map(rhatText)).toEqual(["1.010", "1.010", "1.011", "1.023"]);
});

test("--version prints the release", () => {
  expect(equienergy("--version")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+/),
  });
});

test("exact says when it has no law to add", () => {
  expect(equienergy("exact ising --lattice 8x8 --beta 0.4 --law").stderr).toMatch(/no law/);
});

test.each(["sample", "compare", "exact", "phases"])("%s --help has examples", (command) => {
  expect(equienergy(`${command} --help`).stdout).toContain(`Examples:\n  equienergy ${command} potts`);
});

test.each([
  ["sample potts --q 3 --n -5 --beta 1", /n must be a whole number.*-5/],
  ["sample potts --q 3 --n 2.5 --beta 1", /n must be a whole number.*2\.5/],
  ["sample potts --q 3 --n 1e9 --beta 1", /to 1,000,000/],
  ["sample potts --q 1 --n 5 --beta 1", /q must be a whole number from 2/],
  ["sample potts --q 3 --n 5 --beta NaN", /--beta.*NaN.*Expected a number/],
  ["sample potts --q 3 --n 5", /beta is required/],
  ["sample pots --q 3 --n 5 --beta 1", /did you mean potts/],
  [`sample ${SMALL} --sampler metropolos`, /did you mean metropolis/],
  [`sample ${SMALL} --swepes 5`, /--swepes.*--sweeps/],
  [`sample ${SMALL} --sweeps 5 --time 1s`, /either sweeps or time/],
  [`sample ${SMALL} --time soon`, /Expected a duration/],
  [`sample ${SMALL} --sampler glauber --levels 3`, /levels applies only to the sampler ebbers-lowe/],
  [`sample ${SMALL} --sampler ebbers-lowe --memory distinct`, /biased until/],
  [
    `sample ${SMALL} --sampler ebbers-lowe --memory distinct-literal --archive full`,
    /does not keep the target/,
  ],
  ["sample potts --q 9 --n 900 --beta 1 --sampler ebbers-lowe --archive full", /past the limit/],
  ["sample potts --q 3 --n 3000 --beta 1 --sampler ebbers-lowe --chains 1000", /memory limit/],
  [`compare ${SMALL} --samplers direct,glouber --time 1h`, /did you mean glauber/],
  ["exact potts --q 10 --n 1e6 --beta 1", /reach N = 20,000 at q = 10/],
  ["smaple", /smaple.*sample/],
])("%s is refused in one line", (command, cause) => expectRefusal(command, cause));
