import type { ProposalTally } from "../../core/proposal-tally.js";

/** Added to each count, it removes the leading bias of the count's logarithm. */
const PSEUDO_COUNT = 0.5;
/** A move seen fewer times, either way, may be far rarer than it looks, and would wall chains out of a phase. */
const LEAST_COUNT = 2;
/** Such a move still joins its bands, with the same faint pull toward a level fit. */
const SCANT_PRECISION = 1e-3;
/** Where nothing was counted, this faint tie keeps the fit level. */
const PRIOR_PRECISION = 1e-9;

export interface BandFit {
  /** The log of each band's mass under the target, up to a constant. */
  logMass: Float64Array;
  /** False if the bands visited fall into stretches that no counted move joins. */
  connected: boolean;
}

/**
 * Local moves are symmetric, so g(i) T(i → j) = g(j) T(j → i) for the density of states g and the rate T of
 * proposals, whatever weights the chains ran under. Each pair of bands thus measures one difference of log
 * masses. This solves for all of them by weighted least squares.
 */
export function fitBandMasses(tally: ProposalTally, beta: number): BandFit {
  const { bands, counts } = tally;
  const { count, reach } = bands;
  const totals = tally.totals();
  const link = (from: number, to: number): number => from * reach + to - from - 1;
  const lastLinked = Int32Array.from(totals, (total, band) =>
    Math.min(band + (total > 0 ? reach : 1), count - 1),
  );
  const precision = new Float64Array(count * reach);
  const pull = new Float64Array(count * reach); // precision × measured difference

  for (let from = 0; from < count - 1; from++) {
    precision[link(from, from + 1)] = PRIOR_PRECISION;
    for (let to = from + 1; to <= lastLinked[from]; to++) {
      const forward = counts[tally.index(from, to)] + PSEUDO_COUNT;
      const backward = counts[tally.index(to, from)] + PSEUDO_COUNT;
      if (Math.min(forward, backward) < LEAST_COUNT) {
        const joins = totals[from] > 0 && totals[to] > 0 && forward + backward > 2 * PSEUDO_COUNT;
        if (joins) precision[link(from, to)] += SCANT_PRECISION;
        continue;
      }
      const logDensityRatio = Math.log((forward * totals[to]) / (backward * totals[from]));
      const energyChange = bands.energyAt(to + 0.5) - bands.energyAt(from + 0.5);
      const linkPrecision = 1 / (1 / forward + 1 / backward);
      precision[link(from, to)] += linkPrecision;
      pull[link(from, to)] = linkPrecision * (logDensityRatio - beta * energyChange);
    }
  }

  // Eliminating a band joins its neighbours directly, as in a star-to-mesh change of a resistor network.
  const pivots = new Float64Array(count);
  for (let band = 0; band < count - 1; band++) {
    const last = lastLinked[band];
    for (let near = band + 1; near <= last; near++) pivots[band] += precision[link(band, near)];
    for (let near = band + 1; near <= last; near++) {
      if (precision[link(band, near)] === 0) continue;
      lastLinked[near] = Math.max(lastLinked[near], last);
      const nearShare = precision[link(band, near)] / pivots[band];
      const nearPull = pull[link(band, near)] / pivots[band];
      for (let far = near + 1; far <= last; far++) {
        precision[link(near, far)] += nearShare * precision[link(band, far)];
        pull[link(near, far)] += nearShare * pull[link(band, far)] - nearPull * precision[link(band, far)];
      }
    }
  }

  const logMass = new Float64Array(count);
  for (let band = count - 2; band >= 0; band--) {
    for (let near = band + 1; near <= lastLinked[band]; near++) {
      logMass[band] += (precision[link(band, near)] * logMass[near] - pull[link(band, near)]) / pivots[band];
    }
  }
  const lastVisited = totals.findLastIndex((total) => total > 0);
  const isDeadEnd = (total: number, band: number): boolean =>
    total > 0 && band < lastVisited && pivots[band] < Math.sqrt(PRIOR_PRECISION);
  return { logMass, connected: !totals.some(isDeadEnd) };
}
