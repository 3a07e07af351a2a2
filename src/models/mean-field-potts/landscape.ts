/** The model as N → ∞. Its phases lie where one colour has some share and the others split the rest evenly. */

export interface Transitions {
  /** Ordered local maxima exist above this. */
  betaOrderedSpinodal: number;
  betaCritical: number;
  /** The centre is a local maximum below this. */
  betaDisorderedSpinodal: number;
  /** At a first-order transition, the mass of the centre and of each ordered mode. */
  centreMass: number | null;
  orderedMass: number | null;
}

export interface Landscape {
  /** The largest share at the pass between the centre and an ordered mode. */
  saddle: number | null;
  /** The largest share in an ordered mode. */
  ordered: number | null;
  /** How far the rate function falls from the centre to the saddle. */
  centreBarrier: number | null;
  /** How far it falls from an ordered mode to the saddle. */
  orderedBarrier: number | null;
}

/** The point at which a condition that holds at `low` stops holding. */
function bisect(low: number, high: number, holds: (point: number) => boolean): number {
  for (let middle = (low + high) / 2; middle > low && middle < high; middle = (low + high) / 2) {
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

// A point is known by its log odds: ln(largest share / any other share), which is 0 at the centre.

function largestShare(colours: number, logOdds: number): number {
  return 1 / (1 + (colours - 1) * Math.exp(-logOdds));
}

/** The largest share less any other. */
function lead(colours: number, logOdds: number): number {
  return -Math.expm1(-logOdds) * largestShare(colours, logOdds);
}

/** The beta at which the point is stationary. */
function stationaryBeta(colours: number, logOdds: number): number {
  return logOdds / lead(colours, logOdds);
}

/** The rate function (β/2) Σc² − Σ c ln c, less its value at the centre. */
function height(colours: number, beta: number, logOdds: number): number {
  const ahead = lead(colours, logOdds);
  const share = largestShare(colours, logOdds);
  const entropyLoss = Math.log1p((colours - 1) * ahead) - (1 - share) * logOdds;
  return (beta / 2) * ahead ** 2 * (1 - 1 / colours) - entropyLoss;
}

/** The same at any point where the colours after the first two split what is left evenly. */
export function heightAtShares(colours: number, beta: number, first: number, second: number): number {
  const term = (share: number): number => (share > 0 ? share * ((beta / 2) * share - Math.log(share)) : 0);
  const others = (colours - 2) * term((1 - first - second) / (colours - 2));
  return term(first) + term(second) + others - colours * term(1 / colours);
}

/** Where `stationaryBeta` is least, so that the saddle and the ordered mode meet. */
function spinodalLogOdds(colours: number): number {
  if (colours === 2) return 0;
  return bisect(0, 2 * Math.log(colours), (logOdds) => {
    const share = largestShare(colours, logOdds);
    return (logOdds * share * (1 - share) * colours) / (colours - 1) > lead(colours, logOdds);
  });
}

/** Laplace's approximation to the log mass of a mode, up to a factor that all modes share. */
function logModeMass(colours: number, beta: number, share: number): number {
  const other = (1 - share) / (colours - 1);
  const stiffness = (value: number): number => 1 - beta * value;
  const alongRay = share * stiffness(other) + (1 - share) * stiffness(share);
  return -0.5 * ((colours - 2) * Math.log(stiffness(other)) + Math.log(alongRay));
}

export function transitions(colours: number): Transitions {
  if (colours === 2) {
    return {
      betaOrderedSpinodal: 2,
      betaCritical: 2,
      betaDisorderedSpinodal: 2,
      centreMass: null,
      orderedMass: null,
    };
  }
  const betaCritical = (2 * (colours - 1) * Math.log(colours - 1)) / (colours - 2);
  const orderedPerCentre = Math.exp(
    logModeMass(colours, betaCritical, 1 - 1 / colours) - logModeMass(colours, betaCritical, 1 / colours),
  );
  const centreMass = 1 / (1 + colours * orderedPerCentre);
  return {
    betaOrderedSpinodal: stationaryBeta(colours, spinodalLogOdds(colours)),
    betaCritical,
    betaDisorderedSpinodal: colours,
    centreMass,
    orderedMass: centreMass * orderedPerCentre,
  };
}

export function landscape(colours: number, beta: number): Landscape {
  const none = { saddle: null, ordered: null, centreBarrier: null, orderedBarrier: null };
  if (beta <= transitions(colours).betaOrderedSpinodal) return none;
  const spinodal = spinodalLogOdds(colours);
  const ordered = bisect(spinodal, beta, (logOdds) => stationaryBeta(colours, logOdds) < beta);
  if (beta >= colours) return { ...none, ordered: largestShare(colours, ordered) };

  const saddle = bisect(0, spinodal, (logOdds) => stationaryBeta(colours, logOdds) > beta);
  return {
    saddle: largestShare(colours, saddle),
    ordered: largestShare(colours, ordered),
    centreBarrier: -height(colours, beta, saddle),
    orderedBarrier: height(colours, beta, ordered) - height(colours, beta, saddle),
  };
}
