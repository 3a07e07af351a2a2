import fc from "fast-check";
import { expect, test } from "vitest";
import { cellNumber } from "../../dist/formats/cell-number.js";
import { readDelimited } from "../../dist/formats/delimited.js";
import { linesOf } from "../../dist/formats/lines.js";
import { scanNumbers } from "../../dist/formats/scan-numbers.js";

test.each([
  ["commas", "a,b\n1.5,-2\n"],
  ["commas and spaces", 'a, "b"\n1.5, -2'],
  ["semicolons and decimal commas", "a;b\n1,5;-2"],
  ["tabs", "a\tb\n1,5\t-2"],
  ["aligned columns", '  "a"   b\n  1,5   −2  '],
  ["a byte order mark and CRLF", '\uFEFF"a","b"\r\n"1.5","-2"\r\n'],
  ["CR alone", "a,b\r1.5,-2\r"],
  ["padding and empty rows", "\n;;\na;b;\n;;\n1,5;-2;\n\n"],
  ["comments", '# x; y; z\na,b\n"# late, quoted"\n1.5,-2'],
  ["bars and a rule", " a   | b\n-----+---\n 1.5 | -2"],
  ["Excel's first line", "sep=;\na;b\n1,5;-2"],
  ["a comment after the numbers", "a b\n1.5 -2  # checked"],
  ["non-breaking spaces", 'a;\u00a0"b"\n1,5;\u00a0-2'],
  ["a title with other separators", "Run 4; final, really\na b\n1.5 -2"],
])("reads %s", (_, text) => {
  const { rows } = readDelimited(text);
  expect(rows.at(-2).cells).toEqual(["a", "b"]);
  expect(rows.at(-1).cells.map(cellNumber)).toEqual([1.5, -2]);
});

test("rows keep their line numbers, and the caller chooses the comments", () => {
  expect(readDelimited('% note\n%\n\ncat "New York"\n# 1', ["%"]).rows).toMatchObject([
    { line: 4, cells: ["cat", "New York"] },
    { line: 5, cells: ["#", "1"] },
  ]);
});

test.each(["", "0x10", "1.2.3", "1,2,3", "12,34.5", "Infinity", "1 200", "1d2", "10²"])(
  "%j is not a number",
  (cell) => {
    expect(cellNumber(cell)).toBeNaN();
  },
);

test.each(["-1200,5", "–1200.5", "-1,200.5", "−1.200,5", "-1\u00a0200,5", "-1.2005D+03"])(
  "%j is a number",
  (cell) => {
    expect(cellNumber(cell)).toBe(-1200.5);
  },
);

test("a control character is named, not shown", () => {
  expect(() => [...linesOf(["a\nb", "\n\x1b[31mc"])]).toThrow(/^line 3 holds the control character U\+001B;/);
});

test("lines are the same wherever the text is cut", () => {
  const text = "ab\r\ncd\r\ref\ngh";
  for (let cut = 0; cut <= text.length; cut++) {
    expect([...linesOf([text.slice(0, cut), text.slice(cut)])].flat()).toEqual(["ab", "cd", "", "ef", "gh"]);
  }
});

test("the fast scan reads a line exactly as the cells do, or declines it", () => {
  const cell = fc.oneof(fc.stringMatching(/^[-0-9.ex ]{0,4}$/), fc.stringMatching(/^-?\d{1,9}\.\d{0,12}$/));
  const numbers = new Float64Array(2);
  let scanned = 0;
  const property = fc.property(fc.array(cell, { minLength: 1, maxLength: 3 }), (cells) => {
    if (!scanNumbers(cells.join(), ",", numbers)) return;
    scanned++;
    expect([...numbers]).toEqual(readDelimited(`0,0\n0,0\n${cells.join()}`).rows[2].cells.map(cellNumber));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(scanned).toBeGreaterThan(100);
});
