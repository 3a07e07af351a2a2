import type { Model } from "../core/model.js";

type Derived = NonNullable<Model["derived"]>;

/** Per site, from the observables `energy` and `energySquared`. */
export function thermalResponses(sites: number): Derived {
  return {
    specificHeat: ({ energy, energySquared }, beta) => (beta ** 2 * (energySquared - energy ** 2)) / sites,
  };
}

/** Per site, from the observable named and from `magnetisationSquared` and `magnetisationFourth`. */
export function magneticResponses(sites: number, magnetisation: string): Derived {
  return {
    susceptibility: (means, beta) => beta * sites * (means.magnetisationSquared - means[magnetisation] ** 2),
    binderCumulant: ({ magnetisationSquared, magnetisationFourth }) =>
      1 - magnetisationFourth / (3 * magnetisationSquared ** 2),
  };
}
