import { heightAtShares, landscape } from "../../models/mean-field-potts/landscape.js";
import { drawFigure } from "../../plot/draw.js";
import type { Shares } from "../../plot/figure.js";
import { simplexPixel } from "../../plot/simplex.js";
import { element } from "../dom.js";

const WIDTH = 340;
/** How far below the highest mode each contour lies. They double, to show barriers of any size. */
const DEPTHS = Array.from({ length: 8 }, (_, index) => 0.032 / 2 ** index);
const MOST_VISITED = 3000;

/** The rate function of three colours, as an SVG. */
export function landscapeSvg(beta: number): string {
  const height = (...shares: Shares): number => heightAtShares(3, beta, ...shares);
  const ordered = landscape(3, beta).ordered ?? 1 / 3;
  const top = Math.max(height(ordered, (1 - ordered) / 2), height(1 / 3, 1 / 3));
  const caption = "The chains on the simplex of colour shares. Deeper shading is more probable.";
  const levels = DEPTHS.map((depth) => top - depth);
  const corners: [string, string, string] = ["colour 1", "colour 2", "colour 3"];
  return drawFigure({ kind: "simplex", caption, corners, height, levels, marks: [] }, WIDTH, document);
}

/** Chains over the landscape: large dots where they are, and small ones where they have been. */
export class Simplex {
  readonly node: HTMLElement;
  private visited: string[] = [];

  constructor(landscape: string) {
    this.node = element("div", { innerHTML: landscape });
    const layers = '<path class="visited"/><path class="current"/>';
    this.node.querySelector("svg")?.insertAdjacentHTML("beforeend", layers);
  }

  show(places: Shares[]): void {
    const dots = places.map((shares) => `M${simplexPixel(shares, WIDTH)}Z`);
    this.visited = [...this.visited, ...dots].slice(-MOST_VISITED);
    this.node.querySelector(".visited")?.setAttribute("d", this.visited.join(""));
    this.node.querySelector(".current")?.setAttribute("d", dots.join(""));
  }
}
