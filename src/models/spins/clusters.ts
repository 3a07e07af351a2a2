import type { Chance } from "../../core/chance.js";
import type { ClusterRule, ClusterStep } from "../../core/cluster-step.js";
import { otherColour, type SpinSystem, type Spins } from "./spins.js";

/**
 * Fortuin–Kasteleyn clusters. A satisfied bond holds unless breaking it would be accepted, and a cluster that a
 * field's bond holds cannot move.
 */
class Clusters {
  /** The sites reached so far, cluster after cluster. */
  private readonly members: Int32Array;
  private readonly isReached: Uint8Array;
  private reached = 0;

  constructor(
    private readonly system: SpinSystem,
    private readonly beta: number,
  ) {
    this.members = new Int32Array(system.sites);
    this.isReached = new Uint8Array(system.sites);
  }

  private reach(site: number): void {
    this.isReached[site] = 1;
    this.members[this.reached++] = site;
  }

  /** Appends the cluster of a site to the members, and says whether it is free to move. */
  private grow(state: Spins, seed: number, chance: Chance): boolean {
    const { system, beta, members, isReached } = this;
    const { rowStarts, neighbours, strengths } = system.bonds.adjacency;
    const colour = state[seed];
    let isFree = true;
    this.reach(seed);
    for (let member = this.reached - 1; member < this.reached; member++) {
      const site = members[member];
      for (let entry = rowStarts[site]; entry < rowStarts[site + 1]; entry++) {
        const neighbour = neighbours[entry];
        const strength = strengths[entry];
        if (neighbour === system.sites) {
          const isSatisfied = strength > 0 ? colour === 0 : colour !== 0;
          if (isFree && isSatisfied) isFree = chance.accept(-beta * Math.abs(strength));
        } else if (state[neighbour] === colour && !isReached[neighbour] && !chance.accept(-beta * strength)) {
          this.reach(neighbour);
        }
      }
    }
    return isFree;
  }

  private paint(state: Spins, firstMember: number, colour: number): void {
    const { system, members } = this;
    if (state[members[firstMember]] === colour) return;
    for (let member = firstMember; member < this.reached; member++)
      system.recolour(state, members[member], colour);
  }

  /** Forgets the members, and returns their number. */
  private finish(): number {
    const { reached } = this;
    while (this.reached > 0) this.isReached[this.members[--this.reached]] = 0;
    return reached;
  }

  swendsenWang(state: Spins, chance: Chance): number {
    for (let seed = 0; seed < this.system.sites; seed++) {
      if (this.isReached[seed]) continue;
      const firstMember = this.reached;
      if (this.grow(state, seed, chance)) this.paint(state, firstMember, chance.below(this.system.colours));
    }
    return this.finish();
  }

  wolff(state: Spins, chance: Chance): number {
    const { sites, alternatives } = this.system;
    const seed = chance.below(sites);
    if (this.grow(state, seed, chance))
      this.paint(state, 0, otherColour(state[seed], chance.below(alternatives)));
    return this.finish();
  }
}

export function spinClusterStep(system: SpinSystem, rule: ClusterRule, beta: number): ClusterStep<Spins> {
  const clusters = new Clusters(system, beta);
  return (rule === "wolff" ? clusters.wolff : clusters.swendsenWang).bind(clusters);
}
