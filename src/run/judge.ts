import { isTarget } from "../core/path.js";
import type { Sampler } from "../core/sampler.js";
import { type Check, type Verdict, verdictOf } from "../stats/verdict.js";
import { convergenceChecks } from "./checks/convergence.js";
import type { Evidence } from "./checks/evidence.js";
import { exactLawChecks } from "./checks/exact-law.js";
import { lingeringChecks } from "./checks/lingering.js";
import { chainSeparationChecks, probeChecks } from "./checks/separation.js";

function passes(checks: Check[]): boolean {
  return checks.every(({ status }) => status === "mixed");
}

function advice({ status }: Verdict, { model, chains }: Evidence, sampler: Sampler): string {
  if (status === "mixed" && isTarget(model)) return "No diagnostic can rule out a mode that was never seen.";
  if (status === "mixed") return model.symmetry ? `Judged up to ${model.symmetry}.` : "";
  if (sampler.hasMemory && chains.length === 1) return "Run several chains.";
  if (sampler.weighsPhases || sampler.independent) return "Run longer.";
  const others = isTarget(model)
    ? "fitted-mixture or parallel-tempering"
    : "multicanonical or another sampler";
  return status === "trapped" ? `Try ${others}.` : `Run longer, or try ${others}.`;
}

/** Runs every check that the model and the sampler allow. */
export function judge(evidence: Evidence, sampler: Sampler, samplerChecks: Check[]): Verdict {
  const checks = [...convergenceChecks(evidence), ...samplerChecks];
  if (sampler.hasMemory && evidence.chains.length === 1) {
    checks.push({ status: "undecided", finding: "one chain cannot see the error of its own archive" });
  }
  const errorsAreSound = passes(checks);
  checks.push(...exactLawChecks(evidence, errorsAreSound), ...chainSeparationChecks(evidence));
  if (!sampler.weighsPhases && !sampler.independent) {
    checks.push(...probeChecks(evidence));
    // On its way in from a far start, a chain on a user's target is still learning its steps.
    if (passes(checks) && !isTarget(evidence.model))
      checks.push(...lingeringChecks(evidence, sampler.tuner !== undefined));
    const starts = [...new Set(evidence.chains.map(({ start }) => start))];
    if (starts.length > 1) checks.push({ status: "mixed", finding: `${starts.join(" and ")} starts agree` });
  }
  const verdict = verdictOf(checks);
  return { ...verdict, reason: `${verdict.reason}. ${advice(verdict, evidence, sampler)}`.trimEnd() };
}
