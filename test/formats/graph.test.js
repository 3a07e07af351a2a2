import { InputError, readGraph } from "equienergy";
import { describe, expect, test } from "vitest";

/** Each edge as its ends' labels, in a fixed order, and its weight. */
function edgesOf(text, options) {
  const { labels, from, to, weights } = readGraph(text, options);
  const name = (vertex) => labels?.[vertex] ?? String(vertex + 1);
  return Array.from(
    weights,
    (weight, edge) => `${[name(from[edge]), name(to[edge])].sort().join("–")} ${weight}`,
  ).sort();
}

describe("one weighted triangle", () => {
  const clean = "1 2 1.5\n2 3 -2\n3 1 4\n";
  test.each([
    ["a plain list", clean],
    ["Gset, with CRLF and comments after the header", "3 3\r\n# edges\r\n1 2 1.5\r\n2 3 -2\r\n\r\n3 1 4"],
    ["Gset under a title", `My first graph\n3 3\n${clean}`],
    ["tabs and a byte order mark", `\uFEFF${clean.replaceAll(" ", "\t")}`],
    ["spaces and decimal commas", clean.replace(".", ",")],
    ["a spreadsheet", "Couplings, run 3;;\n;;\nFROM;TO;Weight\n1;2;1,5\n2;3;−2\n3;1;4;;\n"],
    ["columns in another order", ',Weight,Type,Target,Source\n0,1.5,x,2,1\n1,-2,x,3,2\n2,4,x,"1",3\n'],
    ["an unknown header", `left right force\n${clean}`],
    ["NetworkX", "1 2 {'weight': 1.5}\n2 3 {'colour': 1, 'weight': -2}\n3 1 {'weight': 4}\n"],
    ["NetworkX with NumPy", "1 2 {'weight': np.float64(1.5)}\n2 3 {'weight': -2}\n3 1 {'weight': 4}\n"],
    ["tabs that indent and align", clean.replaceAll(" ", "\t\t").replace(/^\d/gm, "\t$&")],
    ["a title that starts with a year", `2024 couplings\n3 3\n${clean}`],
    ["Gset with a footer", `3 3\n${clean}\nSource: notebook\n`],
    ["Gset from NumPy", `3.0e+00 3.0e+00\n${clean}`],
    ["DIMACS with spaces and tabs", "p edge 3 3\ne 1 2\t1.5\ne 2 3\t-2\ne 3 1\t4\nEOF"],
    ["a comment that quotes a DIMACS header", `# p edge 3 3\n${clean}`],
    ["both directions", `${clean}2 1 1.5\n1 3 4\n`],
    ["weighted DIMACS", "c note\nP EDGE 3 3\nE 1 2 1.5\ne 2 3 -2\nn 1 7\ne 3 1 4e0\n"],
    [
      "one triangle and a diagonal",
      `%%MatrixMarket matrix coordinate real symmetric\n%\n3 3 4\n2 2 9\n${clean}`,
    ],
    ["a symmetric array", "%%MatrixMarket matrix array real symmetric\n3 3\n7\n1.5\n4\n7\n-2\n7\n"],
    ["a general array", "%%MatrixMarket matrix array real general\n3 3\n0\n1.5\n4\n0\n0\n-2\n0\n0\n0\n"],
  ])("%s", (_, text) => {
    expect(edgesOf(text)).toEqual(["1–2 1.5", "1–3 4", "2–3 -2"]);
    expect(readGraph(text).vertices).toBe(3);
    expect(readGraph(text).fields).toBeUndefined();
  });
});

test("the queen graph, listed in both directions, has each edge once", () => {
  const squares = [...Array(25).keys()];
  const attacks = (first, second) => {
    const [rows, files] = [Math.floor(first / 5) - Math.floor(second / 5), (first % 5) - (second % 5)];
    return first !== second && (rows * files === 0 || Math.abs(rows) === Math.abs(files));
  };
  const lines = squares.flatMap((first) =>
    squares.filter((second) => attacks(first, second)).map((second) => `e ${first + 1} ${second + 1}`),
  );
  expect([...readGraph(`p edge 25 320\n${lines.join("\n")}\n`).weights]).toEqual(Array(160).fill(1));
});

test("a header's vertices count even without edges, and there is no vertex 0", () => {
  expect(readGraph("p edge 4 1\ne 1 2\n")).toMatchObject({
    vertices: 4,
    labels: undefined,
    from: Int32Array.of(0),
  });
});

