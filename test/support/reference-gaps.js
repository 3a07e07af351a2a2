import { readFileSync } from "node:fs";
import { mixing, potts } from "../../dist/index.js";

const REFERENCE = JSON.parse(readFileSync(new URL("../fixtures/mean-field-potts.json", import.meta.url)));

/** For each section: what to ask for, and the largest size that is quick enough for a test. */
const SECTIONS = {
  metropolis: { sampler: "metropolis", quickUpTo: 300 },
  otherChains: { quickUpTo: 100 },
  equiEnergy: { sampler: "ebbers-lowe", quickUpTo: 60 },
  equiEnergyBound: { sampler: "ebbers-lowe", measure: "bound", quickUpTo: 3000 },
  multicanonical: { sampler: "multicanonical", quickUpTo: 300 },
  escape: { measure: "escape", quickUpTo: 300 },
  mixingTime: { measure: "distance", quickUpTo: 90 },
};

/** Each row of the reference file, with a function that gives its largest error in log10. */
export const REFERENCE_ROWS = Object.entries(SECTIONS).flatMap(([section, { quickUpTo, ...request }]) =>
  REFERENCE[section].map(({ q, n, beta, levels, memory, sampler = request.sampler, ...expected }) => ({
    name: `${section} ${JSON.stringify({ q, n, beta, levels, memory, sampler })}`,
    isQuick: n <= quickUpTo,
    log10Error() {
      const result = mixing(potts({ q, n }), { ...request, sampler, beta, levels, memory });
      const errors = Object.entries(expected).map(([field, value]) =>
        field.startsWith("log10") ? result[field] - value : Math.log10(result[field] / value),
      );
      return Math.max(...errors.map(Math.abs));
    },
  })),
);
