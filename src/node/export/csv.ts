import Papa from "papaparse";
import type { Cell } from "../studies/stored-study.js";
import type { Sheet } from "./sheet.js";

/** Papa's own pattern misses text with a line break. */
const FORMULA = /^[=+\-@\t\r]/;
const PIECE_CHARACTERS = 2 ** 16;

function field(cell: Cell): string {
  if (typeof cell === "string") return Papa.unparse([[cell]], { escapeFormulae: FORMULA });
  // pandas and Arrow both read this spelling.
  if (cell === Infinity || cell === -Infinity) return cell > 0 ? "Inf" : "-Inf";
  return cell === null ? "" : String(cell);
}

/** Numbers keep every digit. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function* csvPieces({ columns, batches }: Sheet): Generator<string> {
  let piece = `${columns.map(({ name }) => field(name)).join()}\n`;
  for (const batch of batches) {
    for (let row = 0; row < batch[0].length; row++) {
      piece += field(batch[0][row]);
      for (let column = 1; column < batch.length; column++) piece += `,${field(batch[column][row])}`;
      piece += "\n";
      if (piece.length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = "";
    }
  }
  yield piece;
}