test("labels are kept as they are written", () => {
  expect(readGraph("b a\n10 2\n01 __proto__\n").labels).toEqual(["b", "a", "10", "2", "01", "__proto__"]);
  expect(readGraph("1 01 2\n1.0 1 3\n").labels).toEqual(["1", "01", "1.0"]);
  expect(edgesOf("u v\nv w\n")).toEqual(["u–v 1", "v–w 1"]);
  expect(edgesOf('New York,Zo\u00eb,2\n"Paris, TX",Zoe\u0308,3\n')).toEqual([
    "New York–Zoë 2",
    "Paris, TX–Zoë 3",
  ]);
});

test("a long list keeps its labels and its line numbers", () => {
  const text = Array.from({ length: 20000 }, (_, edge) => `v${edge},v${(7 * edge + 1) % 20000},1\r\n`).join(
    "",
  );
  expect(readGraph(text).vertices).toBe(20000);
  expect(() => readGraph(`${text}v8,v1,2`)).toThrow("lines 2 and 20001 give (v1, v8) two weights, 1 and 2");
});

test("a weighted loop is a field, and a bare loop is dropped", () => {
  expect(readGraph("a b 1\nb b -0.5\n")).toMatchObject({
    fields: Float64Array.of(0, -0.5),
    to: Int32Array.of(1),
  });
  expect(readGraph("a b\nb b\n").fields).toBeUndefined();
});

test("the format settles whether a first row of two numbers is a header", () => {
  const text = "3 2\n1 2\n1 3\n";
  expect(() => readGraph(text)).toThrow(/^line 1: .*--format/);
  expect([edgesOf(text, { format: "gset" }).length, edgesOf(text, { format: "edges" }).length]).toEqual([
    2, 3,
  ]);
});

test.each([
  ["1 2 1\n# note\n2 1 3\n", /^lines 1 and 3 give \(1, 2\) two weights/],
  ["3 2\n1 2 1\n2 4 1\n", /^line 3: a vertex must be a whole number from 1 to 3, not 4/],
  ["3 2\n0 2 1\n2 3 1\n", /^line 2: .* not 0/],
  ["3 5\n1 2 1\n", /^line 1 promises 5 edges, but the file has 1/],
  ["3 2\n1 2 1\n2 3\n", /^line 3: expected two vertices and a weight, but found 2 cells/],
  ["a b 1\nb c x\nc d 2\n", /^line 2: "x" is not a finite number/],
  ["a b x\nb c 1\n", /^line 1: "x" is not/],
  ["1 2 1.0e999\n", /^line 1: .*not a finite number/],
  ["a b 1\nb c\n", /^line 2: this edge has no weight/],
  ["a b\nb c 2\n", /^line 2: expected 2 cells, but found 3/],
  ["1 2 3 4\n2 3 4 5\n", /^line 1: .*name the columns/],
  ["from,to,year,miles\na,b,1999,3\n", /^line 1: several columns hold numbers/],
  ["a;b;1,250\nb;c;2\n", /^line 1: 1,250 is ambiguous/],
  ["p edge 3 1\nq 1 2\n", /^line 2: a DIMACS edge starts with e/],
  ["p edge 1e12 0\n", /^line 1: the number of vertices must be/],
  ["%%MatrixMarket matrix coordinate real general\n2 3 0\n", /^line 2: .*square/],
  ["%%MatrixMarket matrix array real general\n2 2\n0\n1\n", /^line 2 promises 4 entries/],
  ["Run number 7\n1 2 1\n2 3 1\n", /^line 1 is unlike the other rows.*--format edges/],
  ["1 2\n2 3\n(2 rows)\n", /^line 3 is unlike/],
  ["a b\nb c\nSource: notebook\n", /^line 3 is unlike/],
  ["from,to,force\na,b,n/a\nb,c,2\n", /^line 2: "n\/a" is not/],
  ["3 1\n1 2 1\nmore\n2 3 1\n", /^line 3 is not a row of numbers/],
  ["1;2;0,5\n2;3;1.200\n", /^line 2: 1.200 is ambiguous/],
  ["p edge 32\ne 1 2\ne 2 3\n", /^line 1: a DIMACS file starts/],
  ["12 {'weight': 1}\n2 3 {}\n3 4 {'weight': 2}\n4 1 {}\n", /^line 1: /],
  ["# nothing\n", /no edges/],
])("refuses %j", (text, message) => {
  expect(() => readGraph(text)).toThrow(InputError);
  expect(() => readGraph(text)).toThrow(message);
});
