import type { Figure } from "./figure.js";

export interface Section {
  title: string;
  paragraphs: string[];
  /** The first row is the header. */
  table?: string[][];
  figures?: Figure[];
}

/** A document as data, for the terminal and for a page alike. */
export interface Report {
  title: string;
  introduction: string[];
  sections: Section[];
}
