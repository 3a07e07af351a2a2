import { MODEL_PARAMETERS } from "../node/model-parameters.js";
import { flagOf, forFlag } from "./parse.js";

export const MODEL_FLAGS = Object.entries(MODEL_PARAMETERS).map(
  ([key, [placeholder, description, parse]]) =>
    [`${flagOf(key)} <${placeholder}>`, description, parse && forFlag(parse)] as const,
);
