import { expect, test } from "vitest";
import { readKnapsack } from "../../dist/formats/knapsack.js";

test.each([
  "2 7.5\n5 4\n3 2.5\n",
  "2 7.5\r\n5 4\r\n3 2.5\r\n1 0\r\n",
  "\uFEFFMy trip;\nitems;capacity\n2;7,5\n;\nValue;Weight\n5;4\n3;2,5\n",
  "# weight value\n2 7.5\n4 5\n2.5 3\nEND\n",
  "2,7.5\nweight,profit\n4,5\n2.5,3\n",
])("reads %j", (text) => {
  expect(readKnapsack(text)).toEqual({
    values: Float64Array.of(5, 3),
    weights: Float64Array.of(4, 2.5),
    capacity: 7.5,
  });
});

test.each([
  ["3 9\n5 4\n3 2\n", /^line 1 promises 3 items, but the file has 2/],
  ["1 9\n5 4\n3 2\n", /^line 1 promises 1 items, but the file has 2/],
  ["2 9\n5 4\n3 -2\n", /^line 3: .*negative/],
  ["2 9\n1 5 4\n2 3 2\n", /^line 2: expected a value and a weight, but found 3/],
  ["2\n5 4\n3 2\n9\n", /^line 1: expected the number of items and the capacity/],
  ["2;9,5\n1.200;4\n3;2\n", /^line 2: 1.200 is ambiguous/],
  ["", /no rows/],
])("refuses %j", (text, message) => {
  expect(() => readKnapsack(text)).toThrow(message);
});
