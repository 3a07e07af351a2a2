import type { Reference } from "../../targets/reference.js";
import { type Component, logVolume } from "./component.js";

/** Above this many dimensions, the narrowest mode found is likely to be only the narrowest that could be found. */
const FEW_DIMENSIONS = 5;
const MATERIAL_NATS = 7;

function logUnitBall(dimension: number): number {
  return dimension < 2
    ? dimension * Math.LN2
    : logUnitBall(dimension - 2) + Math.log((2 * Math.PI) / dimension);
}

/**
 * The share of the prior from which one more mode could be found, were it as narrow as the narrowest known, or
 * a quarter as wide in many dimensions. A narrow normal outweighs a wide one only within a ball, Apollonius's, whose
 * radius follows from their distance and the ratio of their widths. Takes one component for each mode.
 */
export function narrowModeBasin(modes: Component[], reference: Reference): number {
  const material = modes.filter(({ logMass }) => logMass > modes[0].logMass - MATERIAL_NATS);
  if (material.length < 2 || !reference.isFactor) return 1;
  const dimension = reference.scales.length;
  const logWidths = material.map(({ factor }) => logVolume(factor) / dimension);
  const logNarrowest = Math.min(...logWidths) - (dimension > FEW_DIMENSIONS ? Math.log(4) : 0);
  // Distances are in units of the prior's scales, whose logs add to this.
  const logUnit = Array.from(reference.scales).reduce((sum, scale) => sum + Math.log(scale), 0);

  const shares = material.map(({ mean }) => {
    const radii = material.map((other, index) => {
      const distance = Math.hypot(
        ...mean.map((value, axis) => (value - other.mean[axis]) / reference.scales[axis]),
      );
      const ratio = Math.exp(logNarrowest - logWidths[index]);
      return distance === 0 ? Infinity : distance * Math.min(ratio / (1 - ratio * ratio), 1);
    });
    const logPrior = reference.logDensity(mean) - reference.logMass;
    return Math.exp(logUnitBall(dimension) + dimension * Math.log(Math.min(...radii)) + logUnit + logPrior);
  });
  return Math.min(shares.sort((first, second) => first - second)[shares.length >> 1], 1);
}
