import { expect, test } from "vitest";
import { diagnose } from "../../dist/index.js";
import { autoregressive } from "../support/series.js";

const noise = autoregressive();
const drawsOf = (change = (value) => value, chains = noise) =>
  chains.map((chain, index) => ({ x: chain.map((value, draw) => change(value, index, draw)) }));

test("independent draws are mixed, with a caveat", () => {
  const { verdict, estimates } = diagnose(drawsOf());
  expect(verdict).toEqual({
    status: "mixed",
    reason: expect.stringMatching(/rule out a mode that was never seen/),
  });
  expect(Math.abs(estimates.x.mean)).toBeLessThan(4 * estimates.x.mcse);
});

test.each([
  ["all chains constant", drawsOf(() => 0.1), "undecided", /same constant/],
  [
    "one chain constant",
    drawsOf((value, chain) => (chain === 2 ? 0 : value)),
    "trapped",
    /never moves in chain 3/,
  ],
  ["each a different constant", drawsOf((_, chain) => chain), "trapped", /frozen at different values/],
  ["chains in two modes", drawsOf((value, chain) => value + 5 * (chain % 2)), "trapped", /stay apart/],
  ["one chain far wider", drawsOf((value, chain) => value * (chain ? 1 : 10)), "trapped", /stay apart/],
  ["drift", drawsOf((value, _, draw) => value + draw / 200), "undecided", /R-hat .* run longer/],
  ["too few draws", drawsOf(undefined, autoregressive({ length: 80 })), "undecided", /ESS of \d+, below 400/],
  ["a NaN", drawsOf((value, _, draw) => (draw === 7 ? Number.NaN : value)), "undecided", /not finite/],
  ["a single chain", drawsOf().slice(0, 1), "undecided", /one chain/],
  ["a repeated chain", [...drawsOf(), drawsOf()[1]], "undecided", /chains 2 and 5 are identical/],
])("%s", (_, chains, status, reason) => {
  expect(diagnose(chains).verdict).toEqual({ status, reason: expect.stringMatching(reason) });
});

test("a shift of 1e9 changes neither the variance nor the ESS", () => {
  const [plain, shifted] = [0, 1e9].map((shift) => diagnose(drawsOf((value) => value + shift)).estimates.x);
  for (const field of ["sd", "mcse", "ess", "essTail", "rhat"])
    expect(shifted[field] / plain[field]).toBeCloseTo(1, 5);
});

test("weights move the estimate to their target, and cost effective draws", () => {
  const tilted = (slope) =>
    diagnose(drawsOf(), { logWeights: noise.map((chain) => chain.map((value) => 1000 + slope * value)) });
  const { mean, mcse } = tilted(0.5).estimates.x;
  expect(Math.abs(mean - 0.5)).toBeLessThan(4 * mcse);
  expect(mcse / Math.sqrt((Math.exp(0.25) * 1.25) / 4000)).toBeCloseTo(1, 0.5);
  expect(tilted(50).verdict).toEqual({
    status: "undecided",
    reason: expect.stringMatching(/carry all the weight/),
  });
});

test.each([
  [[], /number of chains/],
  [noise, /expected a list of chains/],
  [[{ x: noise[0] }, { y: noise[1] }], /chain 1 has no variable y/],
  [[{ x: noise[0] }, { x: noise[1].subarray(1) }], /chain 2 has 999 draws of x/],
  [[{ x: [1, 2, 3] }], /number of draws/],
  [[{ x: [1, 2, 3, 4, 5, null] }], /not a number/],
])("bad input %# is refused", (chains, cause) => {
  expect(() => diagnose(chains)).toThrow(cause);
});
