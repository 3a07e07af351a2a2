import type { Verdict } from "../stats/verdict.js";
import type { Figure } from "./figure.js";

export interface Section {
  title: string;
  paragraphs: string[];
  /** Shown exactly as it is. */
  code?: string;
  /** The first row is the header. */
  table?: string[][];
  figures?: Figure[];
}

/** `subject` tells one verdict from the others on its page. */
export interface NamedVerdict extends Verdict {
  subject?: string;
}

/** A document as data, for the terminal and for a page alike. */
export interface Report {
  title: string;
  /** These lead the page. */
  verdicts?: NamedVerdict[];
  introduction: string[];
  sections: Section[];
}
