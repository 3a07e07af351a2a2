import * as Plot from "@observablehq/plot";
import type { Point, Shares, SimplexFigure } from "./figure.js";
import { type Layout, penMarks } from "./layout.js";
import { INK, type Pen, penFor } from "./theme.js";

const ALTITUDE = Math.sqrt(3) / 2;
const CELL_PIXELS = 2;
const MOST_SIDE = 440;
const MARGIN = 26;

/** The first corner is at the top, the second at the lower left. */
function position([first, second]: Shares): Point {
  return [1 - second - first / 2, first * ALTITUDE];
}

function sideAt(width: number): number {
  return Math.min(width - 2 * MARGIN, MOST_SIDE);
}

/** Where shares fall in a figure of this width that has no legend, for drawing over it. */
export function simplexPixel(shares: Shares, width: number): Point {
  const [x, y] = position(shares);
  const side = sideAt(width);
  return [(width - side) / 2 + side * x, MARGIN + side * (ALTITUDE - y)];
}

/** Outside the triangle, heights lie below every level. */
function heightGrid({ height, levels }: SimplexFigure, cells: number): number[] {
  return Array.from({ length: cells ** 2 }, (_, cell) => {
    const first = (Math.floor(cell / cells) + 0.5) / cells;
    const second = 1 - ((cell % cells) + 0.5) / cells - first / 2;
    return second >= 0 && first + second <= 1 ? height(first, second) : levels[0] - 1;
  });
}

export function simplexLayout(figure: SimplexFigure, width: number): Layout {
  const { corners, levels, outline, marks } = figure;
  const side = sideAt(width);
  const cells = Math.round(side / CELL_PIXELS);
  const heights = heightGrid(figure, cells);
  const grid = { width: cells, height: cells, x1: 0, x2: 1, y1: 0, y2: ALTITUDE };
  const [top, left, right] = [position([1, 0]), position([0, 1]), position([0, 0])];
  const outlinePen = penFor("curve", 1);
  const markPens = marks.map((_, index): Pen => ({ colour: INK, symbol: penFor("dots", index).symbol }));
  const options = {
    height: Math.round(side * ALTITUDE + 2 * MARGIN),
    margin: MARGIN,
    marginLeft: (width - side) / 2,
    marginRight: (width - side) / 2,
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, domain: [0, ALTITUDE] },
    marks: [
      Plot.contour(heights, {
        ...grid,
        thresholds: levels,
        fill: penFor("curve", 0).colour,
        fillOpacity: 0.13,
      }),
      outline &&
        Plot.contour(heights, {
          ...grid,
          thresholds: [outline.level],
          stroke: outlinePen.colour,
          strokeWidth: 1.5,
        }),
      Plot.line([top, left, right, top], { strokeOpacity: 0.6, strokeWidth: 1 }),
      marks.map(({ places }, index) => penMarks(places.map(position), markPens[index])),
      Plot.text([top], { text: () => corners[0], dy: -12 }),
      Plot.text([left], { text: () => corners[1], dy: 14, textAnchor: "start" }),
      Plot.text([right], { text: () => corners[2], dy: 14, textAnchor: "end" }),
    ],
  };
  const legend = marks.map(({ name }, index) => ({ name, pen: markPens[index] }));
  if (outline) legend.push({ name: outline.name, pen: { ...outlinePen, dash: "none" } });
  return { options, legend };
}
