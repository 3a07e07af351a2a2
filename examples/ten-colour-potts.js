// The first-order transition of the ten-colour Potts model on the square lattice.
// Multicanonical runs give the law of the energy on small lattices. Its two peaks locate the transition, the valley
// between them costs two interfaces, and both figures are extrapolated to infinite size.
// Usage: node examples/ten-colour-potts.js [seconds for the largest lattice]
import { potts, sample } from "equienergy";

const COLOURS = 10;
const SIDES = [16, 20, 24, 32];
const SECONDS = Number(process.argv[2] ?? 30);
const KNOWN = {
  beta: Math.log(1 + Math.sqrt(COLOURS)),
  tension: 0.094701,
  ordered: -1.6642525,
  disordered: -0.9682031,
};
/** Between the two phases, in energy per site. */
const DIVIDE = -1.3;
/** Peaks and the valley are read from averages over this much energy per site either way. */
const SMOOTHING = 0.015;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The reweighted histogram of the energy, indexed by the number of satisfied bonds. */
async function energyLaw(side) {
  const masses = new Float64Array(2 * side ** 2 + 1);
  let logUnit;
  const { verdict } = await sample(potts({ q: COLOURS, lattice: [side, side] }), {
    beta: KNOWN.beta,
    sampler: "multicanonical",
    time: SECONDS * (side / SIDES.at(-1)) ** 3,
    onDraws({ chains }) {
      for (const { values, logWeights } of chains) {
        logUnit ??= logWeights[0];
        for (const [draw, energy] of values.energy.entries())
          masses[-energy] += Math.exp(logWeights[draw] - logUnit);
      }
    },
  });
  return { masses, status: verdict.status };
}

/** The shift of beta at which an increasing function of the reweighted law is zero. */
function shiftWhere(masses, imbalance) {
  const lawAt = (shift) => masses.map((mass, bonds) => mass * Math.exp(shift * bonds));
  let [low, high] = [-0.05, 0.05];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (imbalance(lawAt(middle)) > 0) high = middle;
    else low = middle;
  }
  return { shift: low, law: lawAt(low) };
}

function analyse(side, masses) {
  const sites = side ** 2;
  const divide = Math.round(-DIVIDE * sites);
  const reach = Math.round(SMOOTHING * sites);
  const smooth = masses.map((_, bonds) =>
    sum(masses.subarray(Math.max(bonds - reach, 0), bonds + reach + 1)),
  );
  const peaks = (law) =>
    [law.subarray(0, divide), law.subarray(divide)].map((part) => law.indexOf(Math.max(...part)));

  // At the transition, each of the q ordered phases weighs as much as the disordered one.
  const { shift } = shiftWhere(
    masses,
    (law) => sum(law.subarray(divide)) - COLOURS * sum(law.subarray(0, divide)),
  );
  const { law } = shiftWhere(smooth, (tilted) => tilted[peaks(tilted)[1]] - tilted[peaks(tilted)[0]]);
  const [disordered, ordered] = peaks(law);
  const valley = Math.min(...law.subarray(disordered, ordered));
  const tension = Math.log(law[ordered] / valley) / side;
  return { beta: KNOWN.beta + shift, tension, ordered: -ordered / sites, disordered: -disordered / sites };
}

/** Where the least-squares line through points [x, y] meets x = 0. */
function intercept(points) {
  const [meanX, meanY] = [0, 1].map((axis) => sum(points.map((point) => point[axis])) / points.length);
  const slope =
    sum(points.map(([x, y]) => (x - meanX) * (y - meanY))) / sum(points.map(([x]) => (x - meanX) ** 2));
  return meanY - slope * meanX;
}

function print(label, { beta, tension, ordered, disordered }, note = "") {
  const figures = [beta.toFixed(5), tension.toFixed(4), ordered.toFixed(3), disordered.toFixed(3)];
  console.log(label.padEnd(8) + figures.map((figure) => figure.padStart(12)).join(""), note);
}

console.log(
  "side".padEnd(8) + ["β", "2σ", "ordered", "disordered"].map((title) => title.padStart(12)).join(""),
);
const rows = [];
for (const side of SIDES) {
  const { masses, status } = await energyLaw(side);
  rows.push({ side, ...analyse(side, masses) });
  print(String(side), rows.at(-1), status);
}
const limit = (figure, power) => intercept(rows.map((row) => [row.side ** -power, row[figure]]));
print("∞", {
  beta: limit("beta", 2),
  tension: limit("tension", 1),
  ordered: limit("ordered", 1),
  disordered: limit("disordered", 1),
});
print("exact", KNOWN);
