import { InputError } from "../core/input-error.js";

/** Each chain cut in two, so that drift within a chain shows as disagreement between chains. */
export interface SplitChains {
  /** The halves, end to end. */
  values: Float64Array;
  halfLength: number;
}

/** The middle draw of a chain of odd length belongs to neither half. */
export function splitChains(chains: Float64Array[]): SplitChains {
  const length = chains[0]?.length ?? 0;
  if (chains.some((chain) => chain.length !== length)) throw new InputError("chains must be of equal length");
  const halfLength = Math.floor(length / 2);
  const values = new Float64Array(2 * chains.length * halfLength);
  chains.forEach((chain, index) => {
    values.set(chain.subarray(0, halfLength), 2 * index * halfLength);
    values.set(chain.subarray(length - halfLength), (2 * index + 1) * halfLength);
  });
  return { values, halfLength };
}

export function halvesOf({ values, halfLength }: SplitChains): Float64Array[] {
  return Array.from({ length: values.length / halfLength }, (_, half) =>
    values.subarray(half * halfLength, (half + 1) * halfLength),
  );
}
