const SOURCE = "functionSource";

export interface PortableTarget {
  code: unknown;
  data: unknown;
}

function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  const changed = change(value);
  if (changed !== value || value?.constructor !== Object) return changed;
  return Object.fromEntries(
    Object.entries(value as object).map(([key, field]) => [key, mapLeaves(field, change)]),
  );
}

/** A definition with its functions as text, which can be sent to another thread. */
export function withFunctionsAsText({ data, ...definition }: { data?: unknown }): PortableTarget {
  const asText = (leaf: unknown): unknown => (typeof leaf === "function" ? { [SOURCE]: String(leaf) } : leaf);
  return { code: mapLeaves(definition, asText), data };
}

function compile(source: string): unknown {
  // The text of a method, unlike that of other functions, is an expression only inside an object.
  const isMethod = /^(?!function\b|async\b)[\w$]+\s*\(/.test(source);
  return new Function(
    `"use strict"; return ${isMethod ? `Object.values({ ${source} })[0]` : `(${source})`}`,
  )();
}

export function withFunctionsCompiled({ code, data }: PortableTarget): object {
  const compiled = mapLeaves(code, (leaf) => {
    const source = (leaf as Record<string, string> | undefined)?.[SOURCE];
    return source === undefined ? leaf : compile(source);
  });
  return { ...(compiled as object), data };
}
