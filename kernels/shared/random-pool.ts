// Random bits made in bulk, where the generator stays in registers, and handed out in pieces of any size.
import { GENERATOR_BYTES, nextBits, nextUniform, seedGenerators } from "./random";

const POOL_BYTES: usize = 2048;
const POOL: usize = memory.data(i32(POOL_BYTES), 16);
const GENERATOR: usize = memory.data(i32(GENERATOR_BYTES), 16);

let used: usize = 0;

/** Replaces the bits that were handed out, by the steps of `nextBits`. */
function refill(): void {
  let first = v128.load(GENERATOR);
  let second = v128.load(GENERATOR, 16);
  let third = v128.load(GENERATOR, 32);
  let counter = v128.load(GENERATOR, 48);
  const minusOne = i64x2.eq(counter, counter);
  for (let offset: usize = 0, end = used; offset < end; offset += 16) {
    const bits = i64x2.add(i64x2.add(first, counter), second);
    first = v128.xor(second, i64x2.shr_u(second, 11));
    second = i64x2.add(third, i64x2.shl(third, 3));
    third = i64x2.add(v128.or(i64x2.shl(third, 24), i64x2.shr_u(third, 40)), bits);
    counter = i64x2.sub(counter, minusOne);
    v128.store(offset, bits, POOL);
  }
  v128.store(GENERATOR, first);
  v128.store(GENERATOR, second, 16);
  v128.store(GENERATOR, third, 32);
  v128.store(GENERATOR, counter, 48);
  used = 0;
}

export function seed(first: u32, second: u32, third: u32, fourth: u32): void {
  seedGenerators(GENERATOR, 1, first, second, third, fourth);
  used = POOL_BYTES;
  refill();
}

/** The address of so many fresh random bytes, to be read before the next call. @inline */
export function takeRandom(bytes: usize): usize {
  if (used > POOL_BYTES - bytes) refill();
  const offset = used;
  used = offset + bytes;
  return POOL + offset;
}

/** Uniform on [0, 1), to 53 bits. */
export function uniform(): f64 {
  return nextUniform(GENERATOR);
}

/** From a random word, exactly uniform from 0 to `limit − 1`, by Lemire's multiply-and-reject. @inline */
export function below(word: u32, limit: u32): u32 {
  let product = u64(word) * limit;
  while (u32(product) < limit && u32(product) < (0 - limit) % limit) product = u64(freshWord()) * limit;
  return u32(product >> 32);
}

function freshWord(): u32 {
  return i32x4.extract_lane(nextBits(GENERATOR), 0);
}
