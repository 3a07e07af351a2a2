import { withCommas } from "../../core/validate.js";
import { thinnedSeries } from "../../stats/trace.js";
import { type Check, MAX_RHAT, MIN_ESS, rhatText } from "../../stats/verdict.js";
import { coincide, type Evidence, varies } from "./evidence.js";

const LEAST_ERROR_SOURCES = 10;
const LEAST_DRAWS = 8;
/** One ladder's cold rungs can all fill with one state, and then confirm each other. */
const LEAST_FROZEN_CHAINS = 4;

function undecided(finding: string): Check[] {
  return [{ status: "undecided", finding }];
}

/** A run in which nothing varies is frozen or stuck. Only other temperatures or the exact law can tell which. */
function frozenChecks({ model, chains, assessed, exact, pooled }: Evidence): Check[] {
  if (exact) return [{ status: "mixed", finding: "nothing varies, as the exact law has it" }];
  const estimates = assessed.map(({ estimate }) => estimate);
  const wentElsewhere = chains.every(({ trace }) =>
    thinnedSeries(trace, 0).some((energy) => !coincide(energy, estimates[0].mean)),
  );
  const isConfirmed = pooled
    ? estimates.every(({ mean }, index) => coincide(mean, pooled[index].mean))
    : wentElsewhere && !estimates.some(({ rhat }) => rhat > MAX_RHAT);
  return isConfirmed && chains.length >= LEAST_FROZEN_CHAINS
    ? [
        {
          status: "mixed",
          finding: "nothing varies, and the other states that were seen weigh next to nothing",
        },
      ]
    : undecided(`${model.observables[0]} never changed`);
}

/** The usual diagnostics. They are needed, and a trapped run passes them. */
export function convergenceChecks(evidence: Evidence): Check[] {
  const { model, chains, assessed, exact } = evidence;
  if (chains[0].trace.draws < LEAST_DRAWS) return undecided("there are too few draws to judge");
  const named = assessed.map((entry, index) => ({
    name: model.observables[index],
    ...entry,
    ...entry.estimate,
  }));
  const varying = named.filter(varies);
  const stuck = named.find(
    (entry) => !varies(entry) && !coincide(entry.mean, exact?.means[entry.name] ?? entry.mean),
  );
  if (stuck) return undecided(`${stuck.name} never changed`);
  if (varying.length === 0) return frozenChecks(evidence);

  // A thinned series may miss every one of a few rare changes. The count of error sources judges those.
  const worstRhat = varying.reduce((worst, next) => (next.rhat > worst.rhat || !worst.rhat ? next : worst));
  const worstEss = varying.reduce((worst, next) => (next.ess >= worst.ess ? worst : next));
  const rare = varying.find(({ errorSources }) => errorSources < LEAST_ERROR_SOURCES);
  const rhat = rhatText(worstRhat.rhat);
  const ess = withCommas(Math.floor(worstEss.ess || 0));
  const failures = [
    ...(worstRhat.rhat > MAX_RHAT
      ? undecided(`R-hat of ${worstRhat.name} is ${rhat}, above ${MAX_RHAT}`)
      : []),
    ...(worstEss.ess >= MIN_ESS ? [] : undecided(`ESS of ${worstEss.name} is ${ess}, below ${MIN_ESS}`)),
  ];
  if (failures.length > 0) return failures;
  if (rare || !worstRhat.rhat)
    return undecided(`the error of ${(rare ?? worstRhat).name} rests on a few rare events`);
  const unmeasured = named
    .filter((entry) => !varies(entry) && exact?.means[entry.name] === undefined)
    .map(({ name }) => name);
  const caveat =
    unmeasured.length > 0 ? `, though ${unmeasured.join(", ")} never changed and may hide a rare event` : "";
  return [{ status: "mixed", finding: `R-hat is at most ${rhat} and ESS at least ${ess}${caveat}` }];
}
