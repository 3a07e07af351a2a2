import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import { isTarget } from "../../core/path.js";
import type { FrozenChain, Sampler, SamplerDefinition, SamplerOptions } from "../../core/sampler.js";
import { requireChoice, withCommas } from "../../core/validate.js";
import { Boltzmann } from "../../core/weight.js";
import { fullArchiveChain, fullArchiveSampler } from "./full-archive.js";
import { GrowingArchiveSampler } from "./growing.js";
import { Ladder } from "./ladder.js";

/** Up to this many configurations, an archive of distinct ones is filled before the run, by listing them. */
const MOST_DISTINCT = 10_000;

function create(model: Model<PackedState>, beta: number, options: SamplerOptions): Sampler<PackedState> {
  if (isTarget(model)) throw new InputError("ebbers-lowe is defined on spin models; try equi-energy");
  const ladder = new Ladder(model, beta, options);
  const archive = requireChoice("archive", options.archive ?? "growing", ["growing", "full"]);
  if (ladder.memory === "distinct-literal") {
    throw new InputError(
      "memory distinct-literal does not keep the target law; study it with mixing instead",
    );
  }
  if (archive === "full") return fullArchiveSampler(model, ladder);
  if (ladder.memory === "visits") return new GrowingArchiveSampler(model, ladder);
  if ((model.move.alternatives + 1) ** model.sites <= MOST_DISTINCT) return fullArchiveSampler(model, ladder);
  throw new InputError(
    "memory distinct is biased until every configuration has been seen; use it with archive full, " +
      `or on at most ${withCommas(MOST_DISTINCT)} configurations`,
  );
}

/** The equi-energy sampler as Ebbers and Löwe define it. Its archives need states that are typed arrays. */
export const ebbersLowe: SamplerDefinition = {
  name: "ebbers-lowe",
  options: {
    levels: { type: "number", description: "levels above level 0, and bands (default: the number of sites)" },
    archive: { type: "text", description: "growing (default), or full: the paper's best case" },
    memory: { type: "text", description: "visits (default) or distinct" },
  },
  create: <State>(model: Model<State>, beta: number, options: SamplerOptions) =>
    create(model as Model<State & PackedState>, beta, options) as Sampler<State & PackedState>,
  frozenChain: <State>(model: Model<State>, beta: number, options: SamplerOptions) =>
    fullArchiveChain(
      model as Model<State & PackedState>,
      new Ladder(model, beta, options),
    ) as FrozenChain<State>,
  metropolisPart(model, beta, options) {
    const { memory, levels, bands } = new Ladder(model, beta, options);
    if (memory !== "distinct-literal") return { weight: new Boltzmann(beta), share: 1 / (levels + 1), bands };
    throw new InputError("the bound needs a jump that keeps the target law, which distinct-literal does not");
  },
};
