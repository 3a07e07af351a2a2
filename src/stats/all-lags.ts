import FFT from "fft.js";

/** Every lag at once. The chains' power spectra are added, so that one transform brings them all back. */
export function allLagProducts(chains: Float64Array[], means: Float64Array): Float64Array {
  const size = 2 ** Math.ceil(Math.log2(2 * chains[0].length));
  const fft = new FFT(size);
  const padded = new Float64Array(size);
  const spectrum = new Float64Array(2 * size);
  const power = new Float64Array(size);
  chains.forEach((chain, index) => {
    for (let draw = 0; draw < chain.length; draw++) padded[draw] = chain[draw] - means[index];
    fft.realTransform(spectrum, padded);
    for (let bin = 0; bin <= size / 2; bin++)
      power[bin] += spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2;
  });
  for (let bin = 1; bin < size / 2; bin++) power[size - bin] = power[bin];
  fft.realTransform(spectrum, power);
  for (let lag = 0; lag < chains[0].length; lag++) padded[lag] = spectrum[2 * lag] / size;
  return padded;
}
