import { significant } from "../../core/digits.js";
import { normalise } from "../../core/log-space.js";
import { withCommas } from "../../core/validate.js";
import type { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import { type CurvePoint, type MixingTime, mixByStepping } from "../chain/index.js";
import { subjectFrom } from "../mixing/options.js";
import { SectorChain } from "../mixing/sector-chain.js";
import { orderedStart, sectorsOf } from "../mixing/sectors.js";
import { affordableSizes, curveCost, modelsOf, spread } from "./sizes.js";
import type { TheoremStep } from "./step.js";

const CURVE_END = 0.03;

export interface Cutoff {
  beta: number;
  /** The first steps within ¾ and within ¼ of the target law, from one colour. */
  rows: { sites: number; onsetSteps: number; mixingSteps: number; curve: CurvePoint[] }[];
}

function followLaw(model: MeanFieldPotts, beta: number): Cutoff["rows"][number] {
  const subject = subjectFrom(model, { sampler: "glauber", beta });
  const { matrix, logWeights, space } = new SectorChain(subject, sectorsOf(subject.model).pinned);
  const start = new Float64Array(space.size);
  start[space.startAt(orderedStart(model))] = 1;
  const [onset, mixed, end] = [0.75, 0.25, CURVE_END].map(
    (goal) => mixByStepping(matrix, normalise(logWeights), start, Infinity, goal) as MixingTime,
  );
  return {
    sites: model.sites,
    onsetSteps: onset.mixingSteps,
    mixingSteps: mixed.mixingSteps,
    curve: end.curve,
  };
}

const scaled = (steps: number, sites: number): number => steps / (sites * Math.log(sites));

export const cutoff: TheoremStep<Cutoff> = {
  compute(setting) {
    const beta = Number((setting.betaOrderedSpinodal / 2).toPrecision(2));
    const sizes = spread(affordableSizes(setting, curveCost, 5e8), 4);
    return { beta, rows: modelsOf(setting.q, sizes).map((model) => followLaw(model, beta)) };
  },

  describe({ beta, rows }, { q, betaOrderedSpinodal }) {
    const limit = 1 / (2 * (1 - beta / q));
    return {
      title: "At high temperature, a local chain mixes fast and abruptly",
      paragraphs: [
        `Below β = ${significant(betaOrderedSpinodal)} the centre is the only mode. Near it, a Glauber step ` +
          "shrinks a colour's lead by the share (1 − β/q)/N, and the lead is lost in the noise at 1/√N. That " +
          `predicts mixing after N ln N / 2(1 − β/q) steps, which is ${significant(limit, 3)} N ln N at β = ${beta}.`,
        "The window is the time that the distance takes to fall from ¾ to ¼, as a share of the mixing time. A " +
          "cutoff means that it tends to zero, which it does only as 1/ln N.",
      ],
      table: [
        ["N", "mixing steps (exact)", "over N ln N", "window"],
        ...rows.map(({ sites, onsetSteps, mixingSteps }) => [
          withCommas(sites),
          withCommas(mixingSteps),
          significant(scaled(mixingSteps, sites), 3),
          significant(1 - onsetSteps / mixingSteps, 3),
        ]),
      ],
      figures: [
        {
          kind: "lines",
          caption: `The exact distance of Glauber dynamics from its target at β = ${beta}, started from one colour.`,
          x: { label: "steps / (N ln N)" },
          y: { label: "total variation" },
          series: rows.map(({ sites, curve }) => ({
            name: `N = ${withCommas(sites)}`,
            style: "curve",
            points: curve.map(({ step, distance }) => [scaled(step, sites), distance]),
          })),
          landmarks: [{ label: "predicted cutoff", x: limit }],
        },
      ],
    };
  },
};
