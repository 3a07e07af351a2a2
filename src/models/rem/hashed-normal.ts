const PER_WORD = 2 ** -32;

/** The finaliser of MurmurHash3: a bijection in which each bit of the input flips about half of the output. */
function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** No hashed value is larger in size: the smallest radius of the polar method allows for no more. */
export const LARGEST_NORMAL = 9.5;

/** A standard normal number that is a function of two words: Marsaglia's polar method, on a Feistel network. */
export function hashedNormal(firstWord: number, secondWord: number): number {
  let left = firstWord ^ scramble(secondWord);
  let right = secondWord ^ scramble(left);
  for (let attempt = 1; ; attempt++) {
    left ^= scramble((right + attempt) | 0);
    right ^= scramble(left);
    const across = (2 * left + 1) * PER_WORD;
    const along = (2 * right + 1) * PER_WORD;
    const radiusSquared = across * across + along * along;
    if (radiusSquared < 1) return across * Math.sqrt((-2 * Math.log(radiusSquared)) / radiusSquared);
  }
}

const REMEMBERED = 2 ** 14;

/** A cold chain proposes the same few neighbours again and again, and a lookup is quicker than a logarithm. */
export class RecentNormals {
  private readonly words = new Int32Array(2 * REMEMBERED);
  private readonly normals = new Float64Array(REMEMBERED).fill(hashedNormal(0, 0));

  of(firstWord: number, secondWord: number): number {
    const { words, normals } = this;
    const slot = firstWord & (REMEMBERED - 1);
    if (words[2 * slot] !== firstWord || words[2 * slot + 1] !== secondWord) {
      words[2 * slot] = firstWord;
      words[2 * slot + 1] = secondWord;
      normals[slot] = hashedNormal(firstWord, secondWord);
    }
    return normals[slot];
  }
}
