import { isTarget } from "../core/path.js";
import type { Sampler } from "../core/sampler.js";
import { type Check, type Verdict, verdictOf } from "../stats/verdict.js";
import { isRugged } from "./annealing.js";
import { bestStateChecks } from "./checks/best-state.js";
import { convergenceChecks } from "./checks/convergence.js";
import type { Evidence } from "./checks/evidence.js";
import { exactLawChecks } from "./checks/exact-law.js";
import { hiddenPhaseChecks, mayHidePhases } from "./checks/hidden-phases.js";
import { hotterDrawsChecks } from "./checks/hotter-draws.js";
import { lingeringChecks } from "./checks/lingering.js";
import { chainSeparationChecks, probeChecks } from "./checks/separation.js";

function passes(checks: Check[]): boolean {
  return checks.every(({ status }) => status === "mixed");
}

/** A sampler that has yet to learn its way between the phases is short of time, which is no trap. */
function withoutTraps(checks: Check[]): Check[] {
  return checks.map((check) =>
    check.status === "trapped"
      ? { status: "undecided", finding: `${check.finding}, but tuning was cut short` }
      : check,
  );
}

function advice({ status }: Verdict, { model, chains, exact }: Evidence, sampler: Sampler): string {
  const symmetry = model.symmetry ? `Judged up to ${model.symmetry}. ` : "";
  if (status === "mixed" && (isTarget(model) || (isRugged(model) && !exact)))
    return `${symmetry}No diagnostic can rule out a mode that was never seen.`;
  if (status === "mixed") return symmetry;
  if (sampler.hasMemory && chains.length === 1) return "Run several chains.";
  if (sampler.flattensEnergy && mayHidePhases(model))
    return "Run longer, or try umbrella, which tells phases of one energy apart.";
  if (sampler.weighsPhases || sampler.independent)
    return status === "trapped" ? "Try another sampler." : "Run longer.";
  const others = isTarget(model)
    ? "fitted-mixture or parallel-tempering"
    : `${isRugged(model) ? "parallel-tempering" : "multicanonical"} or another sampler`;
  return status === "trapped" ? `Try ${others}.` : `Run longer, or try ${others}.`;
}

/** Runs every check that the model and the sampler allow. */
export function judge(evidence: Evidence, sampler: Sampler, samplerChecks: Check[]): Verdict {
  const checks = [...convergenceChecks(evidence), ...samplerChecks];
  if (sampler.hasMemory && evidence.chains.length === 1) {
    checks.push({ status: "undecided", finding: "one chain cannot see the error of its own archive" });
  }
  if (passes(checks)) checks.push(...hotterDrawsChecks(evidence), ...bestStateChecks(evidence));
  checks.push(...exactLawChecks(evidence, passes(checks)));
  if (passes(checks) && sampler.flattensEnergy) checks.push(...hiddenPhaseChecks(evidence));
  // Flat-histogram chains dwell at either end of their range by design, and their round trips judge that.
  if (!sampler.weighsPhases || isTarget(evidence.model)) checks.push(...chainSeparationChecks(evidence));
  if (!sampler.weighsPhases && !sampler.independent) {
    checks.push(...probeChecks(evidence));
    // On its way in from a far start, a chain on a user's target is still learning its steps.
    if (passes(checks) && !isTarget(evidence.model))
      checks.push(...lingeringChecks(evidence, sampler.tuner !== undefined));
    const starts = [...new Set(evidence.chains.map(({ start }) => start))];
    if (starts.length > 1) checks.push({ status: "mixed", finding: `${starts.join(" and ")} starts agree` });
  }
  const verdict = verdictOf(sampler.weighsPhases && evidence.isTuningCut ? withoutTraps(checks) : checks);
  return { ...verdict, reason: `${verdict.reason}. ${advice(verdict, evidence, sampler)}`.trimEnd() };
}
