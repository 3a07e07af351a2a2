import { significant } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import { mixing } from "../mixing/mixing.js";
import { affordableSizes, jumpGapCost, modelsOf, spread } from "./sizes.js";
import type { TheoremStep } from "./step.js";

/** The stationary bias under each memory. */
export interface BiasRow {
  sites: number;
  visits: number;
  distinct: number;
  distinctLiteral: number;
}

export const wording: TheoremStep<BiasRow[]> = {
  compute: (setting) =>
    modelsOf(setting.q, spread(affordableSizes(setting, jumpGapCost(), 6e7), 4)).map((model) => {
      const biasOf = (memory: string): number =>
        mixing(model, { sampler: "ebbers-lowe", beta: setting.beta, memory, measure: "bias" })
          .stationaryBias as number;
      return {
        sites: model.sites,
        visits: biasOf("visits"),
        distinct: biasOf("distinct"),
        distinctLiteral: biasOf("distinct-literal"),
      };
    }),

  describe(rows) {
    const { sites, distinctLiteral } = rows[rows.length - 1];
    return {
      title: "Read literally, the jump does not keep the target law",
      paragraphs: [
        "The paper's prose draws a jump uniformly from the distinct configurations seen, and accepts it with the " +
          "ratio that suits a draw from the hotter level's law. Taken together, those words give a chain whose " +
          `stationary law is ${significant(distinctLiteral, 3)} from the target in total variation at N = ${withCommas(sites)}. ` +
          "This is what the wording gives, which need not be what its formulas define.",
        "Either repair keeps the target to within rounding: draw from visits, repeats included, or keep the " +
          "uniform draw and accept with the target's own ratio. The equi-energy gaps above use the first; the bound " +
          "holds for both.",
      ],
      table: [
        ["N", "bias, literal", "bias, visits", "bias, distinct"],
        ...rows.map((row) => [
          withCommas(row.sites),
          significant(row.distinctLiteral, 3),
          ...[row.visits, row.distinct].map((bias) => significant(bias, 2)),
        ]),
      ],
    };
  },
};
