import { expect, test } from "vitest";
import { InputError, mixing, potts, target } from "../../dist/index.js";
import { SAMPLER_NAMES, samplerNamed } from "../../dist/samplers/registry.js";
import { range } from "../support/chains.js";
import { reversibleSpectrum } from "../support/dense.js";
import { afterStages, pointLaw } from "../support/exact-chains.js";

const WITHOUT_MATRIX = ["equi-energy", "equi-energy-swap", "umbrella", "fitted-mixture"];
const model = potts({ q: 3, n: 4 });

test.each(SAMPLER_NAMES.filter((name) => !WITHOUT_MATRIX.includes(name)))(
  "%s has a gap below its bound",
  (sampler) => {
    const found = mixing(model, { sampler, beta: 2, measure: ["gap", "bound"] });
    expect(found.kinds.log10Gap).toBe("exact");
    expect(found.log10Gap).toBeLessThanOrEqual(found.log10GapUpperBound + 1e-9);
  },
);

test.each(WITHOUT_MATRIX)("%s is refused with its reason", (sampler) => {
  const request = () => mixing(model, { sampler, beta: 2 });
  expect(request).toThrow(InputError);
  expect(request).toThrow(/no fixed transition matrix to analyse: its (archives|rings|windows|proposals)/);
});

test.each(["wolff", "swendsen-wang"])("the gap of %s is that of its dense matrix", (sampler) => {
  const { stages } = samplerNamed(sampler).frozenChain(model, 4, {});
  const states = range(5, (first) =>
    range(5 - first, (second) => Int32Array.of(first, second, 4 - first - second)),
  ).flat();
  const rows = states.map((from) => {
    const law = afterStages(pointLaw(from), stages);
    return states.map((to) => law.get(to.join())?.probability ?? 0);
  });
  expect(10 ** mixing(model, { sampler, beta: 4 }).log10Gap).toBeCloseTo(1 - reversibleSpectrum(rows)[1], 9);
});

test.each(["metropolis", "multicanonical"])(
  "summing the proposals of %s equals replaying its steps",
  (name) => {
    const [summed, replayed] = [name, { ...samplerNamed(name), metropolisPart: undefined }].map(
      (sampler) =>
        mixing(potts({ q: 4, n: 30 }), { sampler, beta: 3.3, levels: 17, measure: "bound" })
          .log10GapUpperBound,
    );
    expect(summed).toBeCloseTo(replayed, 10);
  },
);

test("a bound on a move with too many outcomes is refused", () => {
  const options = { sampler: "swendsen-wang", beta: 2.8, measure: "bound" };
  expect(() => mixing(potts({ q: 3, n: 10_000 }), options)).toThrow(
    /more outcomes of one step than the limit/,
  );
});

test("a user's target and auto are refused with their reasons", () => {
  const normal = target({ dimension: 1, logDensity: ([x]) => -(x ** 2) / 2, initial: [0] });
  expect(() => mixing(normal)).toThrow(/cannot be listed; sample it/);
  expect(() => mixing(model, { sampler: "auto", beta: 2 })).toThrow(/name the one to analyse/);
});
