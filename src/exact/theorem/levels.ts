import { powerOfTen } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import type { Point } from "../../plot/figure.js";
import { mixing } from "../mixing/mixing.js";
import { radiusOfShare } from "./setting.js";
import { affordableSizes, boundCost, jumpGapCost } from "./sizes.js";
import { GAP_AXIS, type TheoremStep } from "./step.js";

const LEVELS = [2, 5, 10, 30, 100, 1000, 10_000];

export interface Levels {
  exactSites: number;
  boundSites: number;
  /** Gaps per step, at those two sizes. */
  rows: { levels: number; log10Gap: number; log10GapUpperBound: number }[];
}

export const levels: TheoremStep<Levels> = {
  compute(setting) {
    const { q, beta } = setting;
    const exactSites = affordableSizes(setting, jumpGapCost(LEVELS[0]), 2e8).at(-1) as number;
    const boundSites = affordableSizes(setting, boundCost, 1.6e8).at(-1) as number;
    const rows = LEVELS.map((count) => {
      const options = { sampler: "ebbers-lowe", beta, levels: count };
      const { log10Gap } = mixing(new MeanFieldPotts(q, exactSites), options);
      const { log10GapUpperBound } = mixing(new MeanFieldPotts(q, boundSites), {
        ...options,
        measure: "bound",
      });
      return { levels: count, log10Gap: log10Gap as number, log10GapUpperBound: log10GapUpperBound ?? 0 };
    });
    return { exactSites, boundSites, rows };
  },

  describe({ exactSites, boundSites, rows }, { q, saddle }) {
    const perTurn = (field: "log10Gap" | "log10GapUpperBound"): Point[] =>
      rows.map((row) => [row.levels, row[field] + Math.log10(row.levels + 1)]);
    const [exact, bound] = [perTurn("log10Gap"), perTurn("log10GapUpperBound")];
    const names = [`exact, N = ${withCommas(exactSites)}`, `upper bound, N = ${withCommas(boundSites)}`];
    const spanning = Math.floor((q - 1) / q / radiusOfShare(q, saddle) ** 2);
    return {
      title: "What the number of levels changes",
      paragraphs: [
        "M counts the temperatures and the bands alike. The target particle has one turn in M + 1 steps, so the " +
          "gaps here are multiplied by M + 1 to compare equal work on it.",
        `Up to M = ${withCommas(spanning)}, the first band reaches from the centre past the saddles. A jump can ` +
          "then cross the pass, and a bound made of bands no longer sees the whole barrier. But the level below " +
          "is then hotter by β/M, and a full archive of it is a far stronger assumption. With many levels the " +
          "bands are thin shells: the gap per turn settles, and the bound tightens toward it until M is near N.",
      ],
      table: [
        ["M", ...names],
        ...rows.map((row, index) => [
          withCommas(row.levels),
          powerOfTen(exact[index][1]),
          powerOfTen(bound[index][1]),
        ]),
      ],
      figures: [
        {
          kind: "lines",
          caption:
            "The gap per turn of the target particle, against the number of levels, with full archives.",
          x: { label: "number of levels, M", scale: "log" },
          y: { ...GAP_AXIS, label: "gap × (M + 1)" },
          series: [exact, bound].map((points, index) => ({ name: names[index], points, style: "dots" })),
        },
      ],
    };
  },
};
