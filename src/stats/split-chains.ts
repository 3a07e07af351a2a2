import { InputError } from "../core/input-error.js";

/**
 * Each chain cut in two, so that drift within a chain shows as disagreement between chains.
 * The middle draw of a chain of odd length belongs to neither half.
 */
export function splitChains(chains: Float64Array[]): Float64Array[] {
  const length = chains[0]?.length ?? 0;
  if (chains.some((chain) => chain.length !== length)) throw new InputError("chains must be of equal length");
  const half = Math.floor(length / 2);
  return chains.flatMap((chain) => [chain.subarray(0, half), chain.subarray(length - half)]);
}
