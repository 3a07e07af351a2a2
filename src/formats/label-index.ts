/** FNV-1a, with its high bits folded onto the low ones that pick a slot. */
function hashOf(label: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < label.length; index++)
    hash = Math.imul(hash ^ label.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** Finds labels in a list. With millions of them, a Map is several times slower: it misses the cache more. */
export class LabelIndex {
  /** Pairs of a hash and one more than a place in the list, with 0 for an empty slot. */
  private slots = new Int32Array(1024);
  private size = 0;

  constructor(private readonly labels: readonly string[]) {}

  private slotOf(hash: number, label?: string): number {
    const { slots, labels } = this;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || labels[slots[slot + 1] - 1] !== label)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private store(hash: number, entry: number): void {
    const slot = this.slotOf(hash);
    this.slots[slot] = hash;
    this.slots[slot + 1] = entry;
  }

  /** −1 if the label has not been added. */
  find(label: string): number {
    return this.slots[this.slotOf(hashOf(label), label) + 1] - 1;
  }

  /**
   * The places of most of these labels that have been added, and −1 for the rest.
   * Each step is a loop of its own, so that the processor waits for many cache misses at once.
   */
  findMost(batch: string[]): Int32Array {
    const { slots, labels } = this;
    const mask = slots.length - 1;
    const { length } = batch;
    const hashes = new Int32Array(length);
    const places = new Int32Array(length);
    for (let item = 0; item < length; item++) hashes[item] = hashOf(batch[item]);
    for (let item = 0; item < length; item++) places[item] = slots[((hashes[item] << 1) & mask) + 1] - 1;
    for (let item = 0; item < length; item++) {
      if (places[item] >= 0 && labels[places[item]].length !== batch[item].length) places[item] = -1;
    }
    for (let item = 0; item < length; item++) {
      if (places[item] >= 0 && labels[places[item]] !== batch[item]) places[item] = -1;
    }
    return places;
  }

  add(place: number): void {
    this.store(hashOf(this.labels[place]), place + 1);
    const old = this.slots;
    if (4 * ++this.size < old.length) return;
    this.slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += 2)
      if (old[slot + 1] !== 0) this.store(old[slot], old[slot + 1]);
  }
}
