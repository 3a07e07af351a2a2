import FFT from "fft.js";

const DIRECT_LAGS = 64;

function allLagProducts(centred: Float64Array[]): Float64Array {
  const size = 2 ** Math.ceil(Math.log2(2 * centred[0].length));
  const fft = new FFT(size);
  const padded = new Float64Array(size);
  const spectrum = new Float64Array(2 * size);
  const power = new Float64Array(size);
  for (const chain of centred) {
    padded.set(chain);
    fft.realTransform(spectrum, padded);
    for (let bin = 0; bin <= size / 2; bin++)
      power[bin] += spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2;
  }
  for (let bin = 1; bin < size / 2; bin++) power[size - bin] = power[bin];
  fft.realTransform(spectrum, power);
  return centred[0].map((_, lag) => spectrum[2 * lag] / size);
}

/** The autocovariance at any lag, averaged over the chains. */
export function autocovariance(chains: Float64Array[], means: number[]): (lag: number) => number {
  const centred = chains.map((chain, index) => chain.map((value) => value - means[index]));
  const draws = chains.length * chains[0].length;
  let products: Float64Array | undefined;
  return (lag) => {
    if (lag >= DIRECT_LAGS) {
      products ??= allLagProducts(centred);
      return products[lag] / draws;
    }
    let sum = 0;
    for (const chain of centred) {
      for (let index = lag; index < chain.length; index++) sum += chain[index] * chain[index - lag];
    }
    return sum / draws;
  };
}
