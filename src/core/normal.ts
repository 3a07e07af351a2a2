import type { Random } from "./random.js";

// Marsaglia and Tsang's ziggurat: layers of equal area under the curve.
const LAYERS = 128;
const TAIL_START = 3.442619855899;
const LAYER_AREA = 9.91256303526217e-3;

const curve = (value: number): number => Math.exp(-0.5 * value * value);

const EDGES = new Float64Array(LAYERS + 1);
EDGES[0] = LAYER_AREA / curve(TAIL_START);
EDGES[1] = TAIL_START;
for (let layer = 2; layer < LAYERS; layer++) {
  EDGES[layer] = Math.sqrt(-2 * Math.log(LAYER_AREA / EDGES[layer - 1] + curve(EDGES[layer - 1])));
}
const HEIGHTS = EDGES.map(curve);

/** For a draw outside its layer's inner rectangle. Returns false if it must be drawn again. */
function settleOutlier(values: Float64Array, index: number, layer: number, random: Random): boolean {
  if (layer > 0) {
    return HEIGHTS[layer] + random.uniform() * (HEIGHTS[layer + 1] - HEIGHTS[layer]) < curve(values[index]);
  }
  for (;;) {
    const excess = -Math.log(1 - random.uniform()) / TAIL_START;
    values[index] = Math.sign(values[index]) * (TAIL_START + excess);
    if (-2 * Math.log(1 - random.uniform()) > excess * excess) return true;
  }
}

/** Fills an array with standard normal draws. The layer and the position take separate bits of one word. */
export function fillNormal(values: Float64Array, random: Random): void {
  for (let index = 0; index < values.length; index++) {
    const word = random.word();
    const layer = word & (LAYERS - 1);
    const value = ((word >> 7) + 0.5) * 2 ** -24 * EDGES[layer];
    values[index] = value;
    if (Math.abs(value) >= EDGES[layer + 1] && !settleOutlier(values, index, layer, random)) index--;
  }
}

const single = new Float64Array(1);

export function normal(random: Random): number {
  fillNormal(single, random);
  return single[0];
}
