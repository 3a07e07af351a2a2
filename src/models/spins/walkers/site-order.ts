import type { Adjacency } from "../bonds.js";

/** Orders sites by a small whole number each, and keeps the order of equals. */
function sortedBy(sites: Int32Array, keys: Int32Array): Int32Array {
  const nextPlace = new Int32Array(keys.reduce((most, key) => Math.max(most, key)) + 2);
  for (const key of keys) nextPlace[key + 1]++;
  for (let key = 1; key < nextPlace.length; key++) nextPlace[key] += nextPlace[key - 1];
  const sorted = new Int32Array(sites.length);
  for (const site of sites) sorted[nextPlace[keys[site]]++] = site;
  return sorted;
}

/** Those with the fewest bonds first: a processor then predicts where each site's loop over its bonds ends. */
export function sitesByDegree({ rowStarts }: Adjacency): Int32Array {
  const degrees = rowStarts.subarray(1).map((end, site) => end - rowStarts[site]);
  return sortedBy(
    degrees.map((_, site) => site),
    degrees,
  );
}

/** Gives each site the first layer that holds none of its neighbours. */
function independentLayers({ rowStarts, neighbours }: Adjacency): Int32Array {
  const layers = new Int32Array(rowStarts.length - 1);
  const barredFor = new Int32Array(rowStarts.length).fill(-1);
  for (let site = 0; site < layers.length; site++) {
    for (let entry = rowStarts[site]; entry < rowStarts[site + 1]; entry++) {
      if (neighbours[entry] < site) barredFor[layers[neighbours[entry]]] = site;
    }
    while (barredFor[layers[site]] === site) layers[site]++;
  }
  return layers;
}

/** All the sites, in stretches that hold no two neighbours. Each stretch is preceded by its length. */
export function independentStretches(adjacency: Adjacency, longest: number): Int32Array {
  const layers = independentLayers(adjacency);
  const list = new Int32Array(2 * layers.length);
  let head = -1;
  let end = 0;
  for (const site of sortedBy(sitesByDegree(adjacency), layers)) {
    if (head < 0 || list[head] === longest || layers[site] !== layers[list[end - 1]]) head = end++;
    list[head]++;
    list[end++] = site;
  }
  return list.subarray(0, end);
}
