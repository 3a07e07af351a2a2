import { readQubo } from "equienergy";
import { expect, test } from "vitest";

/** The energies of 000, 100, 010, 110, … */
function energies(text, options) {
  const { from, to, weights, linear, offset } = readQubo(text, options);
  return Array.from({ length: 2 ** linear.length }, (_, bits) => {
    const bit = (variable) => (bits >> variable) & 1;
    const single = linear.reduce((sum, value, variable) => sum + value * bit(variable), offset);
    return weights.reduce((sum, value, term) => sum + value * bit(from[term]) * bit(to[term]), single);
  });
}

const ONE_BASED = "2 3\n1 1 5\n2 2 3\n1 2 -6\n";

test.each([
  ["qbsolv counts from 0", "c note\np qubo 0 2 2 1\n0 0 5\n1 1 3\n0 1 -6\n", {}, [0, 5, 3, 2]],
  ["qbsolv variables may have no terms", "p qubo 0 2 1 0\n1 1 1e-9\n", {}, [0, 0, 1e-9, 1e-9]],
  ["MQLib maximises, and counts a coupler twice", ONE_BASED, {}, [0, -5, -3, 4]],
  ["Biq Mac minimises the same", ONE_BASED, { dialect: "biqmac" }, [0, 5, 3, -4]],
  ["dimod adds both triangles", "# vartype=BINARY\n0 0 5\n0 1 -2\n1 0 -4\n1 1 3\n", {}, [0, 5, 3, 2]],
  ["bare terms, given the dialect", "x;x;0,5\r\nx;y;1\r\n", { dialect: "coo" }, [0, 0.5, 0, 1.5]],
  ["an offset", "c offset = -1.5\np qubo 0 1 1 0\n0 0 2\n", {}, [-1.5, 0.5]],
  ["an offset as typeset", "c offset = −1,5D0\np qubo 0 1 1 0\n0 0 2\n", {}, [-1.5, 0.5]],
  ["an offset to maximise", "# Offset: 2\r\n1 1\r\n1 1 1\r\n", {}, [-2, -3]],
])("%s", (_, text, options, expected) => {
  expect(energies(text, options)).toEqual(expected);
});

test.each([
  ["0 0 5\n0 1 -6\n", {}, /--dialect/],
  ["0 0 5\n0 1 -6\n", { dialect: "mqlib" }, /^line 1: .*numbers of variables and terms/],
  [ONE_BASED, { dialect: "coo" }, /^line 1: .*has only rows/],
  [ONE_BASED, { dialect: "qbsolv" }, /starts with "p qubo"/],
  [ONE_BASED, { dialect: "mqlb" }, /did you mean mqlib/],
  [`# offset = 2 or so\n${ONE_BASED}`, {}, /the offset, "2 or so", is not/],
  ["p qubo 0 16000000 0 0\n", {}, /in no term/],
  ["# vartype=SPIN\n0 1 1\n", {}, /SPIN/],
  ["p qubo 0 2 1 1\n0 0 1\n1 2 1\n", {}, /^line 3: .*from 0 to 1, not 2/],
  ["p qubo 0 2 2 1\n0 0 1\n", {}, /^line 1 promises 3 terms/],
])("refuses %j with %j", (text, options, message) => {
  expect(() => readQubo(text, options)).toThrow(message);
});
