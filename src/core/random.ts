import { acceptance, type Chance } from "./chance.js";
import type { Urn } from "./urn.js";

const WORD_VALUES = 2 ** 32;
const PER_WORD = 2 ** -32;
const EXACT_PRODUCT_LIMIT = 2 ** 21;
const GOLDEN_GAMMA = 0x9e3779b97f4a7c15n;

function splitMix(input: bigint): bigint {
  let mixed = BigInt.asUintN(64, input + GOLDEN_GAMMA);
  mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return mixed ^ (mixed >> 31n);
}

/** The four words of one stream. Distinct pairs of seed and stream give distinct, unrelated words. */
export function seededWords(seed: number, stream = 0): Int32Array {
  const first = splitMix(BigInt(seed));
  const second = splitMix(first + BigInt(stream));
  return new Int32Array(BigUint64Array.of(splitMix(first ^ second), second).buffer);
}

/** Blackman and Vigna's xoshiro128**. It advances `words` in place and has no other state. */
export class Random implements Chance {
  constructor(readonly words: Int32Array) {}

  /** 32 random bits, as a signed integer. */
  word(): number {
    const { words } = this;
    const first = words[0];
    const second = words[1];
    const third = words[2] ^ first;
    const fourth = words[3] ^ second;
    words[0] = first ^ fourth;
    words[1] = second ^ third;
    words[2] = third ^ (second << 9);
    words[3] = (fourth << 11) | (fourth >>> 21);
    const scrambled = Math.imul(second, 5);
    return Math.imul((scrambled << 7) | (scrambled >>> 25), 9);
  }

  /** Uniform on [0, 1), to 53 bits. */
  uniform(): number {
    return ((this.word() >>> 6) * 2 ** 27 + (this.word() >>> 5)) * 2 ** -53;
  }

  /** Lemire's multiply-and-reject, for limits up to 2^31. */
  below(limit: number): number {
    const word = this.word();
    // The usual case is kept short, so that callers inline it.
    if (Math.imul(word, limit) >>> 0 < limit || limit > EXACT_PRODUCT_LIMIT)
      return this.belowWithCare(word, limit);
    return ((word >>> 0) * limit * PER_WORD) | 0;
  }

  private belowWithCare(word: number, limit: number): number {
    const low = Math.imul(word, limit) >>> 0;
    if (low < limit && low < WORD_VALUES % limit) return this.below(limit);
    return Math.round(((word >>> 0) * limit - low) * PER_WORD);
  }

  byCount(counts: ArrayLike<number>, total: number): number {
    let remaining = this.below(total);
    let index = 0;
    // Counts the sums that the draw has passed: a loop that stopped early would be mispredicted.
    for (let passed = 0; passed < counts.length - 1; passed++) {
      remaining -= counts[passed];
      index += ~remaining >>> 31;
    }
    return index;
  }

  fromUrn(urn: Urn): number {
    return urn.quantile(this.uniform());
  }

  accept(logRatio: number): boolean {
    const word = this.word() >>> 0;
    // 1 + x ≤ exp(x) settles every downhill step, and most small ones, without the exponential.
    return (word + 1) * PER_WORD <= 1 + logRatio || this.acceptWithCare(word, logRatio);
  }

  /** A partial sum of exp(−x) settles most rejections. A tie with the word is settled by further words. */
  private acceptWithCare(word: number, logRatio: number): boolean {
    if (word * PER_WORD * (1 - logRatio * (1 - logRatio * (1 / 2 - logRatio / 6))) >= 1) return false;
    const margin = acceptance(logRatio) * WORD_VALUES - word;
    return margin >= 1 || (margin > 0 && this.uniform() < margin);
  }

  /** The number of failures before the first success. */
  geometric(successProbability: number): number {
    return Math.floor(Math.log(1 - this.uniform()) / Math.log1p(-successProbability));
  }
}
