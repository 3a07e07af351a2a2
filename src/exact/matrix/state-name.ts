import { InputError } from "../../core/input-error.js";

function nested(part: unknown): string {
  if (typeof part === "string") return JSON.stringify(part);
  if (typeof part !== "object" || part === null) {
    if (part !== undefined && typeof part !== "function" && !Number.isNaN(part)) return String(part);
    throw new InputError(`a state cannot hold ${typeof part === "function" ? "a function" : part}`);
  }
  if (Array.isArray(part)) return `[${part.map(nested).join(" ")}]`;
  if (ArrayBuffer.isView(part)) return `[${(part as Int32Array).join(" ")}]`;
  if (part instanceof Set) return `{${[...part].map(nested).sort().join(" ")}}`;
  const fields =
    part instanceof Map ? [...part].map(([key, value]) => [nested(key), value]) : Object.entries(part);
  return `{${fields
    .map(([key, value]) => `${key}:${nested(value)}`)
    .sort()
    .join(" ")}}`;
}

/** Equal for states with equal contents. It has no commas of its own, so that a flag can list several. */
export function defaultName(state: unknown): string {
  return typeof state === "string" ? state : nested(state);
}
