import { significant } from "../core/digits.js";

export const MAX_RHAT = 1.01;
export const MIN_ESS = 400;

/** To four digits, but never rounded down onto the limit that it exceeds. */
export function rhatText(rhat: number): string {
  return significant(rhat > MAX_RHAT ? Math.max(rhat, MAX_RHAT + 0.001) : rhat);
}

export type Status = "mixed" | "undecided" | "trapped";

export interface Verdict {
  status: Status;
  reason: string;
}

/** One test of a run. `finding` is a clause in lower case: what passed, or what went wrong. */
export interface Check {
  status: Status;
  finding: string;
}

/** The worst status among the checks, with the findings that led to it. */
export function verdictOf(checks: Check[]): Verdict {
  const worstFirst: Status[] = ["trapped", "undecided"];
  const status = worstFirst.find((bad) => checks.some((check) => check.status === bad)) ?? "mixed";
  const findings = checks.filter((check) => check.status === status).map((check) => check.finding);
  return { status, reason: findings.join("; ") };
}
