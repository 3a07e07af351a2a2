import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Figure } from "./figure.js";
import { type Layout, legendOptions } from "./layout.js";
import { lineLayout } from "./lines.js";
import { escapeMarkup } from "./markup.js";
import { simplexLayout } from "./simplex.js";
import { FONT, FONT_SIZE, INK, PAPER, THEME_CSS } from "./theme.js";

const FULL_WIDTH = 660;

/** Plot's marks alone, without its root element and style sheet, so that several share one SVG. */
function drawMarks(options: Layout["options"], width: number): string {
  const { document } = parseHTML("<html></html>");
  const root = Plot.plot({ ...options, width, document });
  root.querySelector("style")?.remove();
  return root.innerHTML.replace(/(\.\d{3})\d{5,}/g, "$1");
}

/** A complete SVG that follows the reader's light or dark scheme. It serves as a file, or inside a page. */
export function figureSvg(figure: Figure, width = FULL_WIDTH): string {
  const { options, legend } =
    figure.kind === "lines" ? lineLayout(figure, width) : simplexLayout(figure, width);
  const key = legendOptions(legend, width);
  const height = key.height + options.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` role="img" aria-label="${escapeMarkup(figure.caption)}" font-family="${FONT}" font-size="${FONT_SIZE}"`,
    ` text-anchor="middle" fill="currentColor" style="color:${INK}">`,
    `<style>${THEME_CSS}</style><rect width="100%" height="100%" fill="${PAPER}"/>`,
    drawMarks(key, width),
    `<g transform="translate(0,${key.height})">${drawMarks(options, width)}</g></svg>`,
  ].join("");
}
