import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { requireInteger, requireKnownKeys } from "../core/validate.js";
import { PottsStepper } from "../samplers/ebbers-lowe/potts-stepper.js";
import type { TowerKernel } from "../samplers/ebbers-lowe/tower.js";
import { countClusters } from "./count-clusters.js";
import { MOST_COLOURS, MOST_SITES } from "./mean-field-potts/counts.js";
import { MeanFieldPotts } from "./mean-field-potts/model.js";
import { Bonds } from "./spins/bonds.js";
import { GEOMETRY_KEYS, type GeometryOptions, geometryOf, isMeanField, printable } from "./spins/geometry.js";
import { spinModel } from "./spins/model.js";
import { pottsOrder } from "./spins/observables.js";
import { MOST_SPIN_COLOURS, SpinSystem } from "./spins/spins.js";

export interface PottsOptions extends GeometryOptions {
  /** The number of colours. */
  q: number;
}

function meanFieldPotts({ q, n, coupling, field }: PottsOptions): Model {
  if (coupling !== undefined || field !== undefined) {
    throw new InputError("mean-field Potts takes no coupling or field; add p = 1 for the complete graph");
  }
  const model = new MeanFieldPotts(
    requireInteger("q", q, 2, MOST_COLOURS),
    requireInteger("n", n, 1, MOST_SITES),
  );
  const towerStepper: TowerKernel["towerStepper"] = (ladder, mostSteps) =>
    PottsStepper.suits(model, ladder.levels) ? new PottsStepper(model, ladder, mostSteps) : undefined;
  return Object.assign(model, { clusterStep: countClusters(model.sites, 1 / model.sites), towerStepper });
}

function sparsePotts(options: PottsOptions): Model {
  const colours = requireInteger("q", options.q, 2, MOST_SPIN_COLOURS);
  const geometry = geometryOf(options);
  const system = new SpinSystem(colours, new Bonds(geometry.sites, geometry.forEachTerm));
  const recipe = { kind: "potts", ...options };
  return spinModel(system, geometry, {
    recipe,
    parameters: printable(recipe),
    description: `Potts, q = ${colours}, on ${geometry.description}`,
    order: pottsOrder(system),
    siteValue: (colour) => colour,
  });
}

/** The Potts model: mean-field given `n` alone, else E = −Σ J δ(σ, σ′) − Σ h δ(σ, 0) on a lattice or a graph. */
export function potts(options: PottsOptions): Model {
  requireKnownKeys(options, ["q", ...GEOMETRY_KEYS]);
  return isMeanField(options) ? meanFieldPotts(options) : sparsePotts(options);
}
