import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { requireKnownKeys } from "../core/validate.js";
import { countClusters } from "./count-clusters.js";
import { curieWeiss } from "./curie-weiss.js";
import { Bonds } from "./spins/bonds.js";
import { GEOMETRY_KEYS, type GeometryOptions, geometryOf, isMeanField, printable } from "./spins/geometry.js";
import { kaufman } from "./spins/kaufman.js";
import { spinModel } from "./spins/model.js";
import { isingOrder } from "./spins/observables.js";
import { SpinSystem, type Spins } from "./spins/spins.js";

export type IsingOptions = GeometryOptions;

/** Up to this size a sum over all states is quick, and gives the magnetisation too. */
const MOST_ENUMERATED_SITES = 20;

/** Spin +1 is colour 0, and −J s s′ = J − 2J δ(s, s′). */
export function sparseIsing(options: IsingOptions): Model<Spins> {
  const geometry = geometryOf(options);
  const { sites, lattice, coupling, field } = geometry;
  const bonds = new Bonds(
    sites,
    (visit) => geometry.forEachTerm((first, second, value) => visit(first, second, 2 * value)),
    { constantPerStrength: 0.5 },
  );
  const system = new SpinSystem(2, bonds);
  const recipe = { kind: "ising", ...options };
  const model = spinModel(system, geometry, {
    recipe,
    parameters: printable(recipe),
    description: `Ising on ${geometry.description}`,
    order: isingOrder(system),
    siteValue: (colour) => 1 - 2 * colour,
  });
  const isSolved = lattice?.isPeriodic && lattice.sides.length === 2 && coupling > 0 && field === 0;
  return isSolved && sites > MOST_ENUMERATED_SITES
    ? { ...model, exact: kaufman(lattice.sides, coupling) }
    : model;
}

function meanFieldIsing({ n, field, coupling }: IsingOptions): Model {
  if (coupling !== undefined)
    throw new InputError("Curie–Weiss takes no coupling; add p = 1 for the complete graph");
  const model = curieWeiss({ n: n as number, field });
  return field ? model : Object.assign(model, { clusterStep: countClusters(model.sites, 2 / model.sites) });
}

/** The Ising model: Curie–Weiss given `n` alone, else E = −Σ J s s′ − Σ h s on a lattice or a graph. */
export function ising(options: IsingOptions): Model {
  requireKnownKeys(options, GEOMETRY_KEYS);
  return isMeanField(options) ? meanFieldIsing(options) : sparseIsing(options);
}
