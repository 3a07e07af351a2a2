import { copyState, type PackedState, poolLike } from "./packed-state.js";

/** Copies of many states. One that is not a typed array must be an object whose fields never change in place. */
export type StatePool = PackedState | object[];

export function emptyPool(like: unknown, count: number): StatePool {
  return ArrayBuffer.isView(like) ? poolLike(like as PackedState, count) : [];
}

/** What a state costs in a pool; for an object, a guess. */
export function pooledBytes(state: unknown): number {
  return ArrayBuffer.isView(state) ? state.byteLength : 16384;
}

export function storeState(pool: StatePool, slot: number, state: unknown): void {
  if (Array.isArray(pool)) pool[slot] = { ...(state as object) };
  else copyState(state as PackedState, 0, pool, slot, (state as PackedState).length);
}

export function restoreState(pool: StatePool, slot: number, state: unknown): void {
  if (Array.isArray(pool)) Object.assign(state as object, pool[slot]);
  else copyState(pool, slot, state as PackedState, 0, (state as PackedState).length);
}

export function assignState(to: unknown, from: unknown): void {
  restoreState(ArrayBuffer.isView(from) ? (from as PackedState) : [from as object], 0, to);
}
