import fc from "fast-check";
import { expect, test } from "vitest";
import { assertOutcome, mutants, READERS, tables } from "../support/reader-fuzz.js";

test.each(Object.entries(READERS))("any text gives a sound %s or a short refusal", (_, reader) => {
  for (const sample of reader.samples) reader.read(sample);
  const outcomes = new Set();
  const texts = fc.oneof(mutants(reader.samples), tables(reader.samples));
  fc.assert(
    fc.property(texts, (text) => void outcomes.add(assertOutcome(reader, text))),
    { seed: 1, numRuns: 200 },
  );
  expect(outcomes.size).toBe(2);
});
