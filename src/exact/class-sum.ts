import type { Step } from "../core/chance.js";
import type { Classes } from "../core/classes.js";
import { InputError } from "../core/input-error.js";
import { logAddExp, normalise } from "../core/log-space.js";
import type { Binning, Costly, ExactLaw, Model } from "../core/model.js";
import { copyState, type PackedState, poolLike } from "../core/packed-state.js";
import { Random, seededWords } from "../core/random.js";
import { Urn } from "../core/urn.js";
import { withCommas } from "../core/validate.js";

/** A sum streams its classes, so time is its only limit. Draws keep a state and two numbers for each. */
export const MOST_SUMMED_CLASSES = 2 ** 28;
export const MOST_DRAWN_CLASSES = 2 ** 22;
const SECONDS_PER_CLASS = 2.5e-7;
const MOST_DISTINCT_VALUES = 2 ** 20;
/** A class this far below the heaviest so far has a weight of zero in a double. */
const UNDERFLOW_DEPTH = 746;

export type ClassModel<State> = Model<State> & { readonly classes: Classes<State> };

/** The law of one observable. If it takes very many values, the later ones are moved to their bins' centres. */
class ValueLaw {
  private readonly logMass = new Map<number, number>();

  constructor(private readonly bins: Binning) {}

  add(value: number, logWeight: number): void {
    const { logMass, bins } = this;
    const isKept = logMass.size < MOST_DISTINCT_VALUES || logMass.has(value);
    const key = isKept ? value : bins.low + bins.width * (Math.floor((value - bins.low) / bins.width) + 0.5);
    logMass.set(key, logAddExp(logMass.get(key) ?? -Infinity, logWeight));
  }

  law(): ExactLaw["orderParameter"] {
    const values = Float64Array.from(this.logMass.keys()).sort();
    return { values, probabilities: normalise(values.map((value) => this.logMass.get(value) as number)) };
  }
}

function sumOverClasses<State>(model: ClassModel<State>, beta: number): ExactLaw {
  const { observables, orderParameter } = model;
  const values = new Float64Array(observables.length);
  const means = new Float64Array(observables.length);
  const valueLaw = orderParameter && new ValueLaw(orderParameter);
  const orderColumn = observables.indexOf(orderParameter?.observable as string);
  let heaviest = -Infinity;
  // In units of the heaviest class so far.
  let total = 0;
  let energyVariance = 0;

  model.classes.forEach((state, logSize) => {
    const logWeight = logSize - beta * model.energy(state);
    if (logWeight < heaviest - UNDERFLOW_DEPTH) return;
    if (logWeight > heaviest) {
      total *= Math.exp(heaviest - logWeight);
      heaviest = logWeight;
    }
    const weight = Math.exp(logWeight - heaviest);
    const oldShare = total / (total + weight);
    total += weight;
    const share = weight / total;
    model.observe(state, values);
    // Running moments need no subtraction of large squares, so a tiny variance keeps its digits.
    energyVariance = oldShare * (energyVariance + share * (values[0] - means[0]) ** 2);
    for (let column = 0; column < means.length; column++)
      means[column] += share * (values[column] - means[column]);
    valueLaw?.add(values[orderColumn], logWeight);
  });
  return {
    logZ: heaviest + Math.log(total),
    means: Object.fromEntries(observables.map((name, column) => [name, means[column]])),
    energyVariance,
    orderParameter: valueLaw?.law(),
  };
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

function costly<State, Result>(
  model: ClassModel<State>,
  work: string,
  mostClasses: number,
  compute: (beta: number) => Result,
): Costly<Result> {
  return {
    get seconds() {
      return model.classes.count > mostClasses ? Infinity : model.classes.count * SECONDS_PER_CLASS;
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
