import type { Classes, Sector } from "../../core/classes.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import type { SamplerDefinition } from "../../core/sampler.js";
import { type ListedChain, SectorSpace } from "./state-space.js";
import type { StudiedChain, Subject } from "./subject.js";
import { isParallelTempering, isSimulatedTempering } from "./tempering/ladder.js";
import { parallelTemperingChain } from "./tempering/parallel.js";
import { simulatedTemperingChain } from "./tempering/simulated.js";

/** The subject as its sampler sees it: with its bands, and shuffling no more than a sector needs. */
export function viewed<State extends PackedState>(
  subject: Subject<State>,
  sector?: Sector<State>,
): Subject<State> {
  const { model, levels } = subject;
  const classes = model.classes as Classes<State>;
  const view: Model<State> = Object.create(model, {
    bands: { value: model.bands && ((count = levels) => model.bands?.(count)) },
    classes: {
      value: sector ? Object.create(classes, { shuffle: { value: sector.shuffle.bind(sector) } }) : classes,
    },
  });
  return { ...subject, model: view };
}

/** The chain of a sampler that moves one replica. */
export function freeze<State extends PackedState>(
  subject: Subject<State>,
  sector?: Sector<State>,
): StudiedChain<State> {
  const view = viewed(subject, sector);
  const { model, sampler, beta, options } = view;
  if (isSimulatedTempering(sampler)) return simulatedTemperingChain(view);
  return (sampler as Required<SamplerDefinition>).frozenChain(model, beta, options);
}

/** Any sampler's chain on the states of a sector. */
export function listChain<State extends PackedState>(
  subject: Subject<State>,
  sector: Sector<State>,
): ListedChain<State> {
  const space = new SectorSpace(subject.model, sector);
  if (isParallelTempering(subject.sampler)) return parallelTemperingChain(viewed(subject, sector), space);
  const frozen = freeze(subject, sector);
  const logWeights = space.energies.map(
    (energy, state) => space.logSizes[state] + frozen.logWeight(energy, space.load(state)),
  );
  return { space, stages: frozen.stages, logWeights };
}
