import { powerOfTen, significant } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { Log10Bounds } from "../../exact/chain/index.js";

export function magnitude(log10Value: number): string {
  if (log10Value === Infinity) return "∞";
  return log10Value === -Infinity ? "0" : powerOfTen(log10Value, 6);
}

export function interval({ log10Lower, log10Upper }: Log10Bounds): string {
  return `${log10Lower === null ? 0 : powerOfTen(log10Lower)} to ${powerOfTen(log10Upper)}`;
}

export function steps(count: number): string {
  return count < 1e12 ? withCommas(count) : significant(count, 6);
}
