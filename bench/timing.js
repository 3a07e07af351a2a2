export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median of three measurements, as the peers take it. */
export async function medianOfThree(measure) {
  return median([await measure(), await measure(), await measure()]);
}

export function medianSeconds(task) {
  return medianOfThree(async () => {
    const start = performance.now();
    await task();
    return (performance.now() - start) / 1000;
  });
}
