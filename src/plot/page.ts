import type { Figure } from "./figure.js";
import { escapeMarkup } from "./markup.js";
import type { Report, Section } from "./report.js";
import { figureSvg } from "./svg.js";
import { FONT, INK, PAPER, THEME_CSS } from "./theme.js";

/** Each figure is drawn again at this width, since shrinking it would make its labels too small to read. */
const PHONE_WIDTH = 350;

const PAGE_CSS = `${THEME_CSS}
:root{color-scheme:light dark}
body{max-width:660px;margin:0 auto;padding:2rem 1rem 4rem;background:${PAPER};color:${INK};font:16px/1.55 ${FONT}}
h1{font-size:1.7rem;line-height:1.25}
h2{font-size:1.2rem;margin-top:2.5rem}
figure{margin:1.5rem 0;break-inside:avoid}
figcaption{font-size:.875rem;margin-top:.4rem}
svg{display:block;width:100%;height:auto}
.narrow{display:none}
@media (max-width:520px){.wide{display:none}.narrow{display:block}}
.table{overflow-x:auto}
table{margin:1rem auto;border-collapse:collapse;border-block:2px solid;font-size:.875rem;font-variant-numeric:tabular-nums}
th,td{padding:.2rem .6rem;text-align:right}
td{white-space:nowrap}
th{border-bottom:1px solid;vertical-align:bottom}`;

/** Escapes text, and sets 1.2e-7, N^−2 and minus signs as they would be printed. */
function typeset(text: string): string {
  return escapeMarkup(text)
    .replace(
      /(\d)e(-?)(\d+)/g,
      (_, digit, sign, exponent) => `${digit}&nbsp;×&nbsp;10<sup>${sign && "−"}${exponent}</sup>`,
    )
    .replace(/\^(−?\d+(\.\d+)?)/g, "<sup>$1</sup>")
    .replace(/^-/, "−");
}

function element(tag: string, text: string): string {
  return `<${tag}>${typeset(text)}</${tag}>`;
}

function tableHtml(rows: string[][]): string {
  const lines = rows.map(
    (cells, row) => `<tr>${cells.map((cell) => element(row ? "td" : "th", cell)).join("")}</tr>`,
  );
  return `<div class="table"><table>${lines.join("\n")}</table></div>`;
}

function figureHtml(figure: Figure, number: number): string {
  return `<figure><div class="wide">${figureSvg(figure)}</div><div class="narrow">${figureSvg(figure, PHONE_WIDTH)}</div>
<figcaption><b>Figure ${number}.</b> ${typeset(figure.caption)}</figcaption></figure>`;
}

/** One HTML page with no scripts and nothing to fetch. */
export function reportPage({ title, introduction, sections }: Report): string {
  let figureCount = 0;
  const sectionHtml = (
    { title: heading, paragraphs, table, figures = [] }: Section,
    index: number,
  ): string[] => [
    element("h2", `${index + 1}. ${heading}`),
    ...paragraphs.map((paragraph) => element("p", paragraph)),
    ...figures.map((figure) => figureHtml(figure, ++figureCount)),
    table ? tableHtml(table) : "",
  ];
  return [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeMarkup(title)}</title>\n<style>${PAGE_CSS}</style>\n</head>\n<body>\n<main>`,
    element("h1", title),
    ...introduction.map((paragraph) => element("p", paragraph)),
    ...sections.flatMap(sectionHtml),
    "</main>\n</body>\n</html>\n",
  ].join("\n");
}
