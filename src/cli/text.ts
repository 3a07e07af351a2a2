import { significant } from "../core/digits.js";
import { withCommas } from "../core/validate.js";

const LINE = /(.{1,96})(?: +|$)/g;

/** Breaks a long line at spaces, and indents what follows. */
export function wrap(text: string, indent = "  "): string {
  return text.replace(LINE, `$1\n${indent}`).trimEnd();
}

/** A count of work, in full while it is short. */
export function amount(count: number): string {
  return count < 1e7 ? withCommas(Math.round(count)) : significant(count, 3);
}

/** Joins the parts that are present with blank lines. */
export function paragraphs(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** The closing section of a command's help. */
export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  equienergy ${command}`).join("\n")}`;
}
