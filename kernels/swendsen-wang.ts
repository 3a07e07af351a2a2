// Swendsen–Wang sweeps where every bond has the same strength. Bonds come in blocks of up to 16 whose ends both run
// through consecutive sites, as a lattice's do, and each block is tested at once.
import { countColours } from "./shared/colour-counts";
import { below, takeRandom } from "./shared/random-pool";

export { seed } from "./shared/random-pool";

/** A block is the first site at either end, and a mask with a bit for each bond. */
const BLOCK_BYTES: usize = 12;
/** A table is the leading bytes of the probability that a bond breaks, each less 128. */
const DIGITS: usize = 8;
/** Colours are drawn for so many sites at a time. */
const STRETCH: u32 = 256;

/** Together these spread 16 bits over 16 bytes. */
const BYTE_OF_BIT: usize = memory.data<u64>([0, 0x0101010101010101], 16);
const BIT_IN_BYTE: usize = memory.data<u64>([0x8040201008040201, 0x8040201008040201], 16);

let sites: u32 = 0;
let colours: u32 = 0;
let blocks: usize = 0;
/** The blocks up to here join each site to the next. They ascend, and share no bond. */
let endOfRowBlocks: usize = 0;
let endOfBlocks: usize = 0;
/** A forest in which each site holds the address of its parent, which never comes after it. */
let forest: usize = 0;
/** A byte for each site, whose top bit says that a row block joined it to the site before. */
let continuesRun: usize = 0;

export function configure(
  siteCount: u32,
  colourCount: u32,
  blocksAt: usize,
  rowBlockCount: usize,
  blockCount: usize,
  forestAt: usize,
  runsAt: usize,
): void {
  sites = siteCount;
  colours = colourCount;
  blocks = blocksAt;
  endOfBlocks = blocksAt + blockCount * BLOCK_BYTES;
  endOfRowBlocks = blocksAt + rowBlockCount * BLOCK_BYTES;
  forest = forestAt;
  continuesRun = runsAt;
  for (let node = forest; node < forest + 4 * sites; node += 4) store<usize>(node, node);
}

/** @inline */
function likeEnds(state: usize, block: usize): u32 {
  const isLike = i8x16.eq(v128.load(state + load<u32>(block)), v128.load(state + load<u32>(block, 4)));
  return i8x16.bitmask(isLike) & load<u32>(block, 8);
}

/** @inline */
function survivors(bonds: u32, table: usize): u32 {
  let kept = bonds;
  let tied = bonds;
  let digit = table;
  do {
    const drawn = v128.load(takeRandom(16));
    const threshold = v128.load8_splat(digit);
    kept &= ~(tied & i8x16.bitmask(i8x16.lt_s(drawn, threshold)));
    tied &= i8x16.bitmask(i8x16.eq(drawn, threshold));
  } while (tied !== 0 && ++digit < table + DIGITS);
  return kept;
}

/** Most trees are shallow, so it climbs a few steps without asking, which spares mispredicted branches. @inline */
function rootOf(node: usize): usize {
  let root = load<usize>(load<usize>(load<usize>(node)));
  while (load<usize>(root) !== root) {
    const grandparent = load<usize>(load<usize>(root));
    store<usize>(root, grandparent);
    root = grandparent;
  }
  return root;
}

/** In a fresh forest, every site of a run along a row can point at the run's first, with no search for roots. */
function joinRuns(state: usize, table: usize): void {
  for (let block = blocks, end = endOfRowBlocks; block < end; block += BLOCK_BYTES) {
    let kept = survivors(likeEnds(state, block), table);
    let node = forest + 4 * load<u32>(block, 4);
    let root = load<usize>(node - 4);
    const bits = i8x16.swizzle(i16x8.splat(i16(kept)), v128.load(BYTE_OF_BIT));
    v128.store(
      continuesRun + load<u32>(block, 4),
      i8x16.ne(v128.and(bits, v128.load(BIT_IN_BYTE)), i8x16.splat(0)),
    );
    for (const last = node + 4 * popcnt(load<u32>(block, 8)); node < last; node += 4, kept >>= 1) {
      root = node ^ ((node ^ root) & -(kept & 1));
      store<usize>(node, root);
    }
  }
}

/** Leaves out each bond that joins the same two runs as the bond before it. @inline */
function withoutRepeats(kept: u32, block: usize): u32 {
  const lower = v128.load(continuesRun + load<u32>(block));
  const upper = v128.load(continuesRun + load<u32>(block, 4));
  return kept & ~((kept << 1) & i8x16.bitmask(v128.and(lower, upper)));
}

function joinClusters(state: usize, table: usize): void {
  for (let block = endOfRowBlocks, end = endOfBlocks; block < end; block += BLOCK_BYTES) {
    const lowerEnds = forest + 4 * load<u32>(block);
    const upperEnds = forest + 4 * load<u32>(block, 4);
    const kept = survivors(likeEnds(state, block), table);
    for (let left = withoutRepeats(kept, block); left !== 0; left &= left - 1) {
      const offset = 4 * ctz(left);
      const first = rootOf(lowerEnds + offset);
      const second = rootOf(upperEnds + offset);
      const difference = isize(first - second);
      const root = second + (difference & (difference >> 31));
      store<usize>(first + second - root, root);
      store<usize>(upperEnds + offset, root);
    }
  }
}

/** Every site draws a colour and then takes its parent's, so only the roots' draws count. It resets the forest. */
function paintClusters(state: usize): void {
  const nodes = forest;
  const choices = colours;
  for (let site: u32 = 0; site < sites; ) {
    const end = min(site + STRETCH, sites);
    for (let random = takeRandom(4 * (end - site)); site < end; site++, random += 4) {
      const node = nodes + 4 * site;
      store<u8>(state + site, below(load<u32>(random), choices));
      store<u8>(state + site, load<u8>(state + ((load<usize>(node) - nodes) >> 2)));
      store<usize>(node, node);
    }
  }
}

/** The state's colours must be followed by 16 bytes of 255. Returns the number of bonds with like ends. */
export function sweep(state: usize, table: usize, counts: usize): u32 {
  joinRuns(state, table);
  joinClusters(state, table);
  paintClusters(state);
  countColours(state, state + sites, sites, colours, counts);
  let like: u32 = 0;
  for (let block = blocks, end = endOfBlocks; block < end; block += BLOCK_BYTES)
    like += popcnt(likeEnds(state, block));
  return like;
}
