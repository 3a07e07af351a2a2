import { InputError } from "../../core/input-error.js";
import { logSumExp } from "../../core/log-space.js";
import type { Model } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import {
  type Advance,
  type Sampler,
  type SamplerDefinition,
  type SamplerOptions,
  type SamplerReport,
  UNRECORDED,
} from "../../core/sampler.js";
import { requireInteger, requireNumber, withCommas } from "../../core/validate.js";
import type { Bands } from "../../core/weight.js";
import { jackknifeError } from "../../stats/jackknife.js";
import { densityReport, logSumsWithoutEach, type Scale, scaleOf } from "../multicanonical/density.js";
import { FlatWalk, type FlatWeights, IDEAL_WALK } from "../multicanonical/flat-walk.js";
import { requireNumbers } from "../multicanonical/require-numbers.js";
import { requireBands } from "../require-bands.js";
import { learningAdvance } from "./advance.js";
import type { DensityEstimate } from "./estimate.js";
import { type LayoutOptions, MOST_WINDOWS } from "./layout.js";
import { beginLearning } from "./learning.js";
import { type Batch, type Tuning, WindowTuner } from "./tuner.js";

const MOST_BANDS = 200_000;
const DEFAULT_DENSITY_ERROR = 0.02;
const DEFAULT_LAST_STEP = 0.1;
/** Measuring and refining take turns of about this many updates of each chain. */
const TURN_UPDATES = 2 ** 16;
/** Refining then does the work of the frozen chains once for each window, up to this many times. */
const MOST_REFINING = 3;

function layoutOptions({ windows, windowEdges }: SamplerOptions): LayoutOptions {
  if (windows !== undefined && windowEdges !== undefined) {
    throw new InputError("give either windows or windowEdges, not both");
  }
  if (windows !== undefined) return { windows: requireInteger("windows", windows, 1, MOST_WINDOWS) };
  return windowEdges === undefined
    ? {}
    : { windowEdges: requireNumbers("windowEdges", windowEdges, 1, MOST_WINDOWS - 1) };
}

/** Learns the density of states at every energy; then freezes it, and measures where the target has its mass. */
class WangLandau<State> implements Sampler<State, Tuning, Batch<State>> {
  readonly defaultChains = 8;
  readonly chainsPerBatch = 4;
  readonly weighsPhases = true;
  readonly flattensEnergy = true;
  readonly settings: SamplerOptions & { lastStep: number };
  readonly tuning: Tuning = { surveyed: [0, -1], isSurveyed: false, isPrecise: false };
  readonly tuner: WindowTuner<State>;
  private readonly bands: Bands;
  private readonly scale?: Scale;
  private readonly walk: FlatWalk<State>;

  constructor(
    private readonly model: Model<State>,
    beta: number,
    options: SamplerOptions,
  ) {
    const bands = requireBands("wang-landau", model);
    if (bands.count > MOST_BANDS) {
      const found = `${model.description} has ${withCommas(bands.count)}`;
      throw new InputError(`wang-landau reaches ${withCommas(MOST_BANDS)} bands of energy, and ${found}`);
    }
    const densityError = requireNumber("densityError", options.densityError ?? DEFAULT_DENSITY_ERROR, 0, 1);
    const lastStep = requireNumber("lastStep", options.lastStep ?? DEFAULT_LAST_STEP, 0, 1);
    const settings = { ...layoutOptions(options), lastStep, densityError };
    this.settings = settings;
    this.bands = bands;
    this.scale = scaleOf(model, bands);
    this.walk = new FlatWalk(model, bands, beta);
    this.tuner = new WindowTuner(model, bands, beta, { ...settings, scale: this.scale });
  }

  start(states: State[], random: Random): Batch<State> {
    return {
      ...this.walk.start(states),
      learning: beginLearning(states, this.bands, random),
      frozenDraws: 0,
    };
  }

  current(batch: Batch<State>, chain: number): State {
    return batch.frozenDraws > 0 ? batch.states[chain] : batch.learning.chains[chain].states[0];
  }

