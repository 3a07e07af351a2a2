export function logAddExp(first: number, second: number): number {
  const larger = Math.max(first, second);
  if (larger === -Infinity) return larger;
  return larger + Math.log1p(Math.exp(Math.min(first, second) - larger));
}

export function logSumExp(logTerms: ArrayLike<number>): number {
  let largest = -Infinity;
  for (let index = 0; index < logTerms.length; index++) largest = Math.max(largest, logTerms[index]);
  if (!Number.isFinite(largest)) return largest;
  let sum = 0;
  for (let index = 0; index < logTerms.length; index++) sum += Math.exp(logTerms[index] - largest);
  return largest + Math.log(sum);
}

/** Turns log weights into probabilities that sum to one. */
export function normalise(logWeights: Float64Array): Float64Array {
  const logTotal = logSumExp(logWeights);
  return logWeights.map((logWeight) => Math.exp(logWeight - logTotal));
}

/** ln 0!, ln 1!, …, summed with compensation so that a million terms lose no digit. */
export function logFactorials(largest: number): Float64Array {
  const table = new Float64Array(largest + 1);
  let lost = 0;
  for (let value = 2; value <= largest; value++) {
    const term = Math.log(value) - lost;
    table[value] = table[value - 1] + term;
    lost = table[value] - table[value - 1] - term;
  }
  return table;
}
