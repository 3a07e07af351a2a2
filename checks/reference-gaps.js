import assert from "node:assert/strict";
import { REFERENCE_ROWS } from "../test/support/reference-gaps.js";

for (const { name, log10Error } of REFERENCE_ROWS.filter(({ isQuick }) => !isQuick)) {
  const error = log10Error();
  assert.ok(error < 1e-6, `${name} is off by ${error} in log10`);
  console.log(`${name}: within ${error.toExponential(1)} in log10`);
}
