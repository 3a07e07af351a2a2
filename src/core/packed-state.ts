/** Up to this length, a loop is quicker than making a view to copy from. */
const SHORT_STATE = 48;

/** A state that is one typed array, so that many fit in a pool without an object for each. */
export type PackedState = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Float64Array;

/** Room for so many states of the same kind. */
export function poolLike<State extends PackedState>(state: State, count: number): State {
  return new (state.constructor as new (length: number) => State)(count * state.length);
}

export function copyState(
  from: PackedState,
  fromSlot: number,
  to: PackedState,
  toSlot: number,
  length: number,
): void {
  const source = fromSlot * length;
  const target = toSlot * length;
  if (length > SHORT_STATE) to.set(from.subarray(source, source + length), target);
  else for (let index = 0; index < length; index++) to[target + index] = from[source + index];
}
