import { logSumExp } from "../../../core/log-space.js";
import { BandWeight } from "../../../core/weight.js";
import { bestPrefixCut, cheegerBounds, spectralGap } from "../../chain/index.js";
import { leavingRates } from "../../chain/sparse-chain.js";
import type { BandChain } from "../band-flows.js";
import { projectLadder, projectOnBands, requireAffordableProjection } from "../band-projection.js";
import { type LocalPart, localPart } from "../local-part.js";
import type { BoundFigures, Measured } from "../result.js";
import { hasPlainRungs, isParallelTempering, isTempering } from "../tempering/ladder.js";
import type { LadderFlows } from "../tempering/ladder-flows.js";
import { LOCAL_SHARE } from "../tempering/parallel.js";
import { logConductance, worstReplicaCut } from "../tempering/parallel-bound.js";
import { mixtureOnBands } from "../tempering/simulated-bound.js";
import type { Measure, Study } from "./measure.js";

const KINDS = { log10GapUpperBound: "upper bound", log10CheegerUpperBound: "upper bound" } as const;

const MANY_BANDS = 50;
const STICKY_BAND =
  "one band holds only rare configurations, and its weight traps the chain; try wider bands, as with --sites-per-level 4";

const ONE_BAND: Measured<BoundFigures> = {
  log10GapUpperBound: null,
  log10BandConductance: null,
  bandCut: null,
  log10CheegerUpperBound: null,
  notes: { log10GapUpperBound: "every state lies in one band" },
};

/** Functions of the band relax no faster than in the projected chain, since only the local part changes them. */
export function boundFrom(
  part: Pick<LocalPart<unknown>, "bands" | "share">,
  projected: BandChain,
): Measured<BoundFigures> {
  const { chain, logWeights, bands } = projected;
  if (chain.size < 2) return ONE_BAND;
  const log10Share = Math.log10(part.share);
  const { log10Conductance, count, prefixIsLighter } = bestPrefixCut(chain, logWeights);
  const lighter = prefixIsLighter ? logWeights.subarray(0, count) : logWeights.subarray(count);
  return {
    log10GapUpperBound: log10Share + spectralGap(chain, logWeights).log10Gap,
    log10BandConductance: log10Conductance,
    bandCut: {
      bands: bands[count],
      energy: part.bands.energyAt(bands[count]),
      lighterSide: prefixIsLighter ? "above" : "below",
      log10Mass: (logSumExp(lighter) - logSumExp(logWeights)) / Math.LN10,
    },
    log10CheegerUpperBound: cheegerBounds(log10Share + log10Conductance).log10Upper,
    kinds: KINDS,
  };
}

export function simulatedBound(ladder: LadderFlows): Measured<BoundFigures> {
  return boundFrom({ bands: ladder.bands, share: 1 }, mixtureOnBands(ladder));
}

/** The Rayleigh quotient of the cut's indicator, flow / (mass × (1 − mass)), bounds the gap. */
export function parallelBound(ladder: LadderFlows): Measured<BoundFigures> {
  const cut = worstReplicaCut(ladder);
  if (!cut) return ONE_BAND;
  const { bands, replicas, logFlow, logInside, logOutside } = cut;
  const log10Share = Math.log10(LOCAL_SHARE);
  const log10Conductance = logConductance(cut) / Math.LN10;
  return {
    log10GapUpperBound: log10Share + (logFlow - logInside - logOutside) / Math.LN10,
    log10BandConductance: log10Conductance,
    bandCut: {
      bands,
      energy: ladder.bands.energyAt(bands),
      replicas,
      lighterSide: logInside <= logOutside ? "above" : "below",
      log10Mass: Math.min(logInside, logOutside) / Math.LN10,
    },
    log10CheegerUpperBound: cheegerBounds(log10Share + log10Conductance).log10Upper,
    kinds: KINDS,
  };
}

/** Whether the bound is about the rate of leaving one band among many. */
function isSetByOneBand({ chain }: BandChain, { log10GapUpperBound }: BoundFigures): boolean {
  const slowest = leavingRates(chain).reduce((least, rate) => Math.min(least, rate));
  return chain.size >= MANY_BANDS && (log10GapUpperBound as number) > Math.log10(slowest / 2);
}

function take({ subject }: Study): Measured<BoundFigures> {
  const { model, sampler } = subject;
  if (isTempering(sampler) && hasPlainRungs(subject)) {
    const ladder = projectLadder(subject);
    return isParallelTempering(sampler) ? parallelBound(ladder) : simulatedBound(ladder);
  }
  const part = localPart(subject);
  const projected = projectOnBands(model, part);
  const found = boundFrom(part, projected);
  const isTrapped = part.metropolis instanceof BandWeight && isSetByOneBand(projected, found);
  return isTrapped ? { ...found, notes: { log10GapUpperBound: STICKY_BAND } } : found;
}

export const bound: Measure = {
  field: "log10GapUpperBound",
  title: "the bound",
  needs: () => [],
  check: ({ subject }) => requireAffordableProjection(subject),
  take,
};
