/** A run that fits the cache gets a bucket for each value. A longer one is first cut into runs that do. */
const CACHED_RUN = 1 << 16;
const COARSE_BUCKETS = 1024;
const SHORT_RUN = 24;

/** Values in increasing order, each with the position that it came from. */
export interface Sorted {
  values: Float64Array;
  origins: Uint32Array;
}

export function roomToSort(length: number): Sorted {
  return { values: new Float64Array(length), origins: new Uint32Array(length) };
}

/** Both are NaN if any value is. */
export function rangeOf(values: Float64Array): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value < least) least = value;
    if (value > most) most = value;
    if (Number.isNaN(value)) return [value, value];
  }
  return [least, most];
}

/** Of several lists, taken together. */
export function jointRange(lists: Float64Array[]): [least: number, most: number] {
  return lists
    .map(rangeOf)
    .reduce(
      ([least, most], [low, high]) => [Math.min(least, low), Math.max(most, high)],
      [Infinity, -Infinity],
    );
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

/** Deals `sources` into buckets of equal width, laid out in `target` from `start`. Returns where each bucket ends. */
function deal(
  sources: Float64Array[],
  sourceOrigins: Uint32Array | undefined,
  target: Sorted,
  start: number,
): Uint32Array {
  const { values, origins } = target;
  const length = sources.reduce((sum, source) => sum + source.length, 0);
  const [least, most] = jointRange(sources);
  const width = most - least;
  const lastBucket = length > CACHED_RUN ? COARSE_BUCKETS : length;
  const bucketOf = (value: number): number => (((value - least) / width) * lastBucket) | 0;

  const cursors = new Uint32Array(lastBucket + 2);
  cursors[0] = start;
  for (const source of sources) {
    for (let index = 0; index < source.length; index++) cursors[bucketOf(source[index]) + 1]++;
  }
  for (let bucket = 0; bucket < lastBucket; bucket++) cursors[bucket + 1] += cursors[bucket];
  let position = 0;
  for (const source of sources) {
    for (let index = 0; index < source.length; index++, position++) {
      const slot = cursors[bucketOf(source[index])]++;
      values[slot] = source[index];
      origins[slot] = sourceOrigins ? sourceOrigins[position] : position;
    }
  }
  return cursors.subarray(0, -1);
}

function isTied(values: Float64Array, start: number, end: number): boolean {
  for (let index = start + 1; index < end; index++) if (values[index] !== values[start]) return false;
  return true;
}

/**
 * Sorts lists into `sorted`, as if they were joined. The values must span a finite range.
 * It is a bucket sort: two rounds settle millions of draws, and one settles ties.
 */
export function sortWithOrigins(lists: Float64Array[], sorted: Sorted): void {
  const crowded: [start: number, end: number][] = [];
  const settle = (start: number, ends: Uint32Array): void => {
    for (let bucket = 0, from = start; bucket < ends.length; from = ends[bucket++]) {
      const to = ends[bucket];
      if (to - from <= SHORT_RUN) insertionSort(sorted, from, to);
      else if (!isTied(sorted.values, from, to)) crowded.push([from, to]);
    }
  };
  settle(0, deal(lists, undefined, sorted, 0));
  for (const [start, end] of crowded) {
    settle(start, deal([sorted.values.slice(start, end)], sorted.origins.slice(start, end), sorted, start));
  }
}
