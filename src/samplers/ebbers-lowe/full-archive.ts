import type { Step } from "../../core/chance.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { copyState, type PackedState, poolLike } from "../../core/packed-state.js";
import type { Advance, FrozenChain, Sampler } from "../../core/sampler.js";
import { cachedUrns, Urn } from "../../core/urn.js";
import { withCommas } from "../../core/validate.js";
import { Boltzmann } from "../../core/weight.js";
import { localStage } from "../local.js";
import type { Ladder } from "./ladder.js";

const MOST_CLASSES_PER_BAND = 2e5;

/** The target particle's jump when the level below has seen everything. Bands are listed as they are met. */
function fullArchiveJump<State extends PackedState>(model: Model<State>, ladder: Ladder): Step<State> {
  const { classes } = model;
  const { bands, levels } = ladder;
  if (!classes) throw new InputError(`a full archive of ${model.description} cannot be listed; let it grow`);
  const perBand = Math.round(classes.count / Math.min(levels, model.sites));
  if (perBand > MOST_CLASSES_PER_BAND) {
    throw new InputError(
      `a full archive would list about ${withCommas(perBand)} classes to a band, past the limit of ` +
        `${withCommas(MOST_CLASSES_PER_BAND)}; use a smaller model, more levels or a growing archive`,
    );
  }

  let like: State;
  const archiveBeta = ladder.archiveBeta(levels - 1);
  const archiveOf = cachedUrns((band) => {
    const values: number[] = [];
    const energies: number[] = [];
    const logWeights: number[] = [];
    const list = (state: State, logSize: number): void => {
      const energy = model.energy(state);
      if (bands.of(energy) !== band) return;
      for (let index = 0; index < state.length; index++) values.push(state[index]);
      energies.push(energy);
      logWeights.push(logSize - archiveBeta * energy);
    };
    classes.forEach(list, bands.energyAt(band + 1), bands.energyAt(band));
    const states = poolLike(like, energies.length);
    states.set(values);
    return { urn: new Urn(logWeights), states, energies };
  });

  return (state, chance) => {
    like = state;
    const energy = model.energy(state);
    const { urn, states, energies } = archiveOf(bands.of(energy));
    const drawn = chance.fromUrn(urn);
    if (!chance.accept(ladder.jumpLogRatio(levels, energies[drawn] - energy))) return;
    copyState(states, drawn, state, 0, state.length);
    classes.shuffle(state, chance);
  };
}

/** With full archives the levels decouple, and one step of R does this to the target particle. */
export function fullArchiveChain<State extends PackedState>(
  model: Model<State>,
  ladder: Ladder,
): FrozenChain<State> {
  const levelChance = 1 / (ladder.levels + 1);
  const jump = { probability: levelChance, step: fullArchiveJump(model, ladder) };
  const local = localStage(model, "metropolis", new Boltzmann(ladder.beta));
  return {
    stages: [jump, { ...local, probability: levelChance * local.probability }, jump],
    logWeight: (energy) => -ladder.beta * energy,
  };
}

interface Batch<State> {
  states: State[];
  /** For each chain and stage, the steps of R that will pass before the stage next acts. */
  waits: number[][];
}

/** Simulates the target particle alone, and skips the steps of R that do not touch it. */
export function fullArchiveSampler<State extends PackedState>(
  model: Model<State>,
  ladder: Ladder,
): Sampler<State, null, Batch<State>> {
  const { stages } = fullArchiveChain(model, ladder);
  const LOCAL_STAGE = 1;
  const stepsPerSweep = 2 * model.sites * (ladder.levels + 1);

  const advance: Advance<State, Batch<State>> = ({ states, waits }, draws, random, recorder) => {
    let updates = 0;
    for (let draw = 0; draw < draws; draw++) {
      states.forEach((state, chain) => {
        const due = waits[chain];
        for (;;) {
          let next = 0;
          for (let stage = 1; stage < due.length; stage++) if (due[stage] < due[next]) next = stage;
          if (due[next] >= stepsPerSweep) break;
          stages[next].step(state, random);
          due[next] += 1 + random.geometric(stages[next].probability);
          if (next === LOCAL_STAGE) updates++;
        }
        for (let stage = 0; stage < due.length; stage++) due[stage] -= stepsPerSweep;
        recorder.fromState(chain, state, 0);
      });
    }
    return { updates, steps: draws * states.length * stepsPerSweep };
  };

  return {
    settings: { levels: ladder.levels, archive: "full", memory: ladder.memory },
    defaultChains: 4,
    chainsPerBatch: 1,
    tuning: null,
    start: (states, random) => ({
      states,
      waits: states.map(() => stages.map(({ probability }) => random.geometric(probability))),
    }),
    current: ({ states }, chain) => states[chain],
    prepare: () => advance,
  };
}
