import type { NamedVerdict } from "./report.js";

const SIGNS = { mixed: "✓", undecided: "?", trapped: "✕" };
const NUMERIC = /^[-−±<>≈]?\s?[\d.∞]|^–?$/;

/** Tells a page of ours, which may be replaced, from any other file. */
export const GENERATOR_TAG = '<meta name="generator" content="equienergy">';

export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Escapes text, and keeps the two sides of an equals sign on one line. */
export function unbroken(text: string): string {
  return escapeMarkup(text).replaceAll(" = ", "&nbsp;=&nbsp;");
}

/** Escapes text, and sets 1.2e-7, N^−2 and minus signs as they would be printed. */
export function typeset(text: string): string {
  return unbroken(text)
    .replace(
      /(?<![\w./]|\w-)(\d+(?:\.\d+)?)e(-?)(\d+)(?!\w)/g,
      (_, digits, sign, exponent) => `${digits}&nbsp;×&nbsp;10<sup>${sign && "−"}${exponent}</sup>`,
    )
    .replace(/\^(−?\d+(\.\d+)?)/g, "<sup>$1</sup>")
    .replace(/(^|[ (;])-(?=\d)/g, "$1−");
}

/** The first row is the header. Numbers go to the right, and words to the left. */
export function tableHtml([header, ...rows]: string[][]): string {
  const classes = header.map((_, column) =>
    rows.every((row) => NUMERIC.test(row[column] ?? "")) ? "" : ' class="words"',
  );
  const line = (tag: string, cells: string[]): string =>
    `<tr>${classes.map((own, column) => `<${tag}${own}>${typeset(cells[column] ?? "")}</${tag}>`).join("")}</tr>`;
  const lines = [line("th", header), ...rows.map((cells) => line("td", cells))];
  // The focus lets a keyboard scroll a table that is wider than the screen.
  return `<div class="table" tabindex="0"><table>${lines.join("\n")}</table></div>`;
}

/** A sign and a word carry the status, so that colour need not. */
export function verdictHtml({ status, reason, subject }: NamedVerdict): string {
  const [word, sign] = [escapeMarkup(status), SIGNS[status]];
  const lead = subject ? `${escapeMarkup(subject)}: ${word}` : word[0].toUpperCase() + word.slice(1);
  return `<p class="verdict ${word}"><b><span aria-hidden="true">${sign}</span> ${lead}</b> ${typeset(reason)}</p>`;
}
