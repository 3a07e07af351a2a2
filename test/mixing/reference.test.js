import { expect, test } from "vitest";
import { REFERENCE_ROWS } from "../support/reference-gaps.js";

test.each(REFERENCE_ROWS.filter(({ isQuick }) => isQuick))("matches $name", ({ log10Error }) => {
  expect(log10Error()).toBeLessThan(1e-6);
});
