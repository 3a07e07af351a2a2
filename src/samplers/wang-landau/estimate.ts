import { ProposalTally } from "../../core/proposal-tally.js";
import type { Bands } from "../../core/weight.js";
import { totalOf } from "../../stats/block-sums.js";
import { jackknifeError } from "../../stats/jackknife.js";
import { type Scale, scaled } from "../multicanonical/density.js";
import { fitBandMasses } from "../multicanonical/fit.js";
import { earlyShares, type Learning, withFreshKept } from "./learning.js";

/** Past this many chains, they are pooled in groups: each replicate costs a fit. */
const MOST_REPLICATES = 16;

export interface DensityEstimate {
  /** −∞ for a band that was never visited. */
  logDensity: Float64Array;
  errors: Float64Array;
  /** The same, with each independent group of chains left out in turn. */
  replicates: Float64Array[];
  /** Proposals made from each band. */
  visits: Float64Array;
  /** The bands that were visited form one piece, which includes what the scale counts. */
  connected: boolean;
  /** Before refining, the tallies share a bias that no spread between chains would show. */
  isRefined: boolean;
}

/** ln g across all windows at once, with no joins to make, from the proposals that each chain has kept. */
export function estimateDensity(
  batches: Learning<unknown>[],
  bands: Bands,
  scale: Scale | undefined,
): DensityEstimate {
  const learnings = batches.map((learning) => withFreshKept(learning, bands));
  const tallies = learnings.flatMap(({ chains }) => chains.map(({ kept }) => kept));
  const groups =
    tallies.length <= MOST_REPLICATES
      ? tallies
      : Array.from({ length: MOST_REPLICATES }, (_, group) =>
          totalOf(tallies.filter((_, chain) => chain % MOST_REPLICATES === group)),
        );
  const pooled = totalOf(groups);
  const visits = new ProposalTally(bands, pooled).totals();
  const isAnchored = scale?.counts !== "first" || visits[0] > 0;

  const solve = (counts: Float64Array): { logDensity: Float64Array; connected: boolean } => {
    const { logMass, connected } = fitBandMasses(new ProposalTally(bands, counts), 0);
    const seen = logMass.map((value, band) => (visits[band] > 0 ? value : -Infinity));
    return { logDensity: scaled(seen, isAnchored ? scale : undefined), connected: connected && isAnchored };
  };
  const others = new Float64Array(pooled.length);
  const replicates = groups.map((own) => {
    for (let entry = 0; entry < others.length; entry++) others[entry] = pooled[entry] - own[entry];
    return solve(others).logDensity;
  });
  // All chains share the bias of the early proposals, so their part in a band is a further error, in nats.
  const early = totalOf(
    learnings.map((learning) => earlyShares(learning).map((share, band) => share * learning.visits[band])),
  );
  const errors = totalOf(learnings.map((learning) => learning.visits)).map(
    (visited, band) =>
      visited &&
      Math.hypot(jackknifeError(replicates.map((replicate) => replicate[band])), early[band] / visited),
  );
  return {
    ...solve(pooled),
    errors,
    replicates,
    visits,
    isRefined: learnings.every(({ refining }) => refining),
  };
}
