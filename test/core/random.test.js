import { expect, test } from "vitest";
import { Random, seededWords } from "../../dist/core/random.js";
import { Urn } from "../../dist/core/urn.js";
import { chiSquareScore, weightedLaw } from "../support/exact-chains.js";

/** A generator whose words are given, to reach the cases that chance would take years to. */
function scripted(...words) {
  return Object.assign(new Random(new Int32Array(4)), { word: () => words.shift() | 0 });
}

test("the generator gives the published xoshiro128** sequence", () => {
  const random = new Random(Int32Array.of(1, 2, 3, 4));
  expect(Array.from({ length: 5 }, () => random.word())).toEqual([11520, 0, 5927040, 70819200, 2031721883]);
});

test("seeds and streams that differ in any bit give different words", () => {
  const seeds = [0, 1, 2 ** 32, 2 ** 40, 2 ** 40 + 1, Number.MAX_SAFE_INTEGER];
  const words = seeds.flatMap((seed) => [0, 1, -1].flatMap((stream) => [...seededWords(seed, stream)]));
  expect(new Set(words).size).toBe(words.length);
});

test.each([
  ["below", (random) => random.below(5), [1, 1, 1, 1, 1]],
  ["below a limit that leaves a quarter over", (random) => random.below(3 * 2 ** 29) % 3, [1, 1, 1]],
  ["byCount", (random) => random.byCount([3, 0, 1, 2], 6), [3, 0, 1, 2]],
  ["fromUrn", (random) => random.fromUrn(new Urn([-Infinity, 0, Math.log(3)])), [0, 1, 3]],
  ["accept", (random) => Number(random.accept(Math.log(0.75))), [1, 3]],
  ["geometric", (random) => Math.min(random.geometric(0.5), 3), [4, 2, 1, 1]],
])("%s follows its law", (_name, draw, weights) => {
  const random = new Random(seededWords(1));
  const possible = [...weights.keys()].filter((index) => weights[index] > 0).map((index) => [index]);
  const law = weightedLaw(possible, ([index]) => Math.log(weights[index]));
  const drawn = Array.from({ length: 40_000 }, () => [draw(random)]);
  expect(chiSquareScore(drawn, law)).toBeLessThan(4);
});

test("a probability below one word's resolution is settled by further words", () => {
  const logRatio = Math.log(2 ** -34);
  expect(scripted(0, 0.24 * 2 ** 32, 0).accept(logRatio)).toBe(true);
  expect(scripted(0, 0.26 * 2 ** 32, 0).accept(logRatio)).toBe(false);
  expect(scripted(1).accept(logRatio)).toBe(false);
});
