// Runs every sampler on cases with exact answers, at growing budgets, and counts the verdicts that are wrong.
// Usage: node scripts/verdict-study.js [seed] [pattern of "sampler: case"] [file for every run, as JSON lines]
import { appendFileSync } from "node:fs";
import { InputError } from "equienergy";
import { isTarget } from "../dist/core/path.js";
import { Random, seededWords } from "../dist/core/random.js";
import { runRequest, sampleRequest } from "../dist/run/sample.js";
import { LANES } from "../dist/samplers/local.js";
import { SAMPLER_NAMES } from "../dist/samplers/registry.js";
import { MIN_ESS } from "../dist/stats/verdict.js";
import { verdictCases } from "./verdict-cases.js";

const [seed = 1, pattern = "", logFile] = process.argv.slice(2);
const BUDGETS = [1000, 4000, 16_000, 64_000];
/** A series ends with the first run that passes so many updates, which keeps the study short and reproducible. */
const MOST_UPDATES = { fast: 8e6, slow: 2e6, target: 3e5 };
const LARGE_MODEL_FACTOR = 3;
const SLOW_SAMPLERS = ["ebbers-lowe", "glauber", "umbrella", "swendsen-wang", "wolff"];
/** The costliest samplers meet only a random share of the cases. */
const SHARES = {
  "ebbers-lowe": 0.35,
  umbrella: 0.4,
  "wang-landau": 0.6,
  wolff: 0.5,
  "equi-energy-swap": 0.6,
};
const CHAINS = [undefined, undefined, undefined, 1, 2, 4];
/** A mean with no error bar counts as right within this, relative to 1 or to the truth. */
const TOLERANCE = 1e-9;

/** One run, judged without the exact law, and judged again from its last checkpoint with the law. */
async function judgedTwice({ model, law }, options) {
  // As at sizes where nothing exact is affordable.
  const blind = options.sampler === "direct" ? model : Object.create(model, { direct: {} });
  const keeper = { pass() {}, end: (checkpoint) => Object.assign(keeper, { saved: checkpoint }) };
  const request = { ...sampleRequest(blind, options), keeper };
  const result = await runRequest(blind, request, () => undefined);
  const checked = model.exact ? await runRequest(blind, request, () => law) : result;
  return { result, verdicts: { blind: result.verdict, checked: checked.verdict } };
}

/** How many of its own standard errors each estimate lies from the truth. */
function deviationsOf({ estimates, logZ }, law) {
  const compared = Object.entries(law.means).map(([name, truth]) => [
    name,
    estimates[name].mean,
    estimates[name].mcse,
    truth,
  ]);
  if (logZ?.error >= 0) compared.push(["logZ", logZ.value, logZ.error, law.logZ]);
  return Object.fromEntries(
    compared.map(([name, value, error, truth]) => [
      name,
      Math.abs(value - truth) / Math.max(error || 0, TOLERANCE * Math.max(Math.abs(truth), 1)),
    ]),
  );
}

/** Runs of one sampler on one case, from a random choice of start and chains, until one is mixed. */
async function series(studied, sampler, random) {
  const { name, model, beta, law } = studied;
  const chains = CHAINS[random.below(CHAINS.length)];
  const start = model.starts[random.below(2 * model.starts.length)];
  const speed = isTarget(model) ? "target" : SLOW_SAMPLERS.includes(sampler) ? "slow" : "fast";
  const mostUpdates = MOST_UPDATES[speed] * (studied.samplers ? LARGE_MODEL_FACTOR : 1);
  const runs = [];
  for (const sweeps of BUDGETS) {
    const options = { sampler, beta, sweeps, chains, start, seed: random.below(1e9), threads: 1 };
    const { result, verdicts } = await judgedTwice(studied, options);
    const deviations = deviationsOf(result, law);
    const worst = Math.max(...Object.values(deviations));
    const isSound = worst <= 4 && model.observables.every((name) => !(result.estimates[name].ess < MIN_ESS));
    const run = { name, options, ...verdicts, deviations, worst, isSound };
    runs.push(run);
    if (logFile) appendFileSync(logFile, `${JSON.stringify({ ...run, estimates: result.estimates })}\n`);
    const isDone = Object.values(verdicts).every(({ status }) => status === "mixed");
    // A lone chain costs a kernel as much as a vector of them.
    const cost = result.updates * Math.max(LANES / result.settings.chains, 1);
    if (isDone || cost > mostUpdates) break;
  }
  return runs;
}

function tally(allSeries, sight) {
  const runs = allSeries.flat();
  const called = (status) => runs.filter((run) => run[sight].status === status);
  const deviations = called("mixed").flatMap((run) => Object.values(run.deviations));
  const covered = deviations.filter((deviation) => deviation <= 2);
  const lastRuns = allSeries.map((runs) => runs.at(-1));
  return [
    runs.length,
    called("trapped").length,
    called("undecided").length,
    called("mixed").length,
    deviations.length > 0 ? `${Math.round((100 * covered.length) / deviations.length)}%` : "",
    called("mixed").filter(({ worst }) => worst > 4).length,
    lastRuns.filter((run) => run.isSound && run[sight].status !== "mixed").length,
    called("trapped").filter(({ isSound }) => isSound).length,
  ];
}

function printTable(title, bySampler, sight) {
  const rows = [...bySampler, ["all", [...bySampler.values()].flat()]];
  console.log(`\n${title}\n`);
  console.log(
    "| Sampler | Runs | Trapped | Undecided | Mixed | Within 2 mcse | Wrong | Sound, unconfirmed | Sound, trapped |",
  );
  console.log(`|${" --- |".repeat(9)}`);
  for (const [name, allSeries] of rows) console.log(`| ${[name, ...tally(allSeries, sight)].join(" | ")} |`);
}

const cases = verdictCases(Number(seed));
const bySampler = new Map();
for (const [place, sampler] of ["auto", ...SAMPLER_NAMES].entries()) {
  for (const [index, studied] of cases.entries()) {
    if (studied.samplers?.includes(sampler) === false || !`${sampler}: ${studied.name}`.match(pattern))
      continue;
    const random = new Random(seededWords(Number(seed), 1 + place * cases.length + index));
    if (random.uniform() > (SHARES[sampler] ?? 1)) continue;
    try {
      const runs = await series(studied, sampler, random);
      bySampler.set(sampler, [...(bySampler.get(sampler) ?? []), runs]);
    } catch (error) {
      // The sampler does not suit the model.
      if (!(error instanceof InputError)) throw error;
    }
  }
}
printTable("Judged without the exact law", bySampler, "blind");
printTable("Judged with the exact law, where the model has one", bySampler, "checked");
console.log("\nMixed, yet over 4 mcse off\n");
for (const { name, options, blind, checked, worst } of [...bySampler.values()].flat(2)) {
  if (worst <= 4 || ![blind, checked].some(({ status }) => status === "mixed")) continue;
  console.log(
    `${name} ${JSON.stringify(options)}: ${worst.toPrecision(2)} mcse; with the law, ${checked.status}`,
  );
}
