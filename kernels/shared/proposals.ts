// The random part of Metropolis proposals at random sites, made four at a time and ahead of the loop that uses it.
import { BINS } from "./brackets";
import { takeRandom } from "./random-pool";

export const STRETCH: u32 = 64;
export const PROPOSAL_BYTES: usize = 4;
// Byte offsets from a proposal's address. Its site is the u32 at the address itself.
export const BIN: usize = PROPOSAL_BYTES * STRETCH;
const ALTERNATIVE: usize = BIN + 2;
/** The bits of a word that its bin leaves over. */
const SPARE_BITS: i32 = 22;

/**
 * Returns the address of a stretch of proposals, to be read before more random bytes are taken. The draws are
 * Lemire's multiply-and-reject, and one that would be uneven discards the whole stretch.
 */
export function drawProposals(sites: u32, alternatives: u32): usize {
  const siteCount = i32x4.splat(sites);
  const alternativeCount = i32x4.splat(alternatives);
  const binMask = i32x4.splat(BINS - 1);
  while (true) {
    const first = takeRandom(2 * BIN);
    let leastSiteRest = i32x4.splat(-1);
    let leastAlternativeRest = leastSiteRest;
    for (let next = first; next < first + BIN; next += 16) {
      const siteWords = v128.load(next);
      const low = i64x2.extmul_low_i32x4_u(siteWords, siteCount);
      const high = i64x2.extmul_high_i32x4_u(siteWords, siteCount);
      v128.store(next, i32x4.shuffle(low, high, 1, 3, 5, 7));
      leastSiteRest = i32x4.min_u(leastSiteRest, i32x4.shuffle(low, high, 0, 2, 4, 6));

      const words = v128.load(next, BIN);
      const scaled = i32x4.mul(i32x4.shr_u(words, 32 - SPARE_BITS), alternativeCount);
      v128.store(
        next,
        v128.or(v128.and(words, binMask), i32x4.shl(i32x4.shr_u(scaled, SPARE_BITS), 16)),
        BIN,
      );
      leastAlternativeRest = i32x4.min_u(leastAlternativeRest, i32x4.shl(scaled, 32 - SPARE_BITS));
    }
    const unevenSites = i32x4.lt_u(leastSiteRest, i32x4.splat((0 - sites) % sites));
    const unevenRest = ((1 << SPARE_BITS) % alternatives) << (32 - SPARE_BITS);
    if (!v128.any_true(v128.or(unevenSites, i32x4.lt_u(leastAlternativeRest, i32x4.splat(unevenRest)))))
      return first;
  }
}

/** @inline */
export function proposedColour(proposal: usize, own: u32): u32 {
  const alternative: u32 = load<u16>(proposal, ALTERNATIVE);
  return alternative + u32(alternative >= own);
}
