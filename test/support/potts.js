import { weightedLaw } from "./exact-chains.js";

/** Every colouring of the sites: the slow, plain account against which the counts are checked. */
export function allColourings(q, n) {
  return Array.from({ length: q ** n }, (_, code) =>
    Int32Array.from({ length: n }, (_, site) => Math.floor(code / q ** site) % q),
  );
}

export function countsOf(colouring, q) {
  const counts = new Int32Array(q);
  for (const colour of colouring) counts[colour]++;
  return counts;
}

/** Counts ordered pairs of sites that agree, each site with itself included. */
export function pairEnergy(colouring) {
  let agreeing = 0;
  for (const first of colouring) for (const second of colouring) agreeing += Number(first === second);
  return -agreeing / (2 * colouring.length);
}

/** The law of the counts when each colouring is weighed by its energy. */
export function lawOfCounts(q, n, logWeight) {
  const colourings = allColourings(q, n);
  const counts = colourings.map((colouring) => countsOf(colouring, q));
  return weightedLaw(counts, (_, index) => logWeight(pairEnergy(colourings[index])));
}
