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

  /** multicanonical: two energies to flatten between, beside those that the target needs. */
  energies?: number[];
  /** multicanonical: move one site at a time, even where cluster moves would be quicker. */
  localMoves?: boolean;
  /** wang-landau and umbrella: the number of windows. */
  windows?: number;
  /** wang-landau: the energies at which windows meet. */
  windowEdges?: number[];
  /** wang-landau: the ln f below which weights change only between blocks of sweeps. */
  lastStep?: number;
  /** wang-landau: learning stops once every ln g has a smaller error. */
  densityError?: number;
  /** umbrella: what the windows lie along. */
  observable?: string;
  /** umbrella: the centre of each window, ascending. */
  centres?: number[];
  /** umbrella: k in each window's potential k (x − centre)² / 2. */
  stiffness?: number;
  /** umbrella: the free energy of each window. Skips the tuning. */
  freeEnergies?: number[];
}
