import type { Bands } from "../../core/weight.js";
import { Profile, type Range } from "./profile.js";

/** Less than 1e-4 of all states lie where ln g has fallen this far past its peak. */
const HOT_DEPTH = 9;
/** A flat walk takes the square of its length to cross, so it is led on only while this many moves span it. */
const LONGEST_DETOUR = 150;

/** The hottest band that matters at infinite temperature. */
export function hotEnd({ logMass, visits }: Profile, bands: Bands, beta: number, depth = HOT_DEPTH): number {
  const logDensity = logMass.map((value, band) => value + beta * bands.energyAt(band + 0.5));
  return new Profile(logDensity, visits).depth.findIndex((fall, band) => visits[band] > 0 && fall <= depth);
}

/**
 * The profile of a target, with its flat range led on to infinite temperature if that is near. States of one
 * energy may lie in separate phases or valleys, and it is up there that they meet.
 */
export function heatedProfile(
  logMass: Float64Array,
  visits: Float64Array,
  bands: Bands,
  beta: number,
): Profile {
  const plain = new Profile(logMass, visits);
  const hottest = hotEnd(plain, bands, beta);
  const wanted: Range = [hottest, plain.core()[1]];
  return wanted[1] - hottest <= LONGEST_DETOUR * bands.reach ? new Profile(logMass, visits, wanted) : plain;
}
