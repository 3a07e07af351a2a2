import { powerOfTen, significant } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import { landscape } from "../../models/mean-field-potts/landscape.js";
import type { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import { projectLadder } from "../mixing/band-projection.js";
import { type Decay, describeDecay, fitDecay } from "../mixing/decay.js";
import { parallelBound, simulatedBound } from "../mixing/measures/bound.js";
import { subjectFrom } from "../mixing/options.js";
import { ladderOf } from "../mixing/tempering/ladder.js";
import type { Setting } from "./setting.js";
import { affordableSizes, boundCost, modelsOf, spread } from "./sizes.js";
import { bySites, depthCaveat, GAP_AXIS, predictedSlope, SITES_AXIS, type TheoremStep } from "./step.js";

const FITTED_SIZES = 4;

/** Upper bounds on both gaps, as log10. */
export interface TemperingRow {
  sites: number;
  rungs: number;
  simulated: number;
  parallel: number;
}

export interface Tempering {
  /** Between the phases at the transition, where a ladder crosses most easily. */
  barrier: number;
  rows: TemperingRow[];
  /** To the bounds at the largest few sizes. */
  fits: { simulated: Decay; parallel: Decay };
}

function rowFor(model: MeanFieldPotts, { beta, betaCritical }: Setting): TemperingRow {
  const options = { sampler: "simulated-tempering", beta };
  const betas = [...ladderOf(subjectFrom(model, options)), betaCritical].sort(
    (first, second) => first - second,
  );
  const ladder = projectLadder(subjectFrom(model, { ...options, betas }));
  return {
    sites: model.sites,
    rungs: betas.length,
    simulated: simulatedBound(ladder).log10GapUpperBound as number,
    parallel: parallelBound(ladder).log10GapUpperBound as number,
  };
}

export const tempering: TheoremStep<Tempering> = {
  compute(setting) {
    const { q, betaCritical } = setting;
    const sizes = spread(affordableSizes(setting, boundCost, 2.8e8), 6);
    const rows = modelsOf(q, sizes).map((model) => rowFor(model, setting));
    const fitOf = (sampler: "simulated" | "parallel"): Decay =>
      fitDecay(
        sizes.slice(-FITTED_SIZES),
        rows.slice(-FITTED_SIZES).map((row) => row[sampler]),
      );
    return {
      barrier: landscape(q, betaCritical).centreBarrier as number,
      rows,
      fits: { simulated: fitOf("simulated"), parallel: fitOf("parallel") },
    };
  },

  describe({ barrier, rows, fits }, { q, beta, betaCritical }) {
    const last = rows[rows.length - 1];
    return {
      title: "Tempering is slow on the Potts model too",
      paragraphs: [
        "No temperature favours the energies between the two phases. They are least rare at the transition, " +
          `β = ${significant(betaCritical)}, and even there the barrier is ${significant(barrier, 3)} N. The ladder ` +
          "here has ⌈√N⌉ + 1 even rungs from 0 to β, and one more at the transition, which is its best chance.",
        "Changing rung keeps the energy, so simulated tempering with exact weights is bounded by its projection " +
          "onto the bands. A swap keeps the number of replicas below any energy, so parallel tempering is bounded " +
          "by the worst cut by that number. A step is at most one update, of one replica.",
        `Fits at the largest sizes give ${describeDecay(fits.simulated)} for simulated tempering and ` +
          `${describeDecay(fits.parallel)} for parallel tempering; the barrier predicts ` +
          `exp(−${significant(barrier, 3)} N). ${depthCaveat(last.sites * barrier)}`,
      ],
      table: [
        ["N", "rungs", "simulated (upper bound)", "parallel (upper bound)"],
        ...rows.map(({ sites, rungs, simulated, parallel }) => [
          withCommas(sites),
          withCommas(rungs),
          powerOfTen(simulated),
          powerOfTen(parallel),
        ]),
      ],
      figures: [
        {
          kind: "lines",
          caption:
            `Upper bounds on the gaps of tempering, for q = ${q} and β = ${beta}. The dotted line has the slope ` +
            "that the barrier at the transition predicts, and is drawn through the last bound on simulated tempering.",
          x: { label: SITES_AXIS.label },
          y: { ...GAP_AXIS, label: "upper bound on the gap" },
          series: [
            { name: "simulated tempering", style: "dots", points: bySites(rows, (row) => row.simulated) },
            { name: "parallel tempering", style: "dots", points: bySites(rows, (row) => row.parallel) },
            predictedSlope([last.sites, last.simulated], barrier),
          ],
        },
      ],
    };
  },
};
