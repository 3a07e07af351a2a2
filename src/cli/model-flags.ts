import { parseNumber } from "./parse.js";

/** The flags that describe a model. Each becomes the parameter of the same name in its recipe. */
export const MODEL_FLAGS: [flag: string, description: string, parse?: (text: string) => unknown][] = [
  ["--q <colours>", "number of colours", parseNumber],
  ["--n <sites>", "number of sites, all coupled to each other", parseNumber],
];
