import { significant } from "../../core/digits.js";
import type { Report } from "../../plot/report.js";
import { type CurieWeiss, curieWeiss } from "./curie-weiss.js";
import { type Cutoff, cutoff } from "./cutoff.js";
import { computeDampening, type Dampening, describeDampening } from "./dampening.js";
import { type JumpReach, jump } from "./jump.js";
import { describeLandscape } from "./landscape.js";
import { type Levels, levels } from "./levels.js";
import { type Multicanonical, multicanonical } from "./multicanonical.js";
import { type Setting, settingFrom, type TheoremOptions } from "./setting.js";
import { type Tempering, tempering } from "./tempering.js";
import { computeTrap, type Trap } from "./trap.js";
import { describeCut, describeGap } from "./trap-sections.js";
import { type BiasRow, wording } from "./wording.js";

export interface TheoremResult {
  /** The options, and the landscape that follows from them. */
  setting: Setting;
  jump: JumpReach[];
  trap: Trap;
  cutoff: Cutoff;
  levels: Levels;
  curieWeiss: CurieWeiss;
  tempering: Tempering;
  dampening: Dampening;
  wording: BiasRow[];
  openQuestion: Multicanonical;
}

/** Computes each step of Ebbers and Löwe's proof that the equi-energy sampler is slow, and what surrounds it. */
export function theorem(options: TheoremOptions = {}): TheoremResult {
  const setting = settingFrom(options);
  const run = <Findings>(name: string, compute: (setting: Setting) => Findings): Findings => {
    options.onProgress?.(name);
    return compute(setting);
  };
  return {
    setting,
    trap: run("the bad cut and the gap", computeTrap),
    tempering: run("the bounds on tempering", tempering.compute),
    jump: run("the reach of a jump", jump.compute),
    levels: run("the number of levels", levels.compute),
    cutoff: run("the cutoff", cutoff.compute),
    curieWeiss: run("the Curie–Weiss model", curieWeiss.compute),
    dampening: run("entropy dampening", computeDampening),
    wording: run("the literal wording", wording.compute),
    openQuestion: run("multicanonical sampling", multicanonical.compute),
  };
}

/** The result in words, tables and figures. */
export function theoremReport(result: TheoremResult): Report {
  const { setting } = result;
  const { q, beta, betaCritical } = setting;
  return {
    title: `Why the equi-energy sampler is slow on the mean-field Potts model (q = ${q}, β = ${beta})`,
    introduction: [
      "Ebbers and Löwe (arXiv:1904.00394) prove, for three colours and 4 ln 2 < β < 3, that the spectral gap of " +
        "the equi-energy sampler is at most exp(−cN), even when its archives hold every configuration." +
        (q === 3
          ? ""
          : ` The same steps apply to ${q} colours, for ${significant(betaCritical)} < β < ${q}.`) +
        " Sections 1 to 4 compute each step of the proof, and the rest look around it.",
      "The definitions are reconstructed from the paper's prose, without its displayed formulas. Every number " +
        "was computed in this run, and is exact, a bound or a fit, as marked. Numerical evidence at finite sizes " +
        "is not a proof.",
    ],
    sections: [
      describeLandscape(setting),
      jump.describe(result.jump, setting),
      describeCut(result.trap, setting),
      describeGap(result.trap, setting),
      cutoff.describe(result.cutoff, setting),
      levels.describe(result.levels, setting),
      curieWeiss.describe(result.curieWeiss, setting),
      tempering.describe(result.tempering, setting),
      describeDampening(result.dampening, result.tempering, setting),
      wording.describe(result.wording, setting),
      multicanonical.describe(result.openQuestion, setting),
    ],
  };
}

/** The report as one self-contained HTML page. The plotting libraries are loaded only now. */
export async function theoremPage(result: TheoremResult): Promise<string> {
  const { reportPage } = await import("../../plot/page.js");
  return reportPage(theoremReport(result));
}
