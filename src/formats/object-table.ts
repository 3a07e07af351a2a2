import { InputError } from "../core/input-error.js";

/** What JSON holds exactly stands for itself. `ref` gives a row of the table. */
type Cell =
  null | boolean | number | string | ["undefined"] | ["number" | "bigint", string] | ["ref", number];
type Row = [type: string, ...cells: Cell[]];

/** Plain data as JSON with one row for each object, so that shared objects and cycles stay as they are. */
export interface ObjectTable {
  root: Cell;
  rows: Row[];
}

const VIEWS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
];

function contentsOf(object: object, buffers: ArrayBuffer[]): [type: string, contents: unknown[]] {
  const type = Object.prototype.toString.call(object).slice("[object ".length, -1);
  if (ArrayBuffer.isView(object)) {
    return [type, [object.buffer, object.byteOffset, (object as Uint8Array).length ?? object.byteLength]];
  }
  switch (type) {
    case "Object":
      return [type, Object.entries(object).flat()];
    case "Array":
    case "Set":
      return [type, [...(object as unknown[])]];
    case "Map":
      return [type, [...(object as Map<unknown, unknown>)].flat()];
    case "Date":
      return [type, [Number(object)]];
    case "RegExp":
      return [type, [(object as RegExp).source, (object as RegExp).flags]];
    case "ArrayBuffer":
      return [type, [buffers.push(object as ArrayBuffer) - 1]];
    default:
      throw new InputError(`a value of type ${type} cannot be stored`);
  }
}

/** The bytes of typed arrays stay outside the table, and are not copied. */
export function toTable(data: unknown): { table: ObjectTable; buffers: ArrayBuffer[] } {
  const numbered = new Map<object, number>();
  function cellOf(value: unknown): Cell {
    if (value === undefined) return ["undefined"];
    if (typeof value === "bigint") return ["bigint", String(value)];
    if (Object.is(value, -0)) return ["number", "-0"];
    if (typeof value === "number") return Number.isFinite(value) ? value : ["number", String(value)];
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (!numbered.has(value)) numbered.set(value, numbered.size);
    return ["ref", numbered.get(value) as number];
  }

  const table: ObjectTable = { root: cellOf(data), rows: [] };
  const buffers: ArrayBuffer[] = [];
  // The loop also meets the objects that it adds, so depth costs no stack.
  for (const object of numbered.keys()) {
    const [type, contents] = contentsOf(object, buffers);
    table.rows.push([type, ...contents.map(cellOf)]);
  }
  return { table, buffers };
}

function fill(object: unknown, type: string, values: unknown[]): void {
  if (type === "Array") for (const value of values) (object as unknown[]).push(value);
  if (type === "Set") for (const value of values) (object as Set<unknown>).add(value);
  if (type !== "Object" && type !== "Map") return;
  for (let index = 0; index < values.length; index += 2) {
    const [key, value] = [values[index], values[index + 1]];
    if (object instanceof Map) object.set(key, value);
    // Assignment would take the key "__proto__" for the prototype.
    else
      Object.defineProperty(object, key as string, {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      });
  }
}

export function fromTable({ root, rows }: ObjectTable, buffers: ArrayBuffer[]): unknown {
  const objects = new Array<unknown>(rows.length);
  function decoded(cell: Cell): unknown {
    if (!Array.isArray(cell)) return cell;
    if (cell[0] === "undefined") return undefined;
    if (cell[0] !== "ref") return cell[0] === "bigint" ? BigInt(cell[1]) : Number(cell[1]);
    objects[cell[1]] ??= create(rows[cell[1]]);
    return objects[cell[1]];
  }

  /** Containers start out empty, since they may hold themselves. */
  function create([type, ...cells]: Row): unknown {
    const Container = [Object, Array, Set, Map].find(({ name }) => name === type);
    if (Container) return Reflect.construct(Container, []);
    if (type === "ArrayBuffer") return buffers[cells[0] as number];
    const Leaf = [...VIEWS, Date, RegExp].find(({ name }) => name === type);
    if (!Leaf) throw new InputError(`a stored value has the unknown type ${type}`);
    return Reflect.construct(Leaf, cells.map(decoded));
  }

  for (const [index, [type, ...cells]] of rows.entries())
    fill(decoded(["ref", index]), type, cells.map(decoded));
  return decoded(root);
}
