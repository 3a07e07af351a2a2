import { expect, test } from "vitest";
import { readMatrix } from "../../dist/formats/matrix.js";
import { InputError } from "../../dist/index.js";
import { range } from "../support/chains.js";

const MATRIX = [
  [0.75, 0.25],
  [0.5, 0.5],
];
const market = (type, body) => `%%MatrixMarket matrix ${type}\n% a comment\n${body}\n`;

function read(text) {
  const { size, entries, labels } = readMatrix(text);
  const rows = range(size, () => range(size, () => 0));
  for (const [row, column, value] of entries) rows[row][column] += value;
  return { rows, labels };
}

test.each([
  ["commas", "0.75,0.25\n0.5,0.5"],
  ["spaces", "  7.5e-01   2.5E-01\n  .5 .5\n"],
  ["decimal commas", "0,75;0,25\n0,5;0,5\n"],
  ["a BOM, CRLF and blank rows", "\uFEFF0.75\t0.25\r\n\r\n0.5\t0.5\r\n\t\r\n"],
  ["fractions", "3/4 1/4\n1/2 1/2"],
  ["fractions and commas", "3/4, 1/4\n1/2, 1/2"],
  ["percentages", "75%;25 %\n50,0%;50%"],
  ["MATLAB's rows", "0.75 0.25;\n0.5 0.5;"],
  ["quoted decimal commas", '"0,75","0,25"\n"0,5","0,5"'],
  ["a margin", ";;0.75;0.25\n;;0.5;0.5"],
  ["Fortran", "7.5D-01 2.5d-1\n0.5D0 0.5D+00"],
  ["Markdown", "| | a | b |\n|---|---|---:|\n| a | .75 | .25 |\n| b | .5 | .5 |", ["a", "b"]],
  [
    "an array between a title and a footer",
    `sep=;\nWeather\n${market("array real general", "2 2\n3/4\n0,5\n1/4\n0,5\nEND")}`,
  ],
  ["a title", "Weather in 2024\n\n0.75,0.25\n0.5,0.5\n"],
  ["a footnote", "0.75,0.25\n0.5,0.5\nSource: station log\n"],
  ["a header written as decimals", "0.0 1.0\n0.75 0.25\n0.5 0.5", ["0.0", "1.0"]],
  ["a header", "dry,wet\n0.75,0.25\n0.5,0.5", ["dry", "wet"]],
  ["a numeric header", "0,1\n0.75,0.25\n0.5,0.5", ["0", "1"]],
  ["a header of bins", "10,20\n0.75,0.25\n0.5,0.5", ["10", "20"]],
  ["row labels", "dry,0.75,0.25\nwet,0.5,0.5", ["dry", "wet"]],
  ["pandas' index", ",0,1\n0,0.75,0.25\n1,0.5,0.5", ["0", "1"]],
  ["R's write.table", '"V1" "V2"\n"1" 0.75 0.25\n"2" 0.5 0.5', ["1", "2"]],
  ["a printed frame", "   1  2\n1  0.75 0.25\n2  0.5 0.5", ["1", "2"]],
  ["a title above a corner", "Weather,,\nfrom/to,DRY,WET\ndry,0.75,0.25\nwet,0.5,0.5", ["dry", "wet"]],
  ["columns in another order", ",wet,dry\ndry,0.25,0.75\nwet,0.5,0.5", ["dry", "wet"]],
  ["coordinates", market("coordinate real general", "2 2 4\n2 1 0.5\n1 1 0.75\n1 2 0.25\n2 2 0.5")],
  ["an array, column by column", market("ARRAY Real General", "2 2\n0.75\n0.5\n0.25\n0.5")],
])("%s", (_, text, labels) => {
  expect(read(text)).toEqual({ rows: MATRIX, labels });
});

test.each([
  market("coordinate integer symmetric", "2 2 3\n1 1 1\n2 1 2\n2 2 3"),
  market("array real symmetric", "2 2\n1\n2\n3"),
])("one triangle is mirrored, and its diagonal kept once", (text) => {
  expect(read(text).rows).toEqual([
    [1, 2],
    [2, 3],
  ]);
});

test("a first row that could be a header is data when the matrix needs it", () => {
  expect(read("0,1\n1,0")).toEqual({
    rows: [
      [0, 1],
      [1, 0],
    ],
  });
});

test.each([
  ["", /no rows of numbers/],
  ["0.5,0.5\n0.5,0.5\n0.5,0.5", /square, not 3 × 2/],
  ["7,3\n5,6\n2,9", /square, not 3 × 2/],
  ["1,0,0\n0,1\n0,0,1", /line 2 has 2 cells/],
  ["1,0,0\n0,one,0\n0,0,1", /line 2: "one" is not a number/],
  ["NA,0,0\n0,1,0\n0,0,1", /line 1: "NA" is not a number/],
  ["1,0,0\n0,,1\n0,0,1", /line 2 has an empty cell/],
  ["1,1e-400\n0,1", /1e-400 is too small/],
  ["1,1/0\n0,1", /"1\/0" is not a number/],
  ["1,200;30\n40;500", /1,200 is ambiguous/],
  [",a,b,Total\na,1,2,3\nb,3,4,7\nTotal,4,6,10", /"Total": it is not a state/],
  ["1.200;0,5\n1;2", /1.200 is ambiguous/],
  [',a,b\n"one\ntwo",1,0\nb,0,1', /line 2: a quote is left open/],
  [market("array real general", "1 1\n1.0e-400"), /too small/],
  [",b,c\na,1,0\nb,0,1", /name different states/],
  [market("coordinate complex general", "1 1 1\n1 1 1 0"), /"matrix coordinate complex general" is not read/],
  [market("coordinate real general", ""), /size line/],
  [market("coordinate real general", "2 3 0"), /square/],
  [market("coordinate real general", "2 2 2\n1 1 1"), /promises 2 entries, but the file has 1/],
  [market("coordinate real general", "2 2 1\n0 1 1"), /line 4: a row or column must be .* from 1 to 2/],
  [market("coordinate real symmetric", "2 2 2\n1 2 1\n2 1 1"), /lines 4 and 5 both give/],
])("%j is refused", (text, cause) => {
  expect(() => readMatrix(text)).toThrow(InputError);
  expect(() => readMatrix(text)).toThrow(cause);
});
