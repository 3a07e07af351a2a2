import { type ColumnSource, fileWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import type { Cell } from "../studies/stored-study.js";
import type { Sheet } from "./sheet.js";

/** A row group is gathered to about this many values: readers are slow on many small ones. */
const GROUP_VALUES = 2 ** 19;

function joined(parts: ArrayLike<Cell>[]): ArrayLike<Cell> {
  if (parts.length === 1) return parts[0];
  const whole = new (parts[0].constructor as Float64ArrayConstructor)(
    parts.reduce((sum, { length }) => sum + length, 0),
  );
  let place = 0;
  for (const part of parts) {
    whole.set(part as Float64Array, place);
    place += part.length;
  }
  return whole;
}

/** A sheet of several batches must have them in typed arrays. */
export function writeParquet(path: string, { columns, batches, notes }: Sheet): void {
  const parquet = new ParquetWriter({
    writer: fileWriter(path),
    schema: schemaFromColumnData({ columnData: columns.map((column) => ({ ...column, data: [] })) }),
    kvMetadata: Object.entries(notes).map(([key, value]) => ({ key, value })),
  });
  let group: ArrayLike<Cell>[][] = [];
  let rows = 0;
  function writeGroup(): void {
    const columnData = columns.map(({ name }, index) => ({
      name,
      data: joined(group.map((batch) => batch[index])),
    }));
    parquet.write({ columnData: columnData as ColumnSource[], rowGroupSize: rows });
    group = [];
    rows = 0;
  }
  for (const batch of batches) {
    group.push(batch);
    rows += batch[0].length;
    if (rows * columns.length >= GROUP_VALUES) writeGroup();
  }
  if (rows > 0) writeGroup();
  parquet.finish();
}
