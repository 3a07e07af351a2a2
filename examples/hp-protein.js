// The HP lattice protein in two dimensions, as a discrete target: a state, an energy and a symmetric move.
// Run it with: equienergy sample examples/hp-protein.js --beta 2.5 --json, and read densityOfStates.

const SEQUENCE = "HPHPPHHPHPPHPHHPPHPH";
const WIDTH = 2 * SEQUENCE.length + 1;
const HEADINGS = [1, WIDTH, -1, -WIDTH];
const residueAt = new Int8Array(WIDTH * WIDTH).fill(-1);

/** A fold is the turn at each inner residue: −1, 0 or 1. So the first bond is fixed. */
function cellsOf(turns) {
  const cells = [(WIDTH * WIDTH) >> 1];
  let heading = 0;
  cells.push(cells[0] + HEADINGS[heading]);
  for (const turn of turns) {
    heading = (heading + turn) & 3;
    cells.push(cells[cells.length - 1] + HEADINGS[heading]);
  }
  return cells;
}

/** −1 for each pair of H residues that touch without being bonded. A fold that crosses itself is forbidden. */
function energy(turns) {
  const cells = cellsOf(turns);
  let total = 0;
  for (let residue = 0; residue < cells.length && total < Infinity; residue++) {
    if (residueAt[cells[residue]] >= 0) total = Infinity;
    residueAt[cells[residue]] = residue;
    if (SEQUENCE[residue] !== "H") continue;
    for (const step of HEADINGS) {
      const other = residueAt[cells[residue] + step];
      if (other >= 0 && other < residue - 1 && SEQUENCE[other] === "H") total--;
    }
  }
  for (const cell of cells) residueAt[cell] = -1;
  return total;
}

/** Redraws up to four neighbouring turns. One turn is a pivot; several can reshape a compact fold. */
function move(turns, random) {
  const moved = turns.slice();
  const length = 1 + random.below(4);
  const first = random.below(turns.length - length + 1);
  for (let index = first; index < first + length; index++) moved[index] = random.below(3) - 1;
  return moved;
}

export default {
  initial: Array(SEQUENCE.length - 2).fill(0),
  energy,
  move,
  energyLevels: { low: -9, high: 0 },
};
