import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { requireInteger, requireKnownKeys, requireNumber } from "../core/validate.js";
import { MOST_ITEMS, readKnapsack } from "../formats/knapsack.js";
import type { Packing } from "./knapsack/items.js";
import { Knapsack } from "./knapsack/model.js";
import { parsed } from "./source-file.js";

const LARGEST_AMOUNT = 1e100;

export type KnapsackOptions =
  | { file: { name: string; text: string } }
  | { values: ArrayLike<number>; weights: ArrayLike<number>; capacity: number };

function amounts(name: string, given: ArrayLike<number> | undefined): number[] {
  requireInteger(`the number of ${name}`, given?.length, 1, MOST_ITEMS);
  return Array.from(given ?? [], (amount, item) =>
    requireNumber(`${name}[${item}]`, amount, 0, LARGEST_AMOUNT),
  );
}

function instanceOf(options: KnapsackOptions): Extract<KnapsackOptions, { capacity: number }> {
  if (!("file" in options)) return options;
  if (Object.keys(options).length > 1)
    throw new InputError("give either a file or values, weights and a capacity");
  if (typeof options.file?.text !== "string") throw new InputError("file must hold a name and a text");
  return parsed(options.file, readKnapsack);
}

/** The subsets of items that fit in a knapsack. The energy is minus their value. */
export function knapsack(options: KnapsackOptions): Model<Packing> {
  requireKnownKeys(options, ["file", "values", "weights", "capacity"]);
  if (Object.keys(options).length === 0) throw new InputError("file is required");
  const instance = instanceOf(options);
  const values = amounts("values", instance.values);
  const weights = amounts("weights", instance.weights);
  if (values.length !== weights.length) {
    throw new InputError(`there are ${values.length} values but ${weights.length} weights`);
  }
  const capacity = requireNumber("capacity", instance.capacity, 0, LARGEST_AMOUNT);
  const recipe = { kind: "knapsack", ...("file" in options ? options : { values, weights, capacity }) };
  return new Knapsack(values, weights, capacity, recipe, "file" in options ? options.file.name : undefined);
}
