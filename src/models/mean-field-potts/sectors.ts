import type { Sectors } from "../../core/classes.js";
import type { Counts, PottsSize } from "./counts.js";
import { countPartitions, countWithLeaders, Partitions } from "./partitions.js";

/** By insertion, since one move leaves the counts all but sorted. */
function sortFrom(start: number, counts: Counts): void {
  for (let next = start + 1; next < counts.length; next++) {
    const count = counts[next];
    let place = next;
    for (; place > start && counts[place - 1] < count; place--) counts[place] = counts[place - 1];
    counts[place] = count;
  }
}

function swapWithFirst(counts: Counts, colour: number): void {
  const first = counts[0];
  counts[0] = counts[colour];
  counts[colour] = first;
}

/** Each sector sets none, one or two colours apart, and sorts the rest. */
export function colourSectors(size: PottsSize): Sectors<Counts> {
  const { colours, sites } = size;
  const [noLeader, oneLeader, twoLeaders] = [0, 1, 2].map((leaders) => new Partitions(size, leaders));
  const sortingAfter = (leaders: number) => (counts: Counts) => {
    sortFrom(leaders, counts);
    return 1;
  };
  return {
    symmetric: {
      count: countPartitions(size),
      forEach: (visit) => noLeader.forEach([], visit),
      fold: sortingAfter(0),
      shuffle: () => {},
    },
    pinned: {
      count: countWithLeaders(size, 1, () => 1),
      forEach(visit) {
        for (let first = sites; first >= 0; first--) oneLeader.forEach([first], visit);
      },
      fold: sortingAfter(1),
      shuffle: (counts, chance) => swapWithFirst(counts, chance.below(colours)),
    },
    // The slowest function odd under a swap is positive where the first colour leads. It is unique, so
    // permuting the other colours keeps it.
    odd: {
      count: countWithLeaders(size, 2, (held) => Math.ceil(held / 2)),
      forEach(visit) {
        for (let first = sites; first > 0; first--) {
          for (let second = Math.min(first - 1, sites - first); second >= 0; second--) {
            twoLeaders.forEach([first, second], visit);
            if (colours === 2) break;
          }
        }
      },
      fold(counts) {
        const sign = Math.sign(counts[0] - counts[1]);
        if (sign < 0) swapWithFirst(counts, 1);
        sortFrom(2, counts);
        return sign;
      },
      shuffle: (counts, chance) => swapWithFirst(counts, chance.below(2)),
    },
  };
}
