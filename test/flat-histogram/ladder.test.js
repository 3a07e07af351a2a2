import { expect, test } from "vitest";
import { EnergyLaw } from "../../dist/samplers/multicanonical/energy-law.js";

test("a ladder from a frozen beta has few rungs, which still overlap", () => {
  const beta = 1e5;
  const energies = Float64Array.from({ length: 41 }, (_, level) => level - 40);
  const logMasses = energies.map((energy, level) => 10 * Math.sqrt(level) - beta * energy);
  const rungs = new EnergyLaw(energies, logMasses, beta, 1).ladder(-40, 0);
  expect(rungs.length).toBeLessThan(50);
  expect(rungs[0].mean).toBeGreaterThan(-5);
  for (const [index, hotter] of rungs.slice(0, -1).entries()) {
    const colder = rungs[index + 1];
    expect((colder.beta - hotter.beta) * (hotter.mean - colder.mean)).toBeLessThanOrEqual(1);
  }
});
