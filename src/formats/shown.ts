const LONGEST_SHOWN = 40;

/** A piece of a file, cut to fit a message of one line. */
export function shown(text: string): string {
  const start = text.slice(0, LONGEST_SHOWN).replace(/\s/g, " ");
  return text.length > LONGEST_SHOWN ? `${start}…` : start;
}

export function quoted(text: string): string {
  return JSON.stringify(shown(text));
}
