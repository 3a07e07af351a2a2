// The first-order transition of the ten-colour Potts model on the square lattice.
// Multicanonical runs give the law of the energy on small lattices. Its two peaks locate the transition, the valley
// between them costs two interfaces, and both figures are extrapolated to infinite size.
// These sides are only a few correlation lengths, so the extrapolated tension is good to about a fifth.
// Usage: node examples/ten-colour-potts.js [seconds for the largest lattice, 100 by default]
import { potts, sample } from "equienergy";

const COLOURS = 10;
const CHAINS = 6;
const SIDES = [16, 20, 24, 32];
const SECONDS = Number(process.argv[2] ?? 100);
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

/** Each chain's reweighted histogram of the energy, indexed by the number of satisfied bonds. */
async function energyLaws(side) {
  const sites = side ** 2;
  const laws = Array.from({ length: CHAINS }, () => new Float64Array(2 * sites + 1));
  let logUnit;
  const { verdict, details } = await sample(potts({ q: COLOURS, lattice: [side, side] }), {
    beta: KNOWN.beta,
    sampler: "multicanonical",
    energies: [-1.75 * sites, -0.85 * sites],
    chains: CHAINS,
    time: SECONDS * (side / SIDES.at(-1)) ** 2,
    onDraws({ chains }) {
      for (const [chain, { values, logWeights }] of chains.entries()) {
        logUnit ??= logWeights[0];
        for (const [draw, energy] of values.energy.entries())
          laws[chain][-energy] += Math.exp(logWeights[draw] - logUnit);
      }
    },
  });
  return { laws, note: `${verdict.status}, ${details.roundTrips} round trips` };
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

/** Each figure from all the chains, with a jackknife error from leaving out one chain at a time. */
function withErrors(side, laws) {
  const pooled = (kept) => kept[0].map((_, bonds) => sum(kept.map((law) => law[bonds])));
  const leftOut = laws.map((_, chain) => analyse(side, pooled(laws.toSpliced(chain, 1))));
  return Object.entries(analyse(side, pooled(laws))).map(([name, value]) => {
    const spread = sum(leftOut.map((figures) => (figures[name] - value) ** 2));
    const resolution = name.endsWith("ordered") ? side ** -2 : 0;
    return { value, error: Math.sqrt((spread * (CHAINS - 1)) / CHAINS + resolution ** 2) };
  });
}

/** Where the least-squares line through estimates at positions x meets x = 0. */
function intercept(positions, estimates) {
  const centre = sum(positions) / positions.length;
  const spread = sum(positions.map((position) => (position - centre) ** 2));
  const shares = positions.map((position) => 1 / positions.length - (centre * (position - centre)) / spread);
  return {
    value: sum(estimates.map(({ value }, index) => shares[index] * value)),
    error: Math.hypot(...estimates.map(({ error }, index) => shares[index] * error)),
  };
}

function print(label, cells, note = "") {
  console.log(label.padEnd(6) + cells.map((cell) => cell.padEnd(18)).join("") + note);
}

const shown = ({ value, error }) => `${value.toFixed(4)} ± ${error.toFixed(4)}`;

print("side", ["β", "2σ", "ordered peak", "disordered peak"]);
const rows = [];
for (const side of SIDES) {
  const { laws, note } = await energyLaws(side);
  rows.push(withErrors(side, laws));
  print(String(side), rows.at(-1).map(shown), note);
}
// The transition point's leading correction falls with the area, and the others' with the side.
const limits = [2, 1, 1, 1].map((power, figure) =>
  intercept(
    SIDES.map((side) => side ** -power),
    rows.map((row) => row[figure]),
  ),
);
print("∞", limits.map(shown));
print(
  "exact",
  Object.values(KNOWN).map((value) => value.toFixed(4)),
);
