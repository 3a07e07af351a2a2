const COLUMN_GAP = "  ";
const STARTS_AS_NUMBER = /^[-±<>≈]?\s?[\d.]|^–?$/;

/** Aligns rows in columns: numbers to the right, words to the left. The first row may be a header. */
export function table(rows: string[][]): string {
  const columns = rows[0].map((_, column) => rows.map((row) => row[column] ?? ""));
  const aligned = columns.map((cells) => {
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
    const isNumeric = cells.length > 1 && cells.slice(1).every((cell) => STARTS_AS_NUMBER.test(cell));
    return cells.map((cell) => (isNumeric ? cell.padStart(width) : cell.padEnd(width)));
  });
  return rows
    .map((_, row) =>
      aligned
        .map((cells) => cells[row])
        .join(COLUMN_GAP)
        .trimEnd(),
    )
    .join("\n");
}
