import { ChainBuilder } from "../../dist/exact/chain/index.js";

/** A chain from `movesOf(state)`, a list of [target, rate]. A target of −1 is killing. */
export function chainOf(size, movesOf) {
  const builder = new ChainBuilder(size);
  for (let state = 0; state < size; state++) {
    for (const [target, rate] of movesOf(state)) {
      if (target < 0) builder.kill(rate);
      else builder.add(target, rate);
    }
    builder.endRow();
  }
  return builder.build();
}

export function chainFromRows(rows) {
  return chainOf(rows.length, (state) => rows[state].entries());
}

export function range(length, valueAt = (index) => index) {
  return Array.from({ length }, (_, index) => valueAt(index));
}

function runningSums(values) {
  let sum = 0;
  return values.map((value) => {
    sum += value;
    return sum;
  });
}

/** The gap and passage time of the walk along one axis, by sums of positive terms. */
function axisReferences(potential, left, right) {
  const mass = potential.map((energy) => Math.exp(-energy));
  const resistance = range(mass.length - 1, (edge) => 4 / Math.min(mass[edge], mass[edge + 1]));
  const crossings = runningSums(mass).map((behind, edge) => behind * resistance[edge]);
  const passageTime = runningSums(crossings.slice(left, right)).at(-1);
  // The slowest mode is odd, so it vanishes halfway along the middle edge.
  const half = mass.length / 2;
  resistance[half - 1] /= 2;
  let mode = range(half, () => 1);
  for (let round = 0; round < 100; round++) {
    const currents = runningSums(range(half, (column) => (mass[column] * mode[column]) / mode[0]));
    mode = runningSums(currents.map((current, edge) => current * resistance[edge]).reverse()).reverse();
  }
  return { gap: 1 / mode[0], passageTime };
}

/** A Metropolis walk on a grid in the potential barrier × (x² − 1)² + 2y², with its exact answers. */
export function doubleWell(barrier, columns, rows) {
  const alongX = range(columns, (column) => barrier * ((-1.5 + (3 * column) / (columns - 1)) ** 2 - 1) ** 2);
  const alongY = range(rows, (row) => 2 * (-1 + (2 * row) / (rows - 1)) ** 2);
  const size = columns * rows;
  const logWeights = Float64Array.from(
    range(size),
    (state) => -alongX[Math.floor(state / rows)] - alongY[state % rows],
  );
  const chain = chainOf(size, (state) =>
    [state - rows, state % rows > 0 ? state - 1 : -1, (state + 1) % rows > 0 ? state + 1 : -1, state + rows]
      .filter((target) => target >= 0 && target < size)
      .map((target) => [target, Math.exp(Math.min(logWeights[target] - logWeights[state], 0)) / 4]),
  );
  const [left, right] = [1 / 6, 5 / 6].map((share) => Math.round(share * (columns - 1)));
  const origin = left * rows + (rows >> 1);
  const targets = range(rows, (row) => right * rows + row);
  return { chain, logWeights, origin, targets, ...axisReferences(alongX, left, right) };
}

/** A walk on a line of `size` states with constant rates. */
export function biasedWalk(size, up, down) {
  const chain = chainOf(size, (state) =>
    [
      [state + 1, up],
      [state - 1, down],
    ].filter(([target]) => target >= 0 && target < size),
  );
  return { chain, logWeights: Float64Array.from(range(size), (state) => state * Math.log(up / down)) };
}
