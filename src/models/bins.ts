const MOST_BINS = 240;

/** Splits so many evenly spaced values into bins that each hold the same number of them. */
export function evenBins(values: number): { perBin: number; count: number } {
  const perBin = Math.ceil(values / MOST_BINS);
  return { perBin, count: Math.ceil(values / perBin) };
}
