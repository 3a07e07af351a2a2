import { cheegerBounds, conductance as leastCut } from "../../chain/index.js";
import type { ConductanceFigures, Measured } from "../result.js";
import { observablesOf } from "../state-space.js";
import { type Measure, NOT_REVERSIBLE, type Study } from "./measure.js";

/** The pinned sector holds the second eigenvector, so its best level set gives both of Cheeger's sides. */
function take({ subject, sectors, chainIn }: Study): Measured<ConductanceFigures> {
  const { matrix, logWeights, space, isReversible } = chainIn(sectors.pinned);
  if (!isReversible) {
    return {
      log10Conductance: null,
      cut: null,
      cheegerBounds: null,
      notes: { log10Conductance: NOT_REVERSIBLE },
    };
  }
  const { log10Conductance, cut, log10CutMass } = leastCut(matrix, logWeights);
  const heaviest = cut.reduce((best, state) => (logWeights[state] > logWeights[best] ? state : best));
  return {
    log10Conductance,
    cut: {
      states: cut.length,
      log10Mass: log10CutMass,
      heaviest: observablesOf(subject.model, space.targetState(heaviest)),
    },
    cheegerBounds: cheegerBounds(log10Conductance),
    // Even the best cut of these states need not be the best cut of the configurations.
    kinds: { log10Conductance: "upper bound", cheegerBounds: "bounds" },
  };
}

export const conductance: Measure = {
  field: "log10Conductance",
  title: "the conductance",
  needs: ({ pinned }) => [pinned],
  take,
};
