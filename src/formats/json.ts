function plain(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  if (value instanceof Map || value instanceof Set) return [...value];
  return typeof value === "bigint" ? String(value) : value;
}

/** JSON in which typed arrays, maps and sets are lists. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, plain, indent);
}
