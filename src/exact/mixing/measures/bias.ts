import { normalise } from "../../../core/log-space.js";
import { logStationaryLaw, totalVariation } from "../../chain/index.js";
import type { Measure } from "./measure.js";

/** Both laws are uniform within a class, so their distance on the classes is that on the configurations. */
export const bias: Measure = {
  field: "stationaryBias",
  title: "the bias",
  needs: ({ symmetric }) => [symmetric],
  take({ sectors, chainIn }) {
    const { matrix, logWeights } = chainIn(sectors.symmetric);
    return { stationaryBias: totalVariation(normalise(logStationaryLaw(matrix)), normalise(logWeights)) };
  },
};
