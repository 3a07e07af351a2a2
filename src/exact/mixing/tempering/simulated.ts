import type { Chance } from "../../../core/chance.js";
import { logAddExp, logSumExp } from "../../../core/log-space.js";
import type { PackedState } from "../../../core/packed-state.js";
import type { Stage } from "../../../core/sampler.js";
import { DampenedPath } from "../../../samplers/tempering/dampening.js";
import { Rungs } from "../../../samplers/tempering/rungs.js";
import { RungDraw } from "../../../samplers/tempering/simulated.js";
import { requireClasses } from "../sectors.js";
import type { StudiedChain, Subject } from "../subject.js";
import { ladderOf, localStages } from "./ladder.js";

/** A rung weighs a configuration by exp(logReference) times its weight for the energy. */
interface Climb<State> {
  stages: Stage<State>[];
  energy(state: State): number;
  logReference(state: State): number;
}

function climbOf<State extends PackedState>(subject: Subject<State>, betas: number[]): Climb<State> {
  const { model, beta, options } = subject;
  const stages = localStages(model, options.move, betas);
  if (!options.dampening) {
    return { stages, energy: (state) => model.energy(state), logReference: () => 0 };
  }
  const path = new DampenedPath(model, beta);
  return {
    stages: new Rungs(betas).weights().map((weight, rung) => ({ ...stages[rung], step: path.step(weight) })),
    energy: (state) => path.energy(state),
    logReference: (state) => -path.entropy(state),
  };
}

/**
 * Draw the rung given the state, then make that rung's local move. A draw forgets the rung before it, so the
 * chain on state × rung has the same nonzero eigenvalues as this one on the states alone. Its law is the even
 * mixture of the rungs' laws.
 */
export function simulatedTemperingChain<State extends PackedState>(
  subject: Subject<State>,
): StudiedChain<State> {
  const betas = ladderOf(subject);
  const rungs = new Rungs(betas);
  const { stages, energy, logReference } = climbOf(subject, betas);

  const logConstants = betas.map(() => -Infinity);
  requireClasses(subject.model).forEach((state, logSize) => {
    const [own, logMass] = [energy(state), logSize + logReference(state)];
    for (let rung = 0; rung < rungs.count; rung++)
      logConstants[rung] = logAddExp(logConstants[rung], logMass + rungs.logWeight(rung, own));
  });

  const rungDraw = new RungDraw(rungs, logConstants);
  let drawnAt = Number.NaN;
  const step = (state: State, chance: Chance): void => {
    // One state is replayed many times over, and the urn still holds its law.
    const own = energy(state);
    const rung = own === drawnAt ? chance.fromUrn(rungDraw.urn) : rungDraw.draw(own, chance);
    drawnAt = own;
    stages[rung].step(state, chance);
  };
  return {
    stages: [{ probability: stages[0].probability, step }],
    logWeight(_, state) {
      const own = energy(state);
      return (
        logReference(state) + logSumExp(logConstants.map((logZ, rung) => rungs.logWeight(rung, own) - logZ))
      );
    },
  };
}
