import assert from "node:assert/strict";
import fc from "fast-check";
import { InputError } from "../../dist/core/input-error.js";
import { readDraws } from "../../dist/formats/draws.js";
import { readGraph } from "../../dist/formats/graph.js";
import { readKnapsack } from "../../dist/formats/knapsack.js";
import { chunksOf } from "../../dist/formats/lines.js";
import { readMatrix } from "../../dist/formats/matrix.js";
import { readQubo } from "../../dist/formats/qubo.js";

const LONGEST_MESSAGE = 400;
const MARKET = "%%MatrixMarket matrix";

const isIndex = (index, size) => Number.isInteger(index) && index >= 0 && index < size;

function assertGraph({ vertices, labels, from, to, weights }) {
  assert.ok(from.every((start, edge) => isIndex(start, to[edge]) && isIndex(to[edge], vertices)));
  assert.ok(!weights.some(Number.isNaN));
  if (labels) assert.equal(new Set(labels).size, vertices);
}

/** Each reader, with what must hold of any result, and sound files to start from. */
export const READERS = {
  graph: {
    read: readGraph,
    check: assertGraph,
    samples: [
      'source,target,weight\nAnna,"New York",1.5\nBo,Anna,-2\nBo,Bo,3\n',
      "1 2 {'weight': 1.5}\n2 3 {}\n3 4 {'weight': 2}\n4 1 {}\n",
      "My graph\n3 2\n1 2 1,5\n2 3 -2\n",
      "c note\np edge 3 2\ne 1 2\ne 2 3\n",
      `${MARKET} coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n`,
      `${MARKET} array real general\n2 2\n0\n1.5\n1.5\n0\n`,
    ],
  },
  qubo: {
    read: readQubo,
    check: assertGraph,
    samples: [
      "c offset = 1.5\np qubo 0 2 1 1\n0 0 5\n0 1 -6\n",
      "# vartype=BINARY\nx x 5\nx y -6e-1\n",
      "2 2\n1 1 5\n1 2 -6\n",
    ],
  },
  knapsack: {
    read: readKnapsack,
    check: ({ values, weights, capacity }) =>
      assert.ok([...values, ...weights, capacity].every((number) => number >= 0 && number < Infinity)),
    samples: ["2 7.5\n5 4\n3 2.5\n1 0\n", "Trip;\n2;7,5\nweight;value\n4;5\n2,5;3\n"],
  },
  matrix: {
    read: readMatrix,
    check: ({ size, entries }) =>
      assert.ok(
        entries.every(
          ([row, column, value]) => isIndex(row, size) && isIndex(column, size) && Number.isFinite(value),
        ),
      ),
    samples: [
      "Weather\n,dry,wet\ndry,3/4,25%\nwet,0.5,0.5\nSource: log\n",
      "0 1\n0.75 0.25\n0.5 0.5\n",
      `${MARKET} coordinate real general\n2 2 2\n1 2 1\n2 1 1.0\n`,
      `${MARKET} array real symmetric\n2 2\n0.5\n0.5\n0.5\n`,
    ],
  },
  draws: {
    read: (text) => readDraws([{ name: "file", chunks: chunksOf(text) }]),
    check: ({ chains }) =>
      assert.ok(
        new Set(chains.flatMap((chain) => Object.values(chain).map(({ length }) => length))).size <= 1,
      ),
    samples: [
      "chain,draw,log_weight,a[1]\n1,1,0,0.5\n1,2,-1,inf\n2,1,0,3\n2,2,1,2.5\n",
      "# method = sample\n# num_warmup = 1\n# save_warmup = 1\nlp__,divergent__,a.1\n-7,0,1\n# Adapted\n-6,1,2\n",
      "# x y\n0.5 1\n0.25 2\n",
      "x\n0.5\n-1\n",
    ],
  },
};

const TOKENS = [
  ...' \t\n\r,;|"#%.-+019ecpx/=:()[]{}_\0\x1b\x9b\u00a0\u2028\uFEFF−é',
  ...[
    "1e999",
    "1e-999",
    "16000000",
    "4294967296",
    "1e15",
    "NaN",
    "NA",
    "1,250",
    ",000",
    ".1",
    "1.0D-3",
    "1 ",
  ],
  ...[
    "1,",
    "a,",
    "1 2\n",
    "a\n",
    '""',
    '" ',
    '",',
    " {",
    "'weight': ",
    "# ",
    " \n",
    "---",
    "sep=;\n",
    "Total",
  ],
  ...["p edge ", "p qubo ", "e ", "# offset ", "vartype", "weight", "chain", "__proto__", `${MARKET} `],
];
const token = fc.constantFrom(...TOKENS);

function edited(text, { place, removed, inserted, times }) {
  const at = place % (text.length + 1);
  return text.slice(0, at) + inserted.repeat(times) + text.slice(at + removed);
}

/** A sample with a few edits, each of which repeats its text so many `times`. */
export function mutants(samples, times = 1, mostEdits = 4) {
  const edit = fc.record({
    place: fc.noBias(fc.nat()),
    removed: fc.nat(4),
    inserted: fc.noBias(
      fc.oneof(
        token,
        token,
        fc.tuple(token, token).map((pair) => pair.join("")),
        fc.constant(""),
      ),
    ),
    times: fc.constant(times),
  });
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: mostEdits }))
    .map(([sample, edits]) => edits.reduce(edited, sample));
}

/** The first lines of a sample, then rows of any cells. */
export function tables(samples) {
  const small = fc.nat(3).map(String);
  const rows = fc.array(fc.array(fc.oneof(small, small, small, token), { maxLength: 4 }), { maxLength: 6 });
  return fc
    .tuple(fc.constantFrom(...samples), fc.nat(3), rows, fc.constantFrom(..." ,;\t|"))
    .map(([sample, kept, cells, separator]) =>
      [...sample.split("\n").slice(0, kept), ...cells.map((row) => row.join(separator))].join("\n"),
    );
}

/** Throws unless the outcome is a sound result or a short, printable refusal. Returns whether the text was read. */
export function assertOutcome({ read, check }, text) {
  try {
    check(read(text));
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    assert.ok(error.message.length <= LONGEST_MESSAGE, `a long message: ${error.message.slice(0, 100)}`);
    assert.doesNotMatch(error.message, /[\p{Cc}\u2028]|undefined/u);
    return false;
  }
}
