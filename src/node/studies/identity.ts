import { extname, resolve } from "node:path";
import { describeInput, type Input, sha256, withLocalImports } from "../files/inputs.js";
import type { Parameters, Point, StudyManifest } from "./stored-study.js";

const ID_DIGITS = 16;
const SEED_DIGITS = 12;

export const FILE_KEYS = ["graph", "file"];

/** No kind of model has a dot in its name. */
export function isTargetFile(model: unknown): boolean {
  return extname(String(model)) !== "";
}

/** Names a study's points by what they compute, so not by the order of keys or by where files lie. */
export class PointNamer {
  private readonly inputsByName = new Map<string, Input[]>();

  constructor(
    private readonly folder: string,
    private readonly study: Pick<StudyManifest, "command" | "base" | "draws">,
  ) {}

  /** The files that the points named so far depend on. */
  get inputs(): Input[] {
    return [...this.inputsByName.values()].flat();
  }

  private hashesOf(name: string, isTarget: boolean): string[] {
    const path = resolve(this.study.base, name);
    const inputs =
      this.inputsByName.get(name) ??
      (isTarget ? withLocalImports(path) : [path]).map((file) => describeInput(file, this.folder));
    this.inputsByName.set(name, inputs);
    return inputs.map((input) => input.sha256);
  }

  idOf(parameters: Parameters): string {
    const entries = Object.keys(parameters)
      .sort()
      .map((key) => {
        const value = parameters[key];
        const isTarget = key === "model" && isTargetFile(value);
        return [key, isTarget || FILE_KEYS.includes(key) ? this.hashesOf(value as string, isTarget) : value];
      });
    const hash = sha256(JSON.stringify([this.study.command, entries])).slice(0, ID_DIGITS);
    // Asking for draws later runs the point again, with the same seed.
    return this.study.draws ? `${hash}-draws` : hash;
  }
}

/** Points that share a `seed` still have unrelated streams, so their errors are independent. */
export function seedOf({ id }: Point): number {
  return Number.parseInt(id.slice(0, SEED_DIGITS), 16);
}
