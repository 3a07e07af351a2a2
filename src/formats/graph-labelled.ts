import { withCommas } from "../core/validate.js";
import type { EdgeColumns } from "./edge-columns.js";
import { EdgeList, MOST_VERTICES } from "./edge-list.js";
import { LabelIndex } from "./label-index.js";
import type { RowReader } from "./row-reader.js";
import { scanNumbers } from "./scan-numbers.js";

/** A label that is the only way to write its number: 01 and 1 are different vertices. */
const PLAIN = "(?:0|[1-9]\\d{0,6})";
const PLAIN_LABEL = new RegExp(`^${PLAIN}$`);
const PLAIN_PAIR = new RegExp(`^${PLAIN}[\\t;, ]${PLAIN}(?:[\\t;, ]|$)`);
const PLAIN_LABELS = 1e7;
/** What NetworkX writes after an edge. */
const ATTRIBUTES = /\s\{(?:.*'weight': ([^,}]+))?.*\}\s*$/;

/** Numbers vertices in the order in which they first appear. */
class Vertices {
  readonly labels: string[] = [];
  private readonly byName = new LabelIndex(this.labels);
  /** One more than the vertex, so that the untouched pages of zeros cost no memory. */
  private readonly byNumber = new Int32Array(PLAIN_LABELS);

  constructor(private readonly reader: RowReader) {}

  private add(label: string): number {
    if (this.labels.length === MOST_VERTICES) {
      this.reader.fail(`a graph may have at most ${withCommas(MOST_VERTICES)} vertices`);
    }
    return this.labels.push(label) - 1;
  }

  numbered(label: number): number {
    this.byNumber[label] ||= this.add(String(label)) + 1;
    return this.byNumber[label] - 1;
  }

  named(label: string): number {
    if (PLAIN_LABEL.test(label)) return this.numbered(Number(label));
    // An accented letter may be saved as one character or as two.
    const name = /[^ -~]/.test(label) ? label.normalize() : label;
    let vertex = this.byName.find(name);
    if (vertex < 0) {
      vertex = this.add(name);
      this.byName.add(vertex);
    }
    return vertex;
  }
}

function requireCells(reader: RowReader, { isNamed, from, to, weight, width }: EdgeColumns): string[] {
  if (weight !== undefined && reader.text.includes("{")) {
    reader.text = reader.text.replace(ATTRIBUTES, (_, value = "1") => ` ${value}`);
  }
  const cells = reader.cells();
  if (cells.length > width) {
    const advice =
      isNamed || cells.length <= 3 ? "" : "; name the columns source, target and weight in a header";
    reader.fail(`expected ${width} cells, but found ${cells.length}${advice}`);
  }
  if (!cells[from] || !cells[to]) reader.fail("an edge needs two vertices");
  if (weight !== undefined && !cells[weight]) reader.fail("this edge has no weight, though others have");
  return cells;
}

/** Reads a table of edges whose vertices have any names. */
export function labelledEdges(
  reader: RowReader,
  columns: EdgeColumns,
): { edges: EdgeList; labels: string[] } {
  const { body, from, to, weight, width } = columns;
  const edges = new EdgeList();
  const vertices = new Vertices(reader);
  const numbers = new Float64Array(width);
  const startsWithEnds = from === 0 && to === 1;
  reader.seek(body[0].line);
  do {
    const { text, line, separator } = reader;
    if (startsWithEnds && PLAIN_PAIR.test(text) && scanNumbers(text, separator, numbers)) {
      const value = weight === undefined ? 1 : numbers[weight];
      if (!Number.isFinite(value)) reader.fail("the weight is not a finite number");
      edges.add(vertices.numbered(numbers[0]), vertices.numbered(numbers[1]), value, line);
    } else {
      const cells = requireCells(reader, columns);
      const value = weight === undefined ? 1 : reader.number(cells[weight]);
      edges.add(vertices.named(cells[from]), vertices.named(cells[to]), value, line);
    }
  } while (reader.next());
  return { edges, labels: vertices.labels };
}
