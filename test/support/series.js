/** Seeded standard normal draws for test data, apart from the generators under test. */
export function normals(seed) {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  const uniform = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let word = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return (((word ^ (word >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** Stationary AR(1) chains of unit variance. Their ESS is (1 − correlation) / (1 + correlation) a draw. */
export function autoregressive({ seed = 1, chains = 4, length = 1000, correlation = 0 } = {}) {
  const normal = normals(seed);
  const noise = Math.sqrt(1 - correlation ** 2);
  return Array.from({ length: chains }, () => {
    let value = normal();
    return new Float64Array(length).map(() => {
      value = correlation * value + noise * normal();
      return value;
    });
  });
}

/** Samples of harmonic wells, as MBAR takes them. Well k has free energy ½ ln stiffness, up to a constant. */
export function harmonicWells(wells, seed = 1) {
  const normal = normals(seed);
  const positions = Float64Array.from(
    wells.flatMap(({ centre, stiffness, count }) =>
      Array.from({ length: count }, () => centre + normal() / Math.sqrt(stiffness)),
    ),
  );
  const potentialOf = ({ centre, stiffness }) =>
    positions.map((position) => 0.5 * stiffness * (position - centre) ** 2);
  const input = { reducedPotentials: wells.map(potentialOf), sampleCounts: wells.map(({ count }) => count) };
  return { positions, potentialOf, input };
}
