import { exact, phases, potts } from "equienergy";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { logSumExp } from "../../dist/core/log-space.js";
import { FewColours } from "../../dist/models/mean-field-potts/few-colours.js";
import { exactLawFrom } from "../../dist/models/mean-field-potts/largest-count-law.js";
import { largestCountLaw } from "../../dist/models/mean-field-potts/many-colours.js";
import reference from "../fixtures/mean-field-potts.json";
import { allColourings, countsOf, pairEnergy } from "../support/potts.js";

function expectClose(found, wanted, tolerance = 1e-9) {
  for (const [name, value] of Object.entries(wanted)) {
    expect(Math.abs(found[name] - value), name).toBeLessThanOrEqual(tolerance * Math.abs(value) + 1e-24);
  }
}

describe("exact", () => {
  test.each(reference.thermodynamics)(
    "matches the reference at N = $n, β = $beta",
    ({ q, n, beta, ...wanted }) => {
      expectClose(exact(potts({ q, n }), { beta }), wanted);
    },
  );

  const sizes = [
    [2, 1],
    [2, 9],
    [3, 1],
    [3, 2],
    [3, 7],
    [4, 1],
    [4, 6],
    [5, 5],
    [9, 3],
  ];
  test.each(sizes)("matches enumeration at q = %i, N = %i", (q, n) => {
    const colourings = allColourings(q, n);
    const energies = colourings.map(pairEnergy);
    const largest = colourings.map((colouring) => Math.max(...countsOf(colouring, q)));
    for (const beta of [0, 2.9, 50]) {
      const logZ = logSumExp(energies.map((energy) => -beta * energy));
      const mean = (value) =>
        energies.reduce((sum, energy, at) => sum + Math.exp(-beta * energy - logZ) * value(at), 0);
      const meanEnergy = mean((at) => energies[at]);
      const found = exact(potts({ q, n }), { beta, law: true });
      expectClose(found, { logZ, meanEnergy, meanLargestShare: mean((at) => largest[at] / n) });
      expectClose(found, { energyVariance: mean((at) => (energies[at] - meanEnergy) ** 2) }, 1e-6);
      found.law.values.forEach((share, index) => {
        expect(found.law.probabilities[index]).toBeCloseTo(
          mean((at) => Number(largest[at] / n === share)),
          12,
        );
      });
    }
  });

  test("the pruned sum agrees with the polynomial power, which skips nothing", () => {
    const setting = [
      fc.integer({ min: 2, max: 3 }),
      fc.integer({ min: 1, max: 900 }),
      fc.integer({ min: 0, max: 60 }),
    ];
    const agrees = (colours, sites, tenths) => {
      const size = { colours, sites };
      const pruned = exactLawFrom(size, new FewColours(size, tenths / 10).largestCountLaw());
      const { logZ, energyVariance, means } = exactLawFrom(size, largestCountLaw(size, tenths / 10));
      expectClose({ ...pruned, ...pruned.means }, { logZ, energyVariance, ...means });
    };
    fc.assert(fc.property(...setting, agrees), { seed: 1, numRuns: 40 });
  });

  test.each([
    [3, 100_000],
    [10, 300],
  ])("has the multinomial moments at β = 0, q = %i, N = %i", (q, n) => {
    expectClose(exact(potts({ q, n }), { beta: 0 }), {
      logZ: n * Math.log(q),
      meanEnergy: -(n + q - 1) / (2 * q),
      energyVariance: ((q - 1) * (1 - 1 / n)) / (2 * q * q),
    });
  });
});

describe("phases", () => {
  test.each(reference.landscape)("matches the reference at β = $beta", ({ beta, ...wanted }) => {
    expectClose(phases({ q: 3, beta }), wanted);
  });

  test("finds the transitions", () => {
    expectClose(phases({ q: 3 }), {
      betaOrderedSpinodal: 2.7456435767,
      betaCritical: 4 * Math.LN2,
      betaDisorderedSpinodal: 3,
      centreMass: 0.4703228865,
      orderedMass: 0.1765590378,
    });
    expectClose(phases({ q: 4 }), { betaOrderedSpinodal: 3.2187410883 });
    expectClose(phases({ q: 10 }), { betaOrderedSpinodal: 4.5597785603 });
  });

  test("the modes' masses are the limit of the exact ones", () => {
    const { betaCritical, centreMass } = phases({ q: 6 });
    const { values, probabilities } = exact(potts({ q: 6, n: 1200 }), { beta: betaCritical, law: true }).law;
    const belowSaddle = probabilities.reduce(
      (sum, mass, index) => (values[index] < 0.5 ? sum + mass : sum),
      0,
    );
    expect(Math.abs(belowSaddle - centreMass)).toBeLessThan(0.02);
  });

  test("gives null for what does not exist", () => {
    expect(phases({ q: 3, beta: 2 })).toMatchObject({ saddle: null, ordered: null, centreBarrier: null });
    expect(phases({ q: 3, beta: 3.5 })).toMatchObject({ saddle: null, ordered: expect.any(Number) });
    const curieWeiss = phases({ q: 2, beta: 3 });
    expect(curieWeiss).toMatchObject({ betaCritical: 2, centreMass: null, saddle: null });
    const magnetisation = 2 * curieWeiss.ordered - 1;
    expect(Math.tanh(1.5 * magnetisation)).toBeCloseTo(magnetisation, 12);
  });
});