  prepare({ frozen, isPrecise, isSurveyed }: Tuning): Advance<State, Batch<State>> {
    const learn = learningAdvance(this.model, this.bands, this.settings.lastStep);
    if (!frozen) return (batch, ...rest) => learn(batch.learning, ...rest);
    const measure = this.walk.prepare(frozen);
    const turn = isPrecise || !isSurveyed ? Infinity : Math.ceil(TURN_UPDATES / this.model.sites);
    // The density of states is a result too, so the windows go on refining it beside the frozen chains.
    return (batch, draws, random, recorder) => {
      let updates = 0;
      for (let left = draws; left > 0; ) {
        const stretch = Math.min(left, turn - (batch.frozenDraws % turn));
        updates += measure(batch, stretch, random, recorder).updates;
        left -= stretch;
        batch.frozenDraws += stretch;
        if (batch.frozenDraws % turn > 0) continue;
        const share = Math.min(MOST_REFINING / batch.learning.windows.length, 1);
        updates += learn(batch.learning, Math.ceil(turn * share), random, UNRECORDED).updates;
      }
      return { updates };
    };
  }

  beginMeasuring(batch: Batch<State>): void {
    this.walk.beginMeasuring(batch);
  }

  /** Z is the frozen law's normaliser, which g gives, times the mean weight of its draws. Their errors are independent. */
  private logZ(
    density: DensityEstimate,
    { logWeights }: FlatWeights,
    batches: Batch<State>[],
  ): SamplerReport["logZ"] {
    const logNormaliser = (logDensity: Float64Array): number =>
      logSumExp(logDensity.map((value, band) => value + logWeights[band]));
    const logTotals = batches.flatMap((batch) => batch.logTotals);
    const draws = logTotals.length * batches[0].visits[0].reduce((sum, count) => sum + count);
    const error = Math.hypot(
      jackknifeError(density.replicates.map(logNormaliser)),
      jackknifeError(logSumsWithoutEach(logTotals)),
    );
    const value = logNormaliser(density.logDensity) + logSumExp(logTotals) - Math.log(draws);
    return Number.isFinite(value + error) ? { value, error } : undefined;
  }

  report(tuning: Tuning, batches: Batch<State>[]): SamplerReport {
    const { bands, scale } = this;
    const frozen = tuning.frozen as NonNullable<Tuning["frozen"]>;
    const density = this.tuner.estimate(batches);
    const { checks, details } = this.walk.report(frozen, batches);
    const windows = batches[0].learning.windows.map(({ range }) => [
      bands.energyAt(range[1] + 1),
      bands.energyAt(range[0]),
    ]);
    const exchanges = (kind: "tried" | "taken"): number =>
      batches.reduce((sum, { learning }) => sum + learning.exchanges[kind], 0);
    const exchangeRate = windows.length > 1 ? exchanges("taken") / exchanges("tried") : undefined;
    const densityIsAbsolute = scale !== undefined && density.connected;
    return {
      checks: [frozen.check, ...checks],
      logZ: densityIsAbsolute && density.isRefined ? this.logZ(density, frozen, batches) : undefined,
      densityOfStates: densityReport(bands, density.logDensity, density.errors),
      details: { ...details, windows, exchangeRate, densityIsAbsolute },
    };
  }
}

export const wangLandau: SamplerDefinition = {
  name: "wang-landau",
  options: {
    windows: { type: "number", description: "energy windows that exchange replicas (default: up to 8)" },
    windowEdges: { type: "numbers", description: "the energies at which windows meet" },
    lastStep: {
      type: "number",
      description: `the ln f below which weights change only between blocks of sweeps (default: ${DEFAULT_LAST_STEP})`,
    },
    densityError: {
      type: "number",
      description: `stop learning once every ln g has a smaller error (default: ${DEFAULT_DENSITY_ERROR})`,
    },
  },
  create: (model, beta, options) => new WangLandau(model, beta, options),
  ...IDEAL_WALK,
};
