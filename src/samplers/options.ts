/** The options of our samplers. Each is refused by a sampler to which it does not belong. */
export interface BuiltInSamplerOptions {
  /** ebbers-lowe: the number of levels above level 0. Default: the number of sites. */
  levels?: number;
  /** ebbers-lowe. */
  archive?: "growing" | "full";
  /** ebbers-lowe. */
  memory?: "visits" | "distinct";

  /** Samplers with a ladder: how many temperatures. Default: tuned. */
  rungs?: number;
  /** Samplers with a ladder: its inverse temperatures, ascending to `beta`. Default: tuned, from 0. */
  betas?: number[];
  /** Samplers with a ladder: the local move. */
  move?: "metropolis" | "glauber" | "swendsen-wang" | "wolff";
  /** parallel-tempering. */
  swaps?: "even-odd" | "random";
  /** equi-energy and equi-energy-swap: the energies at which rings meet, ascending. */
  rings?: number[];
  /** equi-energy: for each of `betas` below the target's, the energy below which its weight is flat. */
  floors?: number[];
  /** equi-energy. */
  jumpProbability?: number;
  /** simulated-tempering. */
  rungWeights?: "learned" | "exact";
  /** simulated-tempering: entropy dampening, on a mean-field model. */
  dampening?: boolean;
}
