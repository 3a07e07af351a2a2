import { significant } from "../core/digits.js";
import { isTarget } from "../core/path.js";
import { Random } from "../core/random.js";
import {
  type Advance,
  type Sampler,
  type SamplerDefinition,
  type SamplerReport,
  type Tuner,
  UNRECORDED,
} from "../core/sampler.js";
import { emptyRows, nextRow, rowsOf, type ThinnedRows } from "../stats/thinned-rows.js";
import { ContinuousTarget, type Point } from "../targets/continuous.js";
import { FittedMixture, MOST_FITTED_DIMENSIONS } from "./fitted/index.js";
import { Mixture } from "./fitted/mixture.js";
import type { FitTuning, FittedChain } from "./fitted/tuner.js";
import type { Ensemble, LadderTuning } from "./tempering/ensemble.js";
import { pathFor } from "./tempering/options.js";
import { ReplicaExchange } from "./tempering/parallel.js";
import { LadderTuner } from "./tempering/tuner.js";

/** A mode with this much of the mass must be visited. */
const MATERIAL_SHARE = 0.005;
const EXPECTED_VISITS = 20;
/** Chains are looked at this often at first, and less often as their record fills. */
const LOOK_INTERVAL = 16;

interface Tuning {
  walk: LadderTuning;
  search: FitTuning;
}

interface Batch {
  walk: Ensemble<Point>;
  search: FittedChain;
  /** The search has a stream of its own, so that it does not matter where a slice ends. */
  searchWords: Int32Array;
  untilLook: number;
  places: ThinnedRows;
}

/**
 * Random-walk Metropolis on a density. Its chains can all fall into one mode and agree there, so while they tune,
 * the search of fitted-mixture runs beside them as a probe.
 */
class ProbedWalk implements Sampler<Point, Tuning, Batch> {
  readonly defaultChains = 8;
  readonly chainsPerBatch = 1;
  readonly tuning: Tuning;
  readonly tuner: Tuner<Tuning, Batch>;
  private readonly search: FittedMixture;

  constructor(
    private readonly target: ContinuousTarget,
    beta: number,
    private readonly walk: ReplicaExchange<Point>,
  ) {
    const search = new FittedMixture(target, beta);
    const walks = (batches: Batch[]): Ensemble<Point>[] => batches.map((batch) => batch.walk);
    const searches = (batches: Batch[]): FittedChain[] => batches.map((batch) => batch.search);
    this.search = search;
    this.tuning = { walk: walk.tuning, search: search.tuning };
    this.tuner = {
      firstRound: search.tuner.firstRound,
      beginRound: (tuning, batches, draws) => ({
        walk: walk.tuner.beginRound(tuning.walk, walks(batches), draws),
        search: search.tuner.beginRound(tuning.search, searches(batches), draws),
      }),
      endRound(tuning, batches) {
        const { tuning: walked, settled } = walk.tuner.endRound(tuning.walk, walks(batches));
        return {
          tuning: { walk: walked, search: search.tuner.endRound(tuning.search, searches(batches)).tuning },
          settled,
        };
      },
      freeze: (tuning, batches) => ({
        walk: walk.tuner.freeze(tuning.walk, walks(batches)),
        search: search.tuner.freeze(tuning.search, searches(batches)),
      }),
    };
  }

  start([point]: Point[], random: Random): Batch {
    const searchWords = new Int32Array(4).map(() => random.word());
    const search = this.search.start([point.slice()]);
    return {
      walk: this.walk.start([point]),
      search,
      searchWords,
      untilLook: LOOK_INTERVAL,
      places: emptyRows(point.length),
    };
  }

  current(batch: Batch): Point {
    return this.walk.current(batch.walk);
  }

  prepare(tuning: Tuning): Advance<Point, Batch> {
    const walk = this.walk.prepare(tuning.walk);
    const search = tuning.search.modes ? undefined : this.search.prepare(tuning.search);
    return (batch, draws, random, recorder) => {
      let updates = 0;
      for (let left = draws; left > 0; ) {
        const stretch = Math.min(left, batch.untilLook);
        updates += walk(batch.walk, stretch, random, recorder).updates;
        left -= stretch;
        batch.untilLook -= stretch;
        if (batch.untilLook > 0) continue;
        batch.places.wait = 1;
        batch.places.values.set(this.current(batch), nextRow(batch.places));
        batch.untilLook = LOOK_INTERVAL * batch.places.interval;
      }
      return {
        updates:
          updates + (search?.(batch.search, draws, new Random(batch.searchWords), UNRECORDED).updates ?? 0),
      };
    };
  }

  beginMeasuring(batch: Batch): void {
    batch.places = emptyRows(batch.places.width);
    batch.untilLook = LOOK_INTERVAL;
  }

  report({ search: { components, modes = [] } }: Tuning, batches: Batch[]): SamplerReport {
    const mixture = new Mixture(components, this.target.reference);
    const places = batches.flatMap((batch) => rowsOf(batch.places));
    const visited = new Set<number>();
    for (const place of places) {
      visited.add(modes[mixture.likeliest(place)]);
    }
    const missed = components.filter((_, index) => !visited.has(modes[index]));
    const share = missed.reduce((sum, { logMass }) => sum + Math.exp(logMass - mixture.logMass), 0);
    if (share < MATERIAL_SHARE)
      return { checks: [{ status: "mixed", finding: "a search found no mode that the chains missed" }] };
    const finding = `no chain visited modes that a search found, with about ${significant(100 * share, 2)}% of the mass`;
    return {
      checks: [{ status: share * places.length > EXPECTED_VISITS ? "trapped" : "undecided", finding }],
    };
  }
}

/** On a user's target, a local sampler is a ladder of one rung, which still has its proposal to tune. */
export function withTargets(local: SamplerDefinition): SamplerDefinition {
  const create: SamplerDefinition["create"] = (model, beta, options) => {
    if (!isTarget(model)) return local.create(model, beta, options);
    const path = pathFor(model, beta, { move: local.name });
    const walk: Sampler = new ReplicaExchange(
      model,
      path,
      new LadderTuner(model, path, beta, { betas: [beta] }, 1),
      {},
    );
    const isSearched = model instanceof ContinuousTarget && model.dimension <= MOST_FITTED_DIMENSIONS;
    return (
      isSearched ? new ProbedWalk(model, beta, walk as ReplicaExchange<Point>) : walk
    ) as Sampler<never>;
  };
  return { ...local, create };
}
