import type { Step } from "../core/chance.js";
import type { Classes } from "../core/classes.js";
import { InputError } from "../core/input-error.js";
import type { Costly, ExactLaw, Model } from "../core/model.js";
import { copyState, type PackedState, poolLike } from "../core/packed-state.js";
import { Random, seededWords } from "../core/random.js";
import { Urn } from "../core/urn.js";
import { withCommas } from "../core/validate.js";
import { LawSum } from "./law-sum.js";

/** A sum streams its classes, so time is its only limit. Draws keep a state and two numbers for each. */
const MOST_SUMMED_CLASSES = 2 ** 28;
const MOST_DRAWN_CLASSES = 2 ** 22;
const SECONDS_PER_CLASS = 2.5e-7;

export type ClassModel<State> = Model<State> & { readonly classes: Classes<State> };

function sumOverClasses<State>(model: ClassModel<State>, beta: number): ExactLaw {
  const values = new Float64Array(model.observables.length);
  const sum = new LawSum(model);
  model.classes.forEach((state, logSize) => {
    const logWeight = logSize - beta * model.energy(state);
    if (sum.isNegligible(logWeight)) return;
    model.observe(state, values);
    sum.add(logWeight, values);
  });
  return sum.law();
}

function drawFromClasses<State extends PackedState>(model: ClassModel<State>, beta: number): Step<State> {
  const { classes } = model;
  const logWeights: number[] = [];
  classes.forEach((state, logSize) => {
    logWeights.push(logSize - beta * model.energy(state));
  });
  const urn = new Urn(logWeights);
  const template = model.start(model.starts[0], new Random(seededWords(0)));
  const pool = poolLike(template, logWeights.length);
  let slot = 0;
  classes.forEach((state) => {
    copyState(state, 0, pool, slot++, state.length);
  });
  return (state, chance) => {
    copyState(pool, chance.fromUrn(urn), state, 0, state.length);
    classes.shuffle(state, chance);
  };
}

/** Work whose time is in proportion to the number of classes. */
export function costly<State, Result>(
  model: ClassModel<State>,
  work: string,
  mostClasses: number,
  compute: (beta: number) => Result,
  secondsPerClass = SECONDS_PER_CLASS,
): Costly<Result> {
  return {
    get seconds() {
      return model.classes.count > mostClasses ? Infinity : model.classes.count * secondsPerClass;
    },
    compute(beta) {
      const { count } = model.classes;
      if (count <= mostClasses) return compute(beta);
      const found = Number.isFinite(count) ? withCommas(Math.round(count)) : "over 1e308";
      throw new InputError(
        `${work} reach ${withCommas(mostClasses)} classes of states, and ${model.description} has ${found}`,
      );
    },
  };
}

/** A model's `exact`, by a sum over its classes. The model is not read until the result is used. */
export function exactByClasses<State>(model: ClassModel<State>): Costly<ExactLaw> {
  return costly(model, "exact sums", MOST_SUMMED_CLASSES, (beta) => sumOverClasses(model, beta));
}

/** A model's `direct`, from a list of its classes. The model is not read until the result is used. */
export function directByClasses<State extends PackedState>(model: ClassModel<State>): Costly<Step<State>> {
  return costly(model, "direct draws", MOST_DRAWN_CLASSES, (beta) => drawFromClasses(model, beta));
}
