import { significant } from "../../../core/digits.js";
import { InputError } from "../../../core/input-error.js";
import { log10HittingTimes } from "../../chain/index.js";
import type { EscapeFigures, Measured } from "../result.js";
import { observablesOf } from "../state-space.js";
import type { Measure, Study } from "./measure.js";

const DEFAULT_ORDER = 2 / 3;
const ROUNDING = 1e-12;

/** From the least ordered state until the order parameter is high; without one, from the top energy to the least. */
function take({ subject, sectors, chainIn }: Study): Measured<EscapeFigures> {
  const { model, escapeTo } = subject;
  const chain = chainIn(sectors.symmetric);
  const { space } = chain;
  const energies = space.logSizes.map((_, state) => model.energy(space.targetState(state)));
  const named = model.orderParameter?.observable;
  const observable = named === "energy" ? undefined : named;
  const column = model.observables.indexOf(observable ?? "energy");
  const sign = observable ? 1 : -1;
  const values = new Float64Array(model.observables.length);
  const orders = energies.map((_, state) => {
    model.observe(space.targetState(state), values);
    return sign * values[column];
  });

  const states = [...orders.keys()];
  const highest = orders.reduce((most, order) => Math.max(most, order));
  const goal = escapeTo === undefined ? (observable ? DEFAULT_ORDER : highest) : sign * escapeTo;
  const until = `${model.observables[column]} ${observable ? "≥" : "≤"} ${significant(sign * goal)}`;
  const targets = states.filter((state) => orders[state] >= goal - ROUNDING * Math.abs(goal));
  if (targets.length === 0) throw new InputError(`no state has ${until}; choose another end for the escape`);
  const leastOrdered = states.reduce((best, state) =>
    (orders[state] - orders[best] || energies[best] - energies[state]) < 0 ? state : best,
  );
  const start = space.startAt(space.targetState(leastOrdered));

  const route = { from: observablesOf(model, space.targetState(start)), until };
  const log10EscapeSteps = log10HittingTimes(chain.matrix, targets)[start];
  chain.requireResolved(log10EscapeSteps);
  if (Number.isFinite(log10EscapeSteps)) return { log10EscapeSteps, escape: route };
  const reason = log10EscapeSteps < 0 ? `every state has ${until}` : "the chain may never arrive";
  return { log10EscapeSteps: null, escape: route, notes: { log10EscapeSteps: reason } };
}

export const escapeTime: Measure = {
  field: "log10EscapeSteps",
  title: "the escape time",
  needs: ({ symmetric }) => [symmetric],
  take,
};
