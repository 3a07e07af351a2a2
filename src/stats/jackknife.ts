import { momentsOf } from "./moments.js";
import { studentWidening } from "./student.js";

/** By the number of parts. A density of states asks for the same one at every energy. */
const widenings: number[] = [];

/** The error of an estimate, from its values with each of its independent parts left out. NaN for one part. */
export function jackknifeError(leftOneOut: number[]): number {
  const parts = leftOneOut.length;
  if (parts < 2) return Number.NaN;
  const { variance } = momentsOf(Float64Array.from(leftOneOut));
  widenings[parts] ??= studentWidening(parts - 1);
  return (parts - 1) * Math.sqrt(variance / parts) * widenings[parts];
}
