import { InputError } from "../core/input-error.js";
import type { Row } from "./delimited.js";
import { EdgeList, type Graph, MOST_EDGES, MOST_VERTICES } from "./edge-list.js";
import { MatrixMarket } from "./matrix-market.js";
import { RowReader, requirePromised } from "./row-reader.js";
import { quoted } from "./shown.js";

/** What a header says of the rows below it. */
export interface Counts {
  line: number;
  vertices: number;
  edges: number;
}

export function countsFrom(reader: RowReader, { line }: Row, vertices: string, edges: string): Counts {
  reader.seek(line);
  return {
    line,
    vertices: reader.whole("the number of vertices", reader.number(vertices), 1, MOST_VERTICES),
    edges: reader.whole("the number of edges", reader.number(edges), 0, MOST_EDGES),
  };
}

interface Numbering {
  firstVertex: number;
  isWeighted: boolean;
  /** Each row starts with the letter e. */
  isTagged?: boolean;
}

/** Reads the remaining rows as pairs of numbered vertices. */
export function numberedEdges(
  reader: RowReader,
  { vertices, edges: promised }: Counts,
  numbering: Numbering,
): EdgeList {
  const { firstVertex, isWeighted, isTagged } = numbering;
  const edges = new EdgeList();
  const numbers = new Float64Array(isWeighted ? 3 : 2);
  const contents = isWeighted ? "two vertices and a weight" : "two vertices";
  const vertexAt = (column: number): number =>
    reader.whole("a vertex", numbers[column], firstVertex, firstVertex + vertices - 1) - firstVertex;
  while (reader.nextOf(edges.length, promised)) {
    if (isTagged && !/^e[\s,;|]/.test(reader.text)) {
      const tag = reader.cells()[0]?.toLowerCase() ?? "";
      // Vertex weights, drawings and solutions belong to other problems on the same graph.
      if (/^[ndvxsl]$/.test(tag)) continue;
      if (tag !== "e") reader.fail(`a DIMACS edge starts with e, not ${quoted(tag)}`);
    }
    reader.readNumbers(numbers, contents, isTagged);
    edges.add(vertexAt(0), vertexAt(1), isWeighted ? numbers[2] : 1, reader.line);
  }
  return edges;
}

export function withoutFields({ fields: _, ...graph }: Graph): Graph {
  return graph;
}

/** A header `n m`, then a row `u v w` or `u v` for each edge. */
export function readGset(reader: RowReader, header: Row): Graph {
  if (header.cells.length !== 2) {
    throw new InputError(`line ${header.line}: a Gset file starts with its numbers of vertices and edges`);
  }
  const counts = countsFrom(reader, header, header.cells[0], header.cells[1]);
  const isWeighted = reader.head.find(({ line }) => line > header.line)?.cells.length !== 2;
  const edges = numberedEdges(reader, counts, { firstVertex: 1, isWeighted });
  requirePromised(counts.line, "edges", counts.edges, edges.length);
  const graph = edges.toGraph(counts.vertices, undefined);
  return isWeighted ? graph : withoutFields(graph);
}

/** A line `p edge n m`, then a row `e u v` or `e u v w` for each edge, perhaps in both directions. */
export function readDimacs(text: string): Graph {
  const reader = new RowReader(text, ["c", "C", "#", "%"]);
  const tagged = (tag: string): Row | undefined =>
    reader.head.find(({ cells }) => cells[0].toLowerCase() === tag);
  const header = tagged("p");
  if (header?.cells.length !== 4) {
    throw new InputError(`line ${header?.line ?? 1}: a DIMACS file starts with "p edge", then two counts`);
  }
  const counts = countsFrom(reader, header, header.cells[2], header.cells[3]);
  const isWeighted = tagged("e")?.cells.length === 4;
  const edges = numberedEdges(reader, counts, { firstVertex: 1, isWeighted, isTagged: true });
  const graph = withoutFields(edges.toGraph(counts.vertices, undefined));
  // Published files count the rows, the edges, or each edge twice.
  const isKept = [graph.from.length, 2 * graph.from.length].includes(counts.edges);
  if (!isKept) requirePromised(counts.line, "edges", counts.edges, edges.length);
  return graph;
}

/** An adjacency matrix, of which one triangle is enough. The diagonal is dropped. */
export function readMatrixMarketGraph(text: string): Graph {
  const file = new MatrixMarket(text);
  const edges = new EdgeList();
  file.forEach((row, column, weight, line) => {
    edges.add(row, column, weight, line);
  });
  return withoutFields(edges.toGraph(file.size, undefined));
}
