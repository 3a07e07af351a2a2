import { significant } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import { radiusOfEnergy, radiusOfShare } from "./setting.js";
import { affordableSizes, boundCost, modelsOf, spread } from "./sizes.js";
import type { TheoremStep } from "./step.js";

export interface JumpReach {
  sites: number;
  /** The most that any jump changes the squared distance from the centre, and the distance. */
  squaredRadius: number;
  radius: number;
}

function reachOf(model: MeanFieldPotts): JumpReach {
  const { colours, sites } = model;
  const bands = model.bands();
  const nearest = new Float64Array(bands.count).fill(Infinity);
  const farthest = new Float64Array(bands.count);
  model.classes.forEach((state) => {
    const energy = model.energy(state);
    const band = bands.of(energy);
    const radius = radiusOfEnergy(colours, sites, energy);
    nearest[band] = Math.min(nearest[band], radius);
    farthest[band] = Math.max(farthest[band], radius);
  });
  const widest = (power: number): number =>
    farthest.reduce((most, far, band) => Math.max(most, far ** power - nearest[band] ** power), 0);
  return { sites, squaredRadius: widest(2), radius: widest(1) };
}

export const jump: TheoremStep<JumpReach[]> = {
  compute: (setting) => modelsOf(setting.q, spread(affordableSizes(setting, boundCost, 5e7), 5)).map(reachOf),

  describe: (rows, { q, saddle }) => ({
    title: "A jump barely changes the distance from the centre",
    paragraphs: [
      "Σc² = 1/q + r², where r is the distance from the centre. So the energy depends on r alone, and a band " +
        "of energies is a thin shell around the centre. A jump stays in its band, whatever the archive holds: " +
        "with M = N bands it changes r² by at most (q − 1)/(qN).",
      `The table gives the longest jumps, found by listing every class. The saddles lie at r = ${significant(radiusOfShare(q, saddle), 3)}.`,
    ],
    table: [
      ["N", "largest change of r²", "(q − 1)/(qN)", "largest change of r"],
      ...rows.map(({ sites, squaredRadius, radius }) => [
        withCommas(sites),
        ...[squaredRadius, (q - 1) / (q * sites), radius].map((value) => significant(value, 3)),
      ]),
    ],
  }),
};
