// Doty-Humphrey's SFC64, two generators to a vector. The four state vectors lie at `generator`.

export const GENERATOR_BYTES: usize = 64;

/** @inline */
export function nextBits(generator: usize): v128 {
  const first = v128.load(generator);
  const second = v128.load(generator, 16);
  const third = v128.load(generator, 32);
  const counter = v128.load(generator, 48);
  const bits = i64x2.add(i64x2.add(first, counter), second);
  v128.store(generator, v128.xor(second, i64x2.shr_u(second, 11)));
  v128.store(generator, i64x2.add(third, i64x2.shl(third, 3)), 16);
  v128.store(generator, i64x2.add(v128.or(i64x2.shl(third, 24), i64x2.shr_u(third, 40)), bits), 32);
  v128.store(generator, i64x2.sub(counter, i64x2.splat(-1)), 48);
  return bits;
}

/** Uniform on [0, 1), to 53 bits. */
export function nextUniform(generator: usize): f64 {
  return f64(u64(i64x2.extract_lane(nextBits(generator), 0)) >> 11) / 9007199254740992.0;
}

function splitMix(input: u64): u64 {
  let mixed = (input ^ (input >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

/** Fills adjacent generators from four random words. */
export function seedGenerators(
  generators: usize,
  count: i32,
  first: u32,
  second: u32,
  third: u32,
  fourth: u32,
): void {
  let position = (u64(first) << 32) | second;
  const key = (u64(third) << 32) | fourth;
  for (let offset: usize = 0; offset < usize(count) * GENERATOR_BYTES; offset += 8) {
    position += 0x9e3779b97f4a7c15;
    store<u64>(generators + offset, splitMix(position) ^ key);
  }
}
