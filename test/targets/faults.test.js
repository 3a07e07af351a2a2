import { draws, InputError, sample, TargetError, target } from "equienergy";
import { expect, test } from "vitest";

const beyondThree = (misbehave) =>
  target({ dimension: 1, initial: [0], logDensity: ([x]) => (x > 3 ? misbehave() : (-x * x) / 2) });
const options = { sweeps: 5000, seed: 1, start: "initial" };

test.each([
  ["returned NaN", () => Number.NaN],
  ["returned Infinity", () => Infinity],
  ["returned undefined", () => undefined],
  ["returned a promise", () => Promise.reject(new Error("never awaited"))],
  ['returned the text "1"', () => "1"],
  [
    'threw "RangeError: too far"',
    () => {
      throw new RangeError("too far");
    },
  ],
])("a density that %s stops the run, which says where", async (what, misbehave) => {
  for (const sampler of ["auto", "parallel-tempering", "simulated-tempering", "metropolis"]) {
    const error = await sample(beyondThree(misbehave), { ...options, sampler }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(
      new RegExp(
        `^logDensity ${what} at \\[[\\d.]+\\] \\((chain \\d+, replica \\d+, step \\d+|at step 0, .*)\\)$`,
      ),
    );
  }
});

test("draws from before a fault survive it", async () => {
  const kept = [];
  const tiring = target({ dimension: 1, logDensity: ([x]) => (kept.length > 0 ? Number.NaN : (-x * x) / 2) });
  const read = async () => {
    for await (const draw of draws(tiring, { sampler: "metropolis", sweeps: 4e5, seed: 1 })) kept.push(draw);
  };
  const error = await read().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TargetError);
  expect(error.message).toMatch(/returned NaN at .* \(chain 0, replica 0, step \d+\)$/);
  expect(error.partial.verdict.status).toBe("undecided");
  expect(kept).toHaveLength(8 * error.partial.sweeps);
});

test("a formula that overflows only far out, where the search alone goes, is forgiven", async () => {
  const logDensity = ([x]) => (-x * x) / 2 + Math.log(Math.exp(x) / Math.exp(x));
  expect((await sample(target({ dimension: 1, logDensity }), { sweeps: 4000, seed: 1 })).verdict.status).toBe(
    "mixed",
  );
});

const flat = { dimension: 1, logDensity: () => 0 };
const under = (prior) => ({ dimension: 1, logLikelihood: () => 0, prior });
const stepping = { initial: [0], energy: () => 0, move: ([x]) => [x + 1] };

test.each([
  [{ ...flat, logDensity: () => -Infinity }, {}, /zero at all 100,000 points/],
  [{ dimension: 1, logdensity: () => 0 }, {}, /did you mean logDensity/],
  [{ ...flat, dimension: 1.5 }, {}, /dimension must be a whole number/],
  [{ ...flat, prior: { uniform: [[0, 1]] } }, {}, /either logDensity, or both/],
  [
    {
      dimension: 2,
      logLikelihood: () => 0,
      prior: {
        uniform: [
          [0, 1],
          [1, 0],
        ],
      },
    },
    {},
    /entry 1 of the target's uniform prior/,
  ],
  [under([{ lognormal: [0, 1] }]), {}, /did you mean logNormal/],
  [under([{ halfNormal: -1 }]), {}, /entry 0 of the target's prior, halfNormal, must be a positive scale/],
  [under([[0, 1]]), {}, /must name one law/],
  [under([{ dirichlet: [1, 1, 1] }]), {}, /must cover 1 coordinate, not 2; a dirichlet/],
  [{ ...flat, initial: [0, 0] }, {}, /initial must be a list of 1 finite numbers/],
  [{ ...flat, names: ["energy"] }, {}, /"energy" is used twice/],
  [{ ...flat, bounds: [[0, 1]], observables: { odd: () => Number.NaN } }, {}, /odd returned NaN/],
  [flat, { beta: 0 }, /needs a prior or finite bounds/],
  [flat, { sampler: "multicanonical" }, /known range of energies/],
  [flat, { sampler: "glauber" }, /cannot move by glauber/],
  [flat, { sampler: "ebbers-lowe" }, /defined on spin models/],
  [flat, { sampler: "parallel-tempering", betas: [0.5, 0.1] }, /ascending/],
  [{ ...stepping, move: (state) => Object.assign(state, [1]) }, {}, /must return a new one/],
  [{ ...stepping, energy: () => Infinity }, {}, /initial state is forbidden/],
  [stepping, { sampler: "fitted-mixture" }, /real coordinates/],
])("bad target %# is refused with its cause", async (definition, more, cause) => {
  const error = await (async () => sample(target(definition), { sweeps: 10, ...more }))().catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(cause);
});

test.each([
  ["is flat", flat, "x0"],
  ["ignores a coordinate", { dimension: 2, logDensity: ([x]) => -x * x }, "x1"],
  ["has the wrong sign", { dimension: 1, logDensity: ([x]) => x * x }, "x0"],
  ["is level along a diagonal", { dimension: 2, logDensity: ([x, y]) => -((x - y) ** 2) }, "x"],
])("a density that %s is said to have no integral", async (_name, definition, coordinate) => {
  for (const sampler of ["auto", "metropolis"]) {
    await expect(sample(target(definition), { sampler, sweeps: 2000, seed: 1 })).rejects.toThrow(
      `no finite integral: a chain ran off along ${coordinate}`,
    );
  }
});

test("a density that is merely very wide is not", async () => {
  const wide = target({ dimension: 1, logDensity: ([x]) => -((x / 1e12) ** 2) });
  expect((await sample(wide, { sweeps: 1500, seed: 1 })).verdict.status).toBe("mixed");
});
