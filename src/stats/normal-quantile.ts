// The library that has this function would add 3.5 kB to every page that samples, and 50 files to every start.

const ROOT_TWO_PI = Math.sqrt(2 * Math.PI);
const SERIES_BELOW = 2.5;
const FRACTION_DEPTH = 80;

/** The normal's upper tail over its density: a series near the centre, and Laplace's continued fraction beyond. */
function millsRatio(score: number): number {
  let sum = 0;
  if (score < SERIES_BELOW) {
    for (let term = score, odd = 3; sum + term !== sum; term *= (score * score) / odd, odd += 2) sum += term;
    return (ROOT_TWO_PI / 2) * Math.exp((score * score) / 2) - sum;
  }
  for (let depth = FRACTION_DEPTH; depth > 0; depth--) sum = depth / (score + sum);
  return 1 / (score + sum);
}

/** The score that a standard normal exceeds with a probability of at most ½, by Halley's method on the log tail. */
export function upperQuantile(tail: number): number {
  let score = Math.sqrt((-Math.PI / 2) * Math.log(4 * tail * (1 - tail)));
  for (;;) {
    const ratio = millsRatio(score);
    const step = ratio * (Math.log(ratio / ROOT_TWO_PI / tail) - (score * score) / 2);
    score += step / (1 + (step * (1 / ratio - score)) / 2);
    if (!(Math.abs(step) > 1e-5)) return score;
  }
}
