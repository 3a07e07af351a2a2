import type { Figure } from "./figure.js";
import { escapeMarkup, GENERATOR_TAG, tableHtml, typeset, unbroken, verdictHtml } from "./markup.js";
import type { Report, Section } from "./report.js";
import { BASE_CSS } from "./style.js";
import { figureSvg } from "./svg.js";

/** Each figure is drawn again at this width, since shrinking it would make its labels too small to read. */
const PHONE_WIDTH = 350;

const PAGE_CSS = `${BASE_CSS}
body{max-width:660px;padding:2rem 1rem 4rem}
h1{font-size:1.7rem;line-height:1.25}
h2{font-size:1.2rem;margin-top:2.5rem}
pre{padding:.7rem .8rem;background:var(--wash);font-size:.85rem;white-space:pre-wrap}
.narrow{display:none}
@media (max-width:520px){.wide{display:none}.narrow{display:block}}`;

function element(tag: string, text: string): string {
  return `<${tag}>${typeset(text)}</${tag}>`;
}

function figureHtml(figure: Figure, number: number): string {
  return `<figure><div class="wide">${figureSvg(figure)}</div><div class="narrow">${figureSvg(figure, PHONE_WIDTH)}</div>
<figcaption><b>Figure ${number}.</b> ${typeset(figure.caption)}</figcaption></figure>`;
}

/** One HTML page with no scripts and nothing to fetch. */
export function reportPage({ title, verdicts = [], introduction, sections }: Report): string {
  let figureCount = 0;
  const sectionHtml = (
    { title: heading, paragraphs, code, table, figures = [] }: Section,
    index: number,
  ): string[] => [
    element("h2", `${index + 1}. ${heading}`),
    ...paragraphs.map((paragraph) => element("p", paragraph)),
    code ? `<pre>${escapeMarkup(code)}</pre>` : "",
    ...figures.map((figure) => figureHtml(figure, ++figureCount)),
    table ? tableHtml(table) : "",
  ];
  return [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    GENERATOR_TAG,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeMarkup(title)}</title>\n<style>${PAGE_CSS}</style>\n</head>\n<body>\n<main>`,
    `<h1>${unbroken(title)}</h1>`,
    ...verdicts.map(verdictHtml),
    ...introduction.map((paragraph) => element("p", paragraph)),
    ...sections.flatMap(sectionHtml),
    "</main>\n</body>\n</html>\n",
  ].join("\n");
}
