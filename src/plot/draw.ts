import * as Plot from "@observablehq/plot";
import type { Figure } from "./figure.js";
import { type Layout, legendOptions } from "./layout.js";
import { lineLayout } from "./lines.js";
import { escapeMarkup } from "./markup.js";
import { withRaisedExponents } from "./scales.js";
import { simplexLayout } from "./simplex.js";
import { FONT, FONT_SIZE, INK, PAPER, THEME_CSS } from "./theme.js";

/** Plot sets the lower axis's label on the very edge. */
const DESCENDER = 3;

/** Plot's marks alone, without its root element and style sheet, so that several share one SVG. */
function drawMarks(options: Layout["options"], width: number, document: Document): string {
  if (options.height === 0) return "";
  const root = Plot.plot({ ...options, width, document });
  root.querySelector("style")?.remove();
  // A tenth of a pixel is all that shows, and the digits after it would be most of the file.
  return withRaisedExponents(root.innerHTML).replace(/<\w+ [^>]*>/g, (tag) =>
    tag.replace(/ (d|transform|[xy][12])="[^"]*"/g, (place) => place.replace(/(\.\d)\d+(?![\de])/g, "$1")),
  );
}

/** A complete SVG that follows the reader's light or dark scheme. `document` is the browser's, or a stand-in. */
export function drawFigure(figure: Figure, width: number, document: Document): string {
  const { options, legend } =
    figure.kind === "lines" ? lineLayout(figure, width) : simplexLayout(figure, width);
  const key = legendOptions(legend, width);
  const height = key.height + options.height + DESCENDER;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` role="img" aria-label="${escapeMarkup(figure.caption)}" font-family="${FONT}" font-size="${FONT_SIZE}"`,
    ` text-anchor="middle" fill="currentColor" style="color:${INK}">`,
    `<style>${THEME_CSS}</style><rect width="100%" height="100%" fill="${PAPER}"/>`,
    drawMarks(key, width, document),
    `<g transform="translate(0,${key.height})">${drawMarks(options, width, document)}</g></svg>`,
  ].join("");
}
