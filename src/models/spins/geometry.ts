import { InputError } from "../../core/input-error.js";
import type { Recipe } from "../../core/model.js";
import { Random, seededWords } from "../../core/random.js";
import { requireInteger, requireNumber, withCommas } from "../../core/validate.js";
import { MOST_EDGES, MOST_VERTICES } from "../../formats/edge-list.js";
import type { PairVisitor } from "./bonds.js";
import { describeGraph, type GraphInput, LARGEST_WEIGHT, requireGraph } from "./graph-input.js";
import { type Boundary, Lattice } from "./lattice.js";

/** Give `lattice`, or `graph`, or `n` with `p`. With `n` alone, every site is coupled to every other. */
export interface GeometryOptions {
  /** The number of sites. */
  n?: number;
  /** The probability of each edge of an Erdős–Rényi graph, whose couplings are 1 / (n p). */
  p?: number;
  /** Picks the Erdős–Rényi graph. Default: 0. */
  disorderSeed?: number;
  /** One to three sides. */
  lattice?: readonly number[];
  /** Default: "periodic". */
  boundary?: Boundary;
  /** Its weights are the couplings. */
  graph?: GraphInput;
  /** Multiplies every coupling. Default: 1. */
  coupling?: number;
  /** Added to every site's field. It favours spin +1, or colour 0. Default: 0. */
  field?: number;
}

export const GEOMETRY_KEYS = ["n", "p", "disorderSeed", "lattice", "boundary", "graph", "coupling", "field"];

const DEPENDENCIES = [
  ["p", "n"],
  ["disorderSeed", "p"],
  ["boundary", "lattice"],
] as const;
/** Apart from the streams of any run with the same seed. */
const DISORDER_STREAM = 2 ** 40;

/** Which sites interact, and how strongly. */
export interface Geometry {
  readonly sites: number;
  readonly description: string;
  readonly coupling: number;
  readonly field: number;
  readonly lattice?: Lattice;
  readonly graph?: GraphInput;
  /** Visits each coupling, then each field as a coupling to the ghost. */
  forEachTerm(visit: PairVisitor): void;
}

type Shape = Pick<Geometry, "sites" | "description" | "lattice" | "graph"> & {
  forEachEdge(coupling: number, visit: PairVisitor): void;
};

function latticeShape({ lattice: sides, boundary }: GeometryOptions): Shape {
  const lattice = new Lattice(sides, boundary);
  const { sites, description } = lattice;
  return { sites, description, lattice, forEachEdge: lattice.forEachEdge.bind(lattice) };
}

function graphShape(options: GeometryOptions): Shape {
  const graph = requireGraph(options.graph);
  const { vertices, from, to, weights } = graph;
  return {
    sites: vertices,
    description: describeGraph(graph),
    graph,
    forEachEdge(coupling, visit) {
      for (let edge = 0; edge < from.length; edge++)
        visit(from[edge], to[edge], coupling * (weights?.[edge] ?? 1));
    },
  };
}

/** The edges are drawn again from the seed at each visit, by skipping over the pairs that have none. */
function erdosRenyiShape({ n, p, disorderSeed = 0 }: GeometryOptions): Shape {
  const sites = requireInteger("n", n, 1, MOST_VERTICES);
  const probability = requireNumber("p", p, 1e-12, 1);
  requireInteger("disorderSeed", disorderSeed, 0, Number.MAX_SAFE_INTEGER);
  const edges = Math.round((probability * sites * (sites - 1)) / 2);
  if (edges > MOST_EDGES) {
    throw new InputError(
      `a graph has at most ${withCommas(MOST_EDGES)} edges; n and p give ${withCommas(edges)}`,
    );
  }
  return {
    sites,
    description: `the Erdős–Rényi graph G(${sites}, ${probability}) of disorder seed ${disorderSeed}`,
    forEachEdge(coupling, visit) {
      const random = new Random(seededWords(disorderSeed, DISORDER_STREAM));
      let lower = random.geometric(probability);
      for (let upper = 1; upper < sites; lower -= upper++) {
        for (; lower < upper; lower += 1 + random.geometric(probability)) {
          visit(lower, upper, coupling / (sites * probability));
        }
      }
    },
  };
}

/** Checks that the options name one geometry, and says whether it is the complete graph. */
export function isMeanField(options: GeometryOptions): boolean {
  const given = (["n", "lattice", "graph"] as const).filter((key) => options[key] !== undefined);
  if (given.length === 0) throw new InputError("n is required, or else a lattice or a graph");
  if (given.length > 1) throw new InputError(`give only one of ${given.join(" and ")}`);
  for (const [key, needed] of DEPENDENCIES) {
    if (options[key] !== undefined && options[needed] === undefined) {
      throw new InputError(`${key} applies only together with ${needed}`);
    }
  }
  return given[0] === "n" && options.p === undefined;
}

export function geometryOf(options: GeometryOptions): Geometry {
  const coupling = requireNumber("coupling", options.coupling ?? 1, -LARGEST_WEIGHT, LARGEST_WEIGHT);
  const field = requireNumber("field", options.field ?? 0, -LARGEST_WEIGHT, LARGEST_WEIGHT);
  const shapeOf = options.n !== undefined ? erdosRenyiShape : options.lattice ? latticeShape : graphShape;
  const { forEachEdge, description, ...shape } = shapeOf(options);
  const fields = shape.graph?.fields;
  const notes = [coupling !== 1 && `coupling ${coupling}`, field !== 0 && `field ${field}`];
  return {
    ...shape,
    description: [description, ...notes.filter(Boolean)].join(", "),
    coupling,
    field,
    forEachTerm(visit) {
      forEachEdge(coupling, visit);
      if (field === 0 && !fields) return;
      for (let site = 0; site < shape.sites; site++) visit(site, shape.sites, field + (fields?.[site] ?? 0));
    },
  };
}

/** The recipe, with the size of a graph in place of its edges. */
export function printable({ graph, ...recipe }: Recipe & GeometryOptions): Recipe {
  return graph ? { ...recipe, graph: { vertices: graph.vertices, edges: graph.from.length } } : recipe;
}
