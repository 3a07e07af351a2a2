import { requireNumber } from "../core/validate.js";

/** The chance that a normal variable lies within two standard deviations of its mean. */
const COVERAGE = 0.9544997361036416;
const PANELS = 256;
const NEGLIGIBLE_NORMAL_TAIL = 9;

/** ∫ cos^power from 0 to `end`, by Simpson's rule. */
function cosineIntegral(power: number, end: number): number {
  const step = end / PANELS;
  let sum = 0;
  for (let node = 0; node <= PANELS; node++) {
    const weight = node === 0 || node === PANELS ? 1 : 2 + 2 * (node % 2);
    sum += weight * Math.cos(node * step) ** power;
  }
  return (sum * step) / 3;
}

/** The same up to π/2, where a low power is not smooth: Wallis's recurrence raises it first. */
function wallisIntegral(power: number): number {
  if (power < 6) return (wallisIntegral(power + 2) * (power + 2)) / (power + 1);
  return cosineIntegral(power, Math.min(Math.PI / 2, NEGLIGIBLE_NORMAL_TAIL / Math.sqrt(power)));
}

/**
 * The factor by which to widen a standard error that was itself estimated, so that ±2 of them cover as often as
 * ±2 known ones. With t = √ν tan θ, Student's density is proportional to cos^(ν − 1) θ.
 */
export function studentWidening(degreesOfFreedom: number): number {
  requireNumber("the degrees of freedom", degreesOfFreedom, 1, Infinity);
  if (degreesOfFreedom > 1e6) return 1 + 1.25 / degreesOfFreedom;
  const power = degreesOfFreedom - 1;
  const area = COVERAGE * wallisIntegral(power);
  // The integral is concave, so Newton's method climbs to the root without overshooting.
  let angle = Math.atan(2 / Math.sqrt(degreesOfFreedom));
  for (let step = Infinity; step > 1e-8 * angle; angle += step) {
    step = (area - cosineIntegral(power, angle)) / Math.cos(angle) ** power;
  }
  return (Math.sqrt(degreesOfFreedom) * Math.tan(angle)) / 2;
}
