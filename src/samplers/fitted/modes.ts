import type { ContinuousTarget } from "../../targets/continuous.js";
import type { Mixture } from "./mixture.js";

const POINTS_ON_LINE = 8;
/** A dip of less than this many nats between two components does not make two modes of them. */
const VALLEY_DEPTH = 0.5;
const NEIGHBOURS = 3;

/** Tells components of one mode from those of another, by the target's density on the line between them. */
export class Valleys {
  constructor(
    private readonly target: ContinuousTarget,
    private readonly beta: number,
    private readonly mixture: Mixture,
  ) {}

  private liesBetween(from: Float64Array, to: Float64Array): boolean {
    const { target } = this;
    const point = target.emptyPoint();
    const heights = Array.from({ length: POINTS_ON_LINE + 1 }, (_, step) => {
      point.set(from.map((value, axis) => value + ((to[axis] - value) * step) / POINTS_ON_LINE));
      target.evaluate(point, true);
      return target.logTarget(point, this.beta);
    });
    return Math.min(...heights) < Math.min(heights[0], heights[POINTS_ON_LINE]) - VALLEY_DEPTH;
  }

  /** Those of a component's nearest neighbours that no valley parts from it. */
  joinedTo(index: number): number[] {
    const { mixture } = this;
    const { components } = mixture;
    mixture.measure(components[index].mean);
    return [...components.keys()]
      .filter((other) => other !== index)
      .sort((first, second) => mixture.distances[first] - mixture.distances[second])
      .slice(0, NEIGHBOURS)
      .filter((other) => !this.liesBetween(components[index].mean, components[other].mean));
  }

  /** For each component, the number of its mode. Modes are numbered in the order of their first components. */
  modeOfEach(): number[] {
    let labels = [...this.mixture.components.keys()];
    for (const index of labels.keys()) {
      for (const other of this.joinedTo(index)) {
        const [own, theirs] = [labels[index], labels[other]];
        labels = labels.map((label) => (label === own ? theirs : label));
      }
    }
    const distinct = [...new Set(labels)];
    return labels.map((label) => distinct.indexOf(label));
  }
}
