import { InputError } from "../core/input-error.js";
import { isNumber } from "./cell-number.js";
import { SEPARATOR_NAMES } from "./delimited.js";
import type { EdgeColumns } from "./edge-columns.js";
import type { EdgeList } from "./edge-list.js";
import { LabelledEdgeList, PLAIN } from "./labelled-edge-list.js";
import type { RowReader } from "./row-reader.js";

const PLAIN_PAIR = new RegExp(`^${PLAIN}[\\t;,| ]${PLAIN}(?:[\\t;,| ]|$)`);
/** Among the attributes that NetworkX writes in braces after an edge. */
const WEIGHT_ATTRIBUTE = /'weight': (?:np\.\w+\()?([^,)}]+)/;
const REMARK_ADVICE = "if the line is a title or a footer, start it with #";

function requireCells(reader: RowReader, { isNamed, from, to, weight, width }: EdgeColumns): string[] {
  const brace = weight !== undefined && reader.text.trimEnd().endsWith("}") ? reader.text.search(/\s\{/) : -1;
  if (brace >= 0)
    reader.text = `${reader.text.slice(0, brace)} ${WEIGHT_ATTRIBUTE.exec(reader.text)?.[1] ?? 1}`;
  const cells = reader.cells();
  if (cells.length > width) {
    const advice =
      isNamed || cells.length <= 3 ? REMARK_ADVICE : "name the columns source, target and weight in a header";
    reader.fail(`expected ${width} cells, but found ${cells.length}; ${advice}`);
  }
  if (!cells[from] || !cells[to])
    reader.fail(
      `an edge needs two vertices, with ${SEPARATOR_NAMES[reader.separator]} between them; ${REMARK_ADVICE}`,
    );
  if (weight !== undefined && !cells[weight]) reader.fail("this edge has no weight, though others have");
  return cells;
}

/**
 * A title such as "Run number 7", or a footer such as "(4 rows)", has the shape of an edge.
 * `flag` is how the user says that it is one.
 */
export function requireNoRemark(edges: EdgeList, labels: string[], flag: string): void {
  for (const edge of edges.length > 2 ? [0, edges.length - 1] : []) {
    const { ends = [], line } = edges.ifIsolated(edge) ?? {};
    const words = ends.map((vertex) => labels[vertex]).filter((label) => !isNumber(label));
    const holdsEveryWord =
      words.length > 0 && labels.every((label) => isNumber(label) || words.includes(label));
    if (holdsEveryWord || words.some((word) => word.endsWith(":")))
      throw new InputError(`line ${line} is unlike the other rows; ${REMARK_ADVICE}, or else give ${flag}`);
  }
}

/** Reads a table of edges whose vertices have any names. */
export function labelledEdges(
  reader: RowReader,
  columns: EdgeColumns,
): { edges: EdgeList; labels: string[] } {
  const { body, from, to, weight, width } = columns;
  const list = new LabelledEdgeList();
  const numbers = new Float64Array(width);
  const startsWithEnds = from === 0 && to === 1;
  reader.seek(body[0].line);
  do {
    const { text, line } = reader;
    if (startsWithEnds && PLAIN_PAIR.test(text) && reader.scans(numbers)) {
      const value = weight === undefined ? 1 : numbers[weight];
      list.addNumbered(numbers[0], numbers[1], value, line);
    } else {
      const cells = requireCells(reader, columns);
      const value = weight === undefined ? 1 : reader.number(cells[weight]);
      list.addNamed(cells[from], cells[to], value, line);
    }
  } while (reader.next());
  return list.finish();
}
