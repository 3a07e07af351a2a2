import { InputError } from "../core/input-error.js";

const MAX_LINE_LENGTH = 64_000_000;
const CHUNK_LENGTH = 1 << 16;
/** Any control character but white space. Refusing them here keeps them out of every label and message. */
const CONTROL = /[^\t-\r -~\xa0-\uffff]/;
const SPREADSHEET_ERROR = /^#(N\/A|NAME\?|(DIV\/0|NULL|NUM|REF|VALUE)!)/;
const ONLY_SEPARATORS = /^[\s,;|"]*$/;
/** Excel's `sep=;`, a rule under a header, or a Markdown fence. */
const DECORATION = /^(?:"?sep=.[\s,;"]*|[\s|+:]*[-=]{3}[-=\s|+:]*|```\w*)$/i;

function requirePlain(lines: string[], linesBefore: number): void {
  const index = lines.findIndex((line) => CONTROL.test(line));
  if (index < 0) return;
  const code = (CONTROL.exec(lines[index]) as string[])[0].charCodeAt(0).toString(16).toUpperCase();
  throw new InputError(
    `line ${linesBefore + index + 1} holds the control character U+${code.padStart(4, "0")}; save the file as plain UTF-8 text`,
  );
}

/** The lines of a text that arrives in pieces, a batch for each piece. A byte order mark is dropped. */
export function* linesOf(chunks: Iterable<string>): Generator<string[]> {
  let unfinished = "";
  let count = 0;
  let previous = "";
  for (const chunk of chunks) {
    // A CRLF may be cut between two pieces.
    const isSkipped = previous === "" ? chunk[0] === "\uFEFF" : previous.endsWith("\r") && chunk[0] === "\n";
    const text = isSkipped ? chunk.slice(1) : chunk;
    previous = chunk || previous;
    const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    if (CONTROL.test(text)) requirePlain(lines, count);
    lines[0] = unfinished + lines[0];
    if (lines[0].length > MAX_LINE_LENGTH)
      throw new InputError(`line ${count + 1} is longer than 64 million characters`);
    unfinished = lines.pop() as string;
    count += lines.length;
    yield lines;
  }
  yield [unfinished];
}

/** So that the lines of a long text need not all be held at once. */
export function* chunksOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    yield text.slice(start, start + CHUNK_LENGTH);
  }
}

/** Looks past an opening quote, which a spreadsheet adds to a comment that holds its separator. */
export function isComment(line: string, prefixes: readonly string[]): boolean {
  const text = line.trimStart();
  const start = text[0] === '"' ? 1 : 0;
  return (
    prefixes.some((prefix) => text.startsWith(prefix, start)) && !SPREADSHEET_ERROR.test(text.slice(start))
  );
}

/** Whether a line is neither blank, nor decoration, nor a comment. */
export function holdsRow(line: string, commentPrefixes: readonly string[]): boolean {
  if (line[0] >= "0" && line[0] <= "9") return true;
  return !ONLY_SEPARATORS.test(line) && !DECORATION.test(line) && !isComment(line, commentPrefixes);
}
