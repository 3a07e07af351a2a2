import { copyState, type PackedState, poolLike } from "../../core/packed-state.js";

/** Numbers states in the order in which they are added. They lie in one pool, so millions cost no objects. */
export class StateIndex<State extends PackedState> {
  size = 0;
  private pool: State;
  /** Open addressing, at most half full. A slot holds an index plus one. */
  private slots?: Int32Array;
  private readonly byKey = new Map<number, number>();
  private readonly length: number;

  constructor(
    like: State,
    private readonly key?: (state: State) => number,
  ) {
    this.length = like.length;
    this.pool = poolLike(like, 64);
  }

  add(state: State): void {
    if ((this.size + 1) * this.length > this.pool.length) {
      const full = this.pool;
      this.pool = poolLike(state, 2 * this.size);
      this.pool.set(full);
    }
    if (this.key) this.byKey.set(this.key(state), this.size);
    copyState(state, 0, this.pool, this.size++, this.length);
    this.slots = undefined;
  }

  read(index: number, into: State): State {
    copyState(this.pool, index, into, 0, this.length);
    return into;
  }

  /** −1 for a state that was never added. */
  find(state: State): number {
    if (this.key) return this.byKey.get(this.key(state)) ?? -1;
    this.slots ??= this.hashAll();
    return this.slots[this.slotOf(state, this.slots)] - 1;
  }

  private hashAll(): Int32Array {
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.size + 1)));
    const state = poolLike(this.pool.subarray(0, this.length) as State, 1);
    for (let index = 0; index < this.size; index++)
      slots[this.slotOf(this.read(index, state), slots)] = index + 1;
    return slots;
  }

  /** The slot that holds the state, or the empty one where it belongs. */
  private slotOf(state: State, slots: Int32Array): number {
    const { pool, length } = this;
    const mask = slots.length - 1;
    let hash = 0;
    for (let place = 0; place < length; place++) {
      hash = Math.imul(hash ^ state[place], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) return slot;
      const start = (slots[slot] - 1) * length;
      let place = 0;
      while (place < length && pool[start + place] === state[place]) place++;
      if (place === length) return slot;
    }
  }
}
