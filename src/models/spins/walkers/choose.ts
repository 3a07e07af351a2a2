import type { Model } from "../../../core/model.js";
import type { Walkers } from "../../../core/walkers.js";
import type { Lattice } from "../lattice.js";
import type { SpinSystem, Spins } from "../spins.js";
import { FlatLatticeWalkers } from "./flat-lattice-walkers.js";
import type { Setting } from "./kernel-walkers.js";
import { LANES, LaneWalkers } from "./lane-walkers.js";
import { BitLatticeWalkers, ByteLatticeWalkers } from "./lattice-walkers.js";
import {
  AtRandomWalkers,
  InOrderWalkers,
  pullBytes,
  RedrawingWalkers,
  WolffWalkers,
} from "./single-walkers.js";
import { SwendsenWangWalkers } from "./swendsen-wang-walkers.js";

/** Beyond this many sites, a few long chains are worth more than many short ones. */
const LARGE = 2 ** 18;
const MOST_CACHE_BYTES = 2 ** 30;

function cachesFit({ system, request }: Setting): boolean {
  return request.capacity * pullBytes(system) <= MOST_CACHE_BYTES;
}

function boltzmannWalkers(setting: Setting, lattice: Lattice | undefined): Walkers<Spins> | undefined {
  const { colours, bonds } = setting.system;
  if (!lattice?.sides.length || colours > ByteLatticeWalkers.MOST_COLOURS) {
    if (LaneWalkers.suits(setting)) return new LaneWalkers(setting);
    return cachesFit(setting) ? new InOrderWalkers(setting) : undefined;
  }
  const uniform = { lattice, strength: bonds.commonStrength as number, field: bonds.commonField as number };
  const fitsInBits = colours === 2 && lattice.isPeriodic && !bonds.hasField;
  return fitsInBits ? new BitLatticeWalkers(setting, uniform) : new ByteLatticeWalkers(setting, uniform);
}

/** The fastest kernel that can serve a request, if any can. */
export function chooseWalkers(setting: Setting, lattice: Lattice | undefined): Walkers<Spins> | undefined {
  const { rule, weights, tally } = setting.request;
  const { colours, bonds } = setting.system;
  const isBoltzmann = !tally && weights.every(({ beta }) => beta !== undefined);
  const { commonStrength } = bonds;
  const hasFreeClusters = isBoltzmann && bonds.isFerromagnetic && !bonds.hasField;
  switch (rule) {
    case "metropolis":
      if (isBoltzmann) return boltzmannWalkers(setting, lattice);
      if (lattice && FlatLatticeWalkers.suits(setting, lattice))
        return new FlatLatticeWalkers(setting, lattice);
      return cachesFit(setting) ? new AtRandomWalkers(setting) : undefined;
    case "glauber":
      if (!isBoltzmann) return undefined;
      if (colours === 2) return boltzmannWalkers(setting, lattice);
      return cachesFit(setting) && RedrawingWalkers.suits(setting)
        ? new RedrawingWalkers(setting)
        : undefined;
    case "swendsen-wang":
      return hasFreeClusters && commonStrength !== undefined
        ? new SwendsenWangWalkers(setting, commonStrength)
        : undefined;
    case "wolff":
      return hasFreeClusters ? new WolffWalkers(setting) : undefined;
  }
}

/** Only lanes gain from large batches. Small ones share out better among threads. */
export function plannedChains({ sites, colours }: SpinSystem, lattice: Lattice | undefined): Model["chains"] {
  if (!lattice && colours === 2) return { count: LANES, perBatch: LANES };
  return sites > LARGE ? { count: 4, perBatch: 2 } : { count: 16, perBatch: 4 };
}
