import { acceptance } from "../../core/chance.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import type { Weight } from "../../core/weight.js";
import { heatBath } from "../acceptance-tables.js";
import { type LoopModel, RuledWalkers } from "../ruled-walkers.js";
import { SiteWalkers } from "../site-walkers.js";
import { otherColour } from "../spins/spins.js";
import type { SpinCounts } from "./base.js";

/** Entries for each value that a spin leaves, as the kernel lays them out. */
const ROW_LENGTH = 4;

/** A move's log ratio is linear in the total spin, so the model's own move gives it from two states. */
function moveTable({ move, sites }: LoopModel<SpinCounts>, weight: Weight): Float64Array {
  const table = new Float64Array(2 * ROW_LENGTH * ROW_LENGTH);
  for (let value = 0; value <= move.alternatives; value++) {
    for (let alternative = 0; alternative < move.alternatives; alternative++) {
      const [atZero, allUp] = [0, sites].map((up) =>
        weight.logRatio(0, move.energyChange(Int32Array.of(up, 0, 0), value, alternative)),
      );
      table.set(
        [atZero, (allUp - atZero) / sites],
        2 * (ROW_LENGTH * value + otherColour(value, alternative)),
      );
    }
  }
  return table;
}

/** The kernel where the weights are Boltzmann's, and otherwise the model's own loop. */
export function spinWalkers(
  model: LoopModel<SpinCounts>,
  request: WalkersRequest,
): Walkers<SpinCounts> | undefined {
  if (!RuledWalkers.suits(model, request)) return undefined;
  if (!SiteWalkers.suits(request)) return new RuledWalkers(model, request);
  return new SiteWalkers(model, request, {
    name: "proposeSpins",
    rule: request.rule === "glauber" ? heatBath : acceptance,
    tableOf: (weight) => moveTable(model, weight),
  });
}
