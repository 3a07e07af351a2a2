// One SFC64 generator, for kernels whose draws depend on each other.

let mixer: u64 = 0;
let feed: u64 = 0;
let rotor: u64 = 0;
let counter: u64 = 0;

/** @inline */
export function nextWord(): u64 {
  const word = mixer + feed + counter++;
  mixer = feed ^ (feed >> 11);
  feed = rotor + (rotor << 3);
  rotor = rotl(rotor, 24) + word;
  return word;
}

export function seedScalar(first: u32, second: u32, third: u32, fourth: u32): void {
  mixer = (u64(first) << 32) | second;
  feed = (u64(third) << 32) | fourth;
  rotor = mixer ^ feed;
  counter = 1;
  for (let round = 0; round < 12; round++) nextWord();
}

/** Lemire's multiply-and-reject. @inline */
export function below(limit: u32): i32 {
  let product: u64;
  do product = (nextWord() >> 32) * limit;
  while (isUneven(product, limit));
  return i32(product >> 32);
}

/** @inline */
function isUneven(product: u64, limit: u32): bool {
  return u32(product) < limit && u32(product) < (0 - limit) % limit;
}

/** Two draws from one word: the first in the low half of the result, the second in the high half. @inline */
export function belowPair(firstLimit: u32, secondLimit: u32): u64 {
  let first: u64;
  let second: u64;
  do {
    const word = nextWord();
    first = u64(u32(word)) * firstLimit;
    second = (word >> 32) * secondLimit;
  } while (isUneven(first, firstLimit) || isUneven(second, secondLimit));
  return (first >> 32) | ((second >> 32) << 32);
}
