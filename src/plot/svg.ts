import { parseHTML } from "linkedom";
import { drawFigure } from "./draw.js";
import type { Figure } from "./figure.js";

const FULL_WIDTH = 660;

/** Draws a figure without a browser. It serves as a file, or inside a page. */
export function figureSvg(figure: Figure, width = FULL_WIDTH): string {
  return drawFigure(figure, width, parseHTML("<html></html>").document);
}
