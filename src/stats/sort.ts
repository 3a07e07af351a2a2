const MAX_BUCKETS = 4096;
const SHORT_RUN = 24;

/** Values in increasing order, each with the position that it came from. */
export interface Sorted {
  values: Float64Array;
  origins: Uint32Array;
}

export function rangeOf(values: Float64Array, start = 0, end = values.length): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let index = start; index < end; index++) {
    const value = values[index];
    if (value < least) least = value;
    if (value > most) most = value;
    if (Number.isNaN(value)) return [value, value];
  }
  return [least, most];
}

function insertionSort({ values, origins }: Sorted, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const value = values[next];
    const origin = origins[next];
    let slot = next;
    for (; slot > start && values[slot - 1] > value; slot--) {
      values[slot] = values[slot - 1];
      origins[slot] = origins[slot - 1];
    }
    values[slot] = value;
    origins[slot] = origin;
  }
}

/** Deals a run into buckets of equal width and sorts each. Two rounds settle millions of draws; one settles ties. */
function bucketSort(items: Sorted, spare: Sorted, start: number, end: number): void {
  const { values, origins } = items;
  const [least, most] = rangeOf(values, start, end);
  if (least === most) return;
  const width = most - least;
  const lastBucket = Math.min(end - start, MAX_BUCKETS) - 1;
  const bucketOf = (value: number): number => (((value - least) / width) * lastBucket) | 0;

  const cursors = new Uint32Array(lastBucket + 2);
  cursors[0] = start;
  for (let index = start; index < end; index++) cursors[bucketOf(values[index]) + 1]++;
  for (let bucket = 0; bucket < lastBucket; bucket++) cursors[bucket + 1] += cursors[bucket];
  for (let index = start; index < end; index++) {
    const slot = cursors[bucketOf(values[index])]++;
    spare.values[slot] = values[index];
    spare.origins[slot] = origins[index];
  }
  values.set(spare.values.subarray(start, end), start);
  origins.set(spare.origins.subarray(start, end), start);

  for (let bucket = 0, from = start; bucket <= lastBucket; from = cursors[bucket++]) {
    const size = cursors[bucket] - from;
    if (size > SHORT_RUN) bucketSort(items, spare, from, from + size);
    else if (size > 1) insertionSort(items, from, from + size);
  }
}

/** The values must span a finite range. */
export function sortWithOrigins(values: Float64Array): Sorted {
  const { length } = values;
  const sorted = { values: values.slice(), origins: new Uint32Array(length) };
  for (let index = 0; index < length; index++) sorted.origins[index] = index;
  bucketSort(sorted, { values: new Float64Array(length), origins: new Uint32Array(length) }, 0, length);
  return sorted;
}
