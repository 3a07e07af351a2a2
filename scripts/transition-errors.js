// Sets the error bars of a transition's figures against their spread over seeds, and against exact values.
// Usage: node scripts/transition-errors.js [seeds, 40 by default]
import { potts } from "equienergy";
import { exactTransition, transitionsOver } from "../test/support/transition.js";

const SEEDS = Number(process.argv[2] ?? 40);
const CASES = [
  [potts({ q: 10, n: 40 }), { beta: 4.9, sweeps: 1e4 }, [4.7, 5.3]],
  [potts({ q: 4, n: 200 }), { beta: 3.3, sweeps: 5e3 }, [3.2, 3.4]],
  [potts({ q: 10, lattice: [8, 8] }), { beta: 1.426, sweeps: 5e4 }],
];
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

for (const [model, options, bracket] of CASES) {
  const found = (await transitionsOver(SEEDS, model, options)).filter(Boolean);
  const exact = bracket ? exactTransition(model, ...bracket) : {};
  console.log(`${model.description}: found by ${found.length} of ${SEEDS} runs`);
  const rows = Object.keys(found[0]).map((name) => {
    const figures = found.map((transition) => transition[name]);
    const mean = meanOf(figures.map(({ value }) => value));
    const spread = Math.sqrt(
      (meanOf(figures.map(({ value }) => (value - mean) ** 2)) * found.length) / (found.length - 1),
    );
    const typicalError = Math.sqrt(meanOf(figures.map(({ error }) => error ** 2)));
    const covering = figures.filter(
      ({ value, error }) => Math.abs(value - (exact[name] ?? mean)) <= 2 * error,
    );
    const row = {
      mean,
      exact: exact[name],
      spread,
      "spread / error": spread / typicalError,
      covered: covering.length / found.length,
    };
    return [
      name,
      Object.fromEntries(Object.entries(row).map(([key, value]) => [key, Number(value?.toPrecision(5))])),
    ];
  });
  console.table(Object.fromEntries(rows));
}
