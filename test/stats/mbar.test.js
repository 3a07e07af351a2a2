import { describe, expect, test } from "vitest";
import { mbar } from "../../dist/index.js";
import { harmonicWells, normals } from "../support/series.js";

const wellsOf = (count) =>
  [0, 1, 2, 3].map((well) => ({ centre: well, stiffness: 1 + well, count: count + 7 * well }));
const exactFreeEnergy = ({ stiffness }) => 0.5 * Math.log(stiffness);
const further = { centre: 1.4, stiffness: 3 };

function expectNear({ value, error }, exact) {
  expect(error).toBeLessThan(1);
  expect(Math.abs(value - exact)).toBeLessThanOrEqual(4 * error);
}

test("the solution satisfies the MBAR equations and agrees with the exact free energies", () => {
  const wells = wellsOf(3000);
  const { input } = harmonicWells(wells);
  const { status, freeEnergies, errors, overlap, reweight } = mbar(input);
  expect(status).toBe("overlap");
  const densities = input.reducedPotentials[0].map((_, sample) =>
    wells.reduce(
      (sum, { count }, state) =>
        sum + count * Math.exp(freeEnergies[state] - input.reducedPotentials[state][sample]),
      0,
    ),
  );
  input.reducedPotentials.forEach((potentials, state) => {
    const partition = potentials.reduce(
      (sum, potential, sample) => sum + Math.exp(-potential) / densities[sample],
      0,
    );
    expect(freeEnergies[state]).toBeCloseTo(-Math.log(partition), 9);
    expectNear({ value: freeEnergies[state], error: errors[state] }, exactFreeEnergy(wells[state]));
    expect(overlap[state].reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
    expect(reweight(potentials).freeEnergy().error).toBeCloseTo(errors[state], 7);
  });
});

test("errors match the scatter of repeated runs, at sampled and further states", () => {
  const runs = 300;
  const deviations = Array.from({ length: runs }, (_, seed) => {
    const { input, positions, potentialOf } = harmonicWells(wellsOf(150), seed);
    const { freeEnergies, errors, reweight } = mbar(input);
    const state = reweight(potentialOf(further));
    const [freeEnergy, mean] = [state.freeEnergy(), state.expectation(positions)];
    return [
      (freeEnergies[3] - Math.LN2) / errors[3],
      (freeEnergy.value - exactFreeEnergy(further)) / freeEnergy.error,
      (mean.value - further.centre) / mean.error,
    ];
  });
  for (const quantity of [0, 1, 2]) {
    const meanSquare = deviations.reduce((sum, run) => sum + run[quantity] ** 2, 0) / runs;
    expect(Math.abs(meanSquare - 1)).toBeLessThan(4 * Math.sqrt(2 / runs));
  }
});

test("offsets of 1e9 in the states and the samples only shift the answer", () => {
  const { input } = harmonicWells(wellsOf(500));
  const shifted = input.reducedPotentials.map((row, state) =>
    row.map((value, sample) => value + 1e9 * state + 1e5 * sample),
  );
  const [plain, moved] = [mbar(input), mbar({ ...input, reducedPotentials: shifted })];
  expect(moved.freeEnergies[3] - 3e9).toBeCloseTo(plain.freeEnergies[3], 3);
});

test("hard walls are infinite potentials", () => {
  const positions = Float64Array.from({ length: 300 }, (_, index) =>
    index < 100 ? index / 100 : (index - 100) / 100,
  );
  const box = (width) => positions.map((position) => (position < width ? 0 : Infinity));
  const { freeEnergies, reweight } = mbar({ reducedPotentials: [box(1), box(2)], sampleCounts: [100, 200] });
  expect(freeEnergies[1]).toBeCloseTo(-Math.LN2, 9);
  expect(reweight(box(0.5)).freeEnergy().value).toBeCloseTo(Math.LN2, 9);
});

describe("energy histograms", () => {
  /** Rounded normal energies, as samples in the order of their states and as a histogram for each state. */
  function ladder(betas, meanEnergy, spread, count) {
    const normal = normals(3);
    const draws = betas.map((beta) =>
      Array.from({ length: count }, () => Math.round(meanEnergy(beta) + spread * normal())),
    );
    const levels = [...new Set(draws.flat())].sort((first, second) => first - second);
    const histograms = draws.map((own) => {
      const counts = new Map(levels.map((level) => [level, 0]));
      for (const energy of own) counts.set(energy, counts.get(energy) + 1);
      return [...counts.values()];
    });
    const pooled = levels.map((_, level) => histograms.reduce((sum, histogram) => sum + histogram[level], 0));
    const solve = (energies, multiplicities) =>
      mbar({
        reducedPotentials: betas.map((beta) => energies.map((energy) => beta * energy)),
        sampleCounts: betas.map(() => count),
        multiplicities,
      });
    return {
      levels,
      listed: solve(draws.flat()),
      byState: solve(levels, histograms),
      pooled: solve(levels, pooled),
    };
  }

  test("give what the samples give, over a span of thousands in free energy", () => {
    const betas = Array.from({ length: 40 }, (_, rung) => rung / 10);
    const { listed, byState, pooled, levels } = ladder(betas, (beta) => -400 * beta, 20, 500);
    expectNear({ value: listed.freeEnergies[39], error: listed.errors[39] }, -200 * 3.9 ** 2);
    for (const result of [byState, pooled]) {
      expect(result.freeEnergies[39]).toBeCloseTo(listed.freeEnergies[39], 6);
      expect(result.errors[39]).toBeCloseTo(listed.errors[39], 6);
    }
    const meanEnergy = (beta) => byState.reweight(levels.map((energy) => beta * energy)).expectation(levels);
    expectNear(meanEnergy(1.25), -500);
    expect(meanEnergy(8).error).toBe(Infinity);
  });

  test("that are disjoint give no overlap, not a small error bar", () => {
    const { levels, ...results } = ladder([0, 0.1, 3], (beta) => -100 * beta, 10, 500);
    for (const { status, unreached, freeEnergies, errors } of Object.values(results)) {
      expect({ status, unreached }).toEqual({ status: "no overlap", unreached: [2] });
      expect([freeEnergies[2], errors[2]]).toEqual([Number.NaN, Infinity]);
      expectNear({ value: freeEnergies[1], error: errors[1] }, -0.5);
    }
    expect(results.pooled.reweight(levels).expectation(levels)).toEqual({
      value: Number.NaN,
      error: Infinity,
    });
  });

  test("that are disjoint give no overlap even at nearly equal temperatures", () => {
    const { listed, byState } = ladder([1, 1.001], (beta) => (beta > 1 ? -300 : -100), 10, 500);
    expect([listed.status, byState.status]).toEqual(["no overlap", "no overlap"]);
  });
});

test.each([
  [{ reducedPotentials: [[0, 1], [1]] }, /reducedPotentials\[1\] must hold 2 values/],
  [
    {
      reducedPotentials: [
        [0, 1],
        [1, Number.NaN],
      ],
    },
    /holds NaN/,
  ],
  [
    {
      reducedPotentials: [
        [0, Infinity],
        [1, Infinity],
      ],
    },
    /sample 1 is impossible/,
  ],
  [{ reducedPotentials: Array(501).fill([0]) }, /number of states/],
  [{ sampleCounts: [2, 0] }, /positive counts/],
  [{ sampleCounts: [2, 3] }, /add up to 2, but sampleCounts says 5/],
  [{ multiplicities: [3, -1] }, /not negative/],
  [
    {
      reducedPotentials: [
        [0, Infinity, Infinity],
        [0, 0, 0],
      ],
      sampleCounts: [2, 1],
    },
    /did not converge/,
  ],
])("bad input %# is refused", (change, cause) => {
  const good = {
    reducedPotentials: [
      [0, 1],
      [1, 0],
    ],
    sampleCounts: [1, 1],
  };
  expect(() => mbar({ ...good, ...change })).toThrow(cause);
});
