import { logSumExp } from "../../../core/log-space.js";
import { bestPrefixCut, cheegerBounds, spectralGap } from "../../chain/index.js";
import type { BandChain } from "../band-flows.js";
import { projectOnBands, requireAffordableProjection } from "../band-projection.js";
import { type LocalPart, localPart } from "../local-part.js";
import type { BoundFigures, Measured } from "../result.js";
import type { Measure } from "./measure.js";

const ONE_BAND: Measured<BoundFigures> = {
  log10GapUpperBound: null,
  log10BandConductance: null,
  bandCut: null,
  log10CheegerUpperBound: null,
  notes: { log10GapUpperBound: "every state lies in one band" },
};

/** Functions of the band relax no faster than in the projected chain, since only the local part changes them. */
export function boundFrom<State>(part: LocalPart<State>, projected: BandChain): Measured<BoundFigures> {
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
    kinds: { log10GapUpperBound: "upper bound", log10CheegerUpperBound: "upper bound" },
  };
}

export const bound: Measure = {
  needs: () => [],
  check: requireAffordableProjection,
  take({ subject }) {
    const part = localPart(subject);
    return boundFrom(part, projectOnBands(subject.model, part));
  },
};
