import { InputError } from "../core/input-error.js";
import { requireChoice } from "../core/validate.js";
import type { Layout } from "./draws-layout.js";
import { quoted, shown } from "./shown.js";

const LONGEST_NAME = 1000;

export interface ColumnOptions {
  /** The column that says which chain a row belongs to. */
  chain?: string;
  /** The column of weights, logarithms if its name starts with `log`; or `none`. */
  weights?: string;
  /** Only these columns are variables. `theta` also stands for `theta.1` and `theta[1]`. */
  variables?: string[];
  ignore?: string[];
}

/** A `possibleWeight` has a name that suits a weight and a parameter alike. */
export type Role =
  "variable" | "chain" | "index" | "weight" | "logWeight" | "possibleWeight" | "divergent" | "unused";

/** Matched against a name's letters and digits alone, in lower case. */
const ROLES_BY_NAME: [RegExp, Role][] = [
  [/^(chain|walker)(id|index|no|number)?$/, "chain"],
  [/^(draw|iter|iteration|sample|step|sweep|index|row|unnamed0|)$/, "index"],
  [/^(log|ln)(w|wt|weights?)$/, "logWeight"],
  [/^((sample|importance)?weights?|multiplicity)$/, "possibleWeight"],
  [/^(divergent|diverging)$/, "divergent"],
];

function roleByName(name: string, isStan: boolean): Role {
  const lowerCase = name.toLowerCase();
  const isSamplerColumn = /^[a-z]\w*__$/.test(lowerCase) && lowerCase !== "lp__";
  // In Stan's output, any other name is the user's.
  if (isStan && !isSamplerColumn && !name.startsWith(".") && lowerCase !== "chain") return "variable";
  const bare = lowerCase.replace(/[\s_.:#-]/g, "");
  return (
    ROLES_BY_NAME.find(([pattern]) => pattern.test(bare))?.[1] ?? (isSamplerColumn ? "unused" : "variable")
  );
}

/** What each column holds, by the options or else by its name. */
export function columnRoles({ names, holdsWords }: Layout, isStan: boolean, options: ColumnOptions): Role[] {
  const seen = new Set<string>();
  for (const name of names) {
    if (name.length > LONGEST_NAME)
      throw new InputError(`the name ${quoted(name)} is longer than ${LONGEST_NAME} characters`);
    if (name !== "" && seen.has(name)) throw new InputError(`two columns are named ${quoted(name)}`);
    seen.add(name);
  }
  const stems = names.map((name) => name.replace(/(\.\d+){1,9}$|\[.{0,99}\]$/, ""));
  const known = [...new Set([...names, ...stems])];
  const { chain, weights, variables, ignore = [] } = options;
  for (const name of [chain, weights === "none" ? undefined : weights]) {
    if (name !== undefined) requireChoice("column", name, names);
  }
  for (const name of [...(variables ?? []), ...ignore]) requireChoice("column", name, known);

  const roles = names.map((name, column): Role => {
    const isIn = (list: string[]): boolean => list.includes(name) || list.includes(stems[column]);
    if (name === chain) return "chain";
    if (name === weights) return /^\W*(log|ln)/i.test(name) ? "logWeight" : "weight";
    if (isIn(ignore) || (name === "" && holdsWords[column])) return "unused";
    if (variables && isIn(variables)) return "variable";
    const role = roleByName(name, isStan);
    const isOverruled =
      role === "chain" ? chain !== undefined : role.endsWith("Weight") && weights !== undefined;
    if (role !== "variable" && !isOverruled) return role;
    return variables || holdsWords[column] ? "unused" : "variable";
  });
  for (const kind of ["chain", "weight"]) {
    const rivals = names.filter((_, column) => roles[column].toLowerCase().endsWith(kind));
    const flag = kind === "chain" ? "--chain" : "--weights";
    if (rivals.length > 1)
      throw new InputError(
        `${rivals.slice(0, 4).map(shown).join(" or ")} could be the ${kind}; choose with ${flag}`,
      );
  }
  return roles;
}
