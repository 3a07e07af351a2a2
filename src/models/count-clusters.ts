import type { Chance } from "../core/chance.js";
import type { ClusterRule, ClusterStep } from "../core/cluster-step.js";

/** The number of bonds that hold among so many, each of which breaks with probability exp(−binding). */
function holdingBonds(bonds: number, binding: number, chance: Chance): number {
  let logMass = -binding * bonds;
  let tail = 1;
  let holding = 0;
  // Each number in turn is taken with its share of the mass that is left.
  while (holding < bonds && !chance.accept(logMass - Math.log(tail))) {
    tail = Math.max(tail - Math.exp(logMass), 0);
    logMass += binding + Math.log((-Math.expm1(-binding) * (bonds - holding)) / (holding + 1));
    holding++;
  }
  return holding;
}

/** The size of the cluster of one among so many sites of a colour. */
function clusterSize(sites: number, binding: number, chance: Chance): number {
  let size = 1;
  for (let explored = 0; explored < size && size < sites; explored++)
    size += holdingBonds(sites - size, binding, chance);
  return size;
}

/** Cluster moves on the complete graph, whose bonds all have one strength. They need only the colours' counts. */
export function countClusters(
  sites: number,
  strength: number,
): (rule: ClusterRule, beta: number) => ClusterStep<Int32Array> {
  return (rule, beta) => {
    const binding = beta * strength;
    const wolff: ClusterStep<Int32Array> = (counts, chance) => {
      const colour = chance.byCount(counts, sites);
      const size = clusterSize(counts[colour], binding, chance);
      counts[colour] -= size;
      counts[(colour + 1 + chance.below(counts.length - 1)) % counts.length] += size;
      return size;
    };
    const swendsenWang: ClusterStep<Int32Array> = (counts, chance) => {
      const before = counts.slice();
      counts.fill(0);
      for (let left of before) {
        while (left > 0) {
          const size = clusterSize(left, binding, chance);
          counts[chance.below(counts.length)] += size;
          left -= size;
        }
      }
      return sites;
    };
    return rule === "wolff" ? wolff : swendsenWang;
  };
}
