import type { Model } from "../../core/model.js";
import { directByClasses } from "../../exact/class-sum.js";
import { AllStates } from "../all-states.js";
import { Spectrum, spinBands } from "./bands.js";
import { spinClusterStep } from "./clusters.js";
import { exactByEnumeration } from "./enumeration.js";
import type { Geometry } from "./geometry.js";
import { byLabel } from "./graph-input.js";
import { measurements, type Order } from "./observables.js";
import type { SpinSystem, Spins } from "./spins.js";
import { chooseWalkers, plannedChains } from "./walkers/choose.js";

/** What tells one family of spin models from another. */
export interface SpinFamily extends Pick<Model, "recipe" | "parameters" | "description"> {
  order: Order;
  /** What users call each colour. */
  siteValue(colour: number): number;
}

/** A model of a system on a lattice or a graph. `geometry` says which, where the kernels or the labels need it. */
export function spinModel(
  system: SpinSystem,
  { graph, lattice }: Pick<Geometry, "lattice" | "graph">,
  { order, siteValue, ...identity }: SpinFamily,
): Model<Spins> {
  const { sites, colours, bonds } = system;
  const ordered = (): Spins => system.stateWith(() => 0);
  const configuration = (state: Spins): Int16Array => new Int16Array(state.subarray(0, sites)).map(siteValue);
  // A field that favours one of two phases leaves the other metastable, so chains must start in both.
  const starts = bonds.hasField ? ["disordered", "reversed", "ordered"] : ["disordered", "ordered"];
  let spectrum: Spectrum | undefined;

  const basics = {
    ...identity,
    ...measurements(system, order),
    sites,
    starts,
    symmetry: order.symmetry,
    logStateCount: sites * Math.log(colours),
    move: system,
    energy: (state) => system.energy(state),
    configuration,
    start: (phase, random) =>
      system.stateWith(phase === "disordered" ? () => random.below(colours) : () => +(phase === "reversed")),
  } satisfies Model<Spins>;
  const listed = { ...basics, classes: new AllStates(basics, ordered) };

  const model: Model<Spins> = {
    ...listed,
    chains: plannedChains(system, lattice),
    walkers: (request) => chooseWalkers({ model, system, request }, lattice),
    exact: exactByEnumeration(listed, system),
    direct: directByClasses(listed),
    describeBest: graph && ((state) => ({ state: byLabel(graph, configuration(state)) })),
    clusterStep: bonds.isFerromagnetic ? (rule, beta) => spinClusterStep(system, rule, beta) : undefined,
    bands(count) {
      spectrum ??= new Spectrum(system);
      return spinBands(spectrum, count);
    },
  };
  return model;
}
