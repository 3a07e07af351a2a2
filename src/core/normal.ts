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

function beyondRectangle(value: number, layer: number, random: Random): number {
  if (layer > 0) {
    const height = curve(EDGES[layer]) + random.uniform() * (curve(EDGES[layer + 1]) - curve(EDGES[layer]));
    return height < curve(value) ? value : normal(random);
  }
  for (;;) {
    const excess = -Math.log(1 - random.uniform()) / TAIL_START;
    if (-2 * Math.log(1 - random.uniform()) > excess * excess)
      return Math.sign(value) * (TAIL_START + excess);
  }
}

/** A standard normal draw. The layer and the position take separate bits of one word. */
export function normal(random: Random): number {
  const word = random.word();
  const layer = word & (LAYERS - 1);
  const value = ((word >> 7) + 0.5) * 2 ** -24 * EDGES[layer];
  return Math.abs(value) < EDGES[layer + 1] ? value : beyondRectangle(value, layer, random);
}
