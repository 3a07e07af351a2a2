import { InputError } from "../core/input-error.js";
import { withCommas } from "../core/validate.js";
import { EdgeList, MOST_VERTICES } from "./edge-list.js";
import { LabelIndex } from "./label-index.js";

/** A label that is the only way to write its number: 01 and 1 are different vertices. */
export const PLAIN = "(?:0|[1-9]\\d{0,6})";
const PLAIN_LABEL = new RegExp(`^${PLAIN}$`);
const PLAIN_LABELS = 1e7;
const BATCH_EDGES = 128;

/** Gathers edges, and numbers their vertices in the order in which they first appear. */
export class LabelledEdgeList {
  private readonly edges = new EdgeList();
  private readonly labels: string[] = [];
  private readonly byName = new LabelIndex(this.labels);
  /** One more than the vertex, so that the untouched pages of zeros cost no memory. */
  private readonly byNumber = new Int32Array(PLAIN_LABELS);
  /** Edges whose ends wait to be looked up together. */
  private ends: string[] = [];
  private readonly weights = new Float64Array(BATCH_EDGES);
  private readonly lines = new Int32Array(BATCH_EDGES);

  /** For labels that match `PLAIN`. */
  addNumbered(from: number, to: number, weight: number, line: number): void {
    if (this.ends.length > 0) this.flush();
    this.edges.add(this.numbered(from), this.numbered(to), weight, line);
  }

  addNamed(from: string, to: string, weight: number, line: number): void {
    const edge = this.ends.length / 2;
    this.ends.push(from, to);
    this.weights[edge] = weight;
    this.lines[edge] = line;
    if (edge + 1 === BATCH_EDGES) this.flush();
  }

  finish(): { edges: EdgeList; labels: string[] } {
    this.flush();
    return { edges: this.edges, labels: this.labels };
  }

  private flush(): void {
    const { ends, weights, lines } = this;
    const known = this.byName.findMost(ends);
    const vertexAt = (end: number): number => (known[end] < 0 ? this.named(ends[end]) : known[end]);
    for (let edge = 0; 2 * edge < ends.length; edge++)
      this.edges.add(vertexAt(2 * edge), vertexAt(2 * edge + 1), weights[edge], lines[edge]);
    this.ends = [];
  }

  private add(label: string): number {
    if (this.labels.length === MOST_VERTICES)
      throw new InputError(`a graph may have at most ${withCommas(MOST_VERTICES)} vertices`);
    return this.labels.push(label) - 1;
  }

  private numbered(label: number): number {
    this.byNumber[label] ||= this.add(String(label)) + 1;
    return this.byNumber[label] - 1;
  }

  private named(label: string): number {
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
