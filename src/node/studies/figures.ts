import { type ExactReport, exactValue } from "../../exact/exact.js";
import type { MixingResult } from "../../exact/mixing/result.js";
import { transitionFigures } from "../../report/tables.js";
import type { SampleResult } from "../../run/result.js";
import type { Outcome } from "./stored-study.js";

export type Findings = Required<Pick<Outcome, "figures">> & Pick<Outcome, "summary">;

function numbersIn(fields: object): { quantity: string; value: number }[] {
  return Object.entries(fields)
    .filter(([, value]) => typeof value === "number")
    .map(([quantity, value]) => ({ quantity, value }));
}

/** A row's `reweight` is the beta that it stands for. One that the run did not cover has rows without values. */
function reweightedRows({ reweighted = [], estimates }: SampleResult): Findings["figures"] {
  return Object.keys(estimates).flatMap((name) =>
    reweighted.map(({ beta, estimates: { [name]: estimate } }) => ({
      quantity: `reweighted.${name}`,
      reweight: beta,
      value: estimate?.mean ?? null,
      error: estimate?.mcse ?? null,
    })),
  );
}

/** Nothing that depends on the clock, so a table is the same wherever it was made. */
export function sampleFindings(result: SampleResult, sites: number): Findings {
  const { estimates, exact, logZ, best = {}, verdict, choice, settings, sweeps, updates } = result;
  const means = Object.entries(estimates).map(([quantity, { mean, mcse, ess, rhat }]) => ({
    quantity,
    value: mean,
    error: mcse,
    ess,
    rhat,
    exact: exactValue(exact, quantity) ?? null,
  }));
  return {
    summary: {
      verdict: verdict.status,
      reason: verdict.reason,
      chosen: choice?.sampler ?? null,
      runSeed: settings.seed,
      measuredSweeps: sweeps,
      updates,
      sites,
    },
    figures: [
      ...means,
      ...(logZ
        ? [{ quantity: "logZ", value: logZ.value, error: logZ.error, exact: exact?.logZ ?? null }]
        : []),
      ...numbersIn(best).map(({ quantity, value }) => ({ quantity: `best.${quantity}`, value })),
      ...transitionFigures(result).map(([name, figure]) => ({ quantity: `transition.${name}`, ...figure })),
      ...reweightedRows(result),
    ],
  };
}

export function exactFindings(report: ExactReport): Findings {
  return { figures: numbersIn(report) };
}

/** A figure that could not be computed keeps its row, with the reason. */
export function mixingFindings({ sites: _, kinds, notes, ...figures }: MixingResult): Findings {
  const found = numbersIn(figures).map((figure) => ({ ...figure, kind: kinds[figure.quantity] ?? "exact" }));
  const lacking = Object.keys(notes).filter(
    (quantity) => !found.some((figure) => figure.quantity === quantity),
  );
  const rows = [...found, ...lacking.map((quantity) => ({ quantity }))];
  return { figures: rows.map((row) => ({ ...row, note: notes[row.quantity] ?? null })) };
}
