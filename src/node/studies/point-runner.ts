import { resolve } from "node:path";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { exact } from "../../exact/exact.js";
import type { Checkpoint, Keeper } from "../../run/checkpoint.js";
import type { SampleOptions } from "../../run/options.js";
import type { SampleResult } from "../../run/result.js";
import { runRequest, sampleRequest } from "../../run/sample.js";
import { kindIfAny } from "../files/manifest.js";
import { MODEL_PARAMETERS, namedModel } from "../model-parameters.js";
import { beginRun } from "../runs/begin.js";
import { CheckpointFile } from "../runs/checkpoint-file.js";
import { resume } from "../runs/resume.js";
import { exactFindings, type Findings, mixingFindings, sampleFindings } from "./figures.js";
import { FILE_KEYS, isTargetFile, PointNamer, seedOf } from "./identity.js";
import { parsedAs } from "./keys.js";
import { checkpointPath, type Outcome, type Point, pointFolder, type StudyManifest } from "./stored-study.js";

/** What a thread needs to know of a study to run any of its points. */
export interface PointSetup extends Pick<StudyManifest, "command" | "base" | "draws" | "checkpointEvery"> {
  folder: string;
  /** For each point. */
  threads: number;
}

function describesModel(key: string): boolean {
  return key === "model" || key in MODEL_PARAMETERS;
}

/** Runs points one after another on the thread that it lives on. */
export class PointRunner {
  private last?: { description: string; model: Model };

  constructor(
    private readonly setup: PointSetup,
    private readonly signal: AbortSignal,
  ) {}

  /** Undefined if the point was interrupted. */
  async run(point: Point): Promise<Outcome | undefined> {
    try {
      const findings = await this.findingsOf(point);
      return findings && { id: point.id, ...findings };
    } catch (error) {
      return { id: point.id, failure: error instanceof InputError ? error.message : String(error) };
    }
  }

  private async findingsOf(point: Point): Promise<Findings | undefined> {
    const model = await this.modelOf(point);
    const options: object = Object.fromEntries(
      Object.entries(point.parameters).filter(([key]) => !describesModel(key)),
    );
    const { command, threads } = this.setup;
    if (command === "exact") return exactFindings(exact(model, options as { beta: number }));
    if (command === "mixing")
      return mixingFindings((await import("../../exact/index.js")).mixing(model, { ...options }));
    const result = await this.sample(point, model, {
      ...options,
      seed: seedOf(point),
      threads,
      signal: this.signal,
    });
    return result.cancelled ? undefined : sampleFindings(result, model.sites);
  }

  /** Neighbouring points mostly share a model, and a graph is slow to read. */
  private async modelOf({ id, parameters }: Point): Promise<Model> {
    const entries = Object.entries(parameters).filter(([key]) => describesModel(key));
    const description = JSON.stringify(entries);
    if (this.last?.description === description) return this.last.model;

    const { folder, base } = this.setup;
    if (new PointNamer(folder, this.setup).idOf(parameters) !== id) {
      throw new InputError(
        "a file of this point has changed since the study was planned; scan its TOML file again",
      );
    }
    const flags = entries
      .filter(([key]) => key !== "model")
      .map(([key, value]) => {
        const text = FILE_KEYS.includes(key) ? resolve(base, value as string) : value;
        return [key, parsedAs(key, text, MODEL_PARAMETERS[key][2] ?? String)];
      });
    const kind = parameters.model as string;
    const model = await namedModel(
      isTargetFile(kind) ? resolve(base, kind) : kind,
      Object.fromEntries(flags),
    );
    this.last = { description, model };
    return model;
  }

  private sample(point: Point, model: Model, options: SampleOptions): Promise<SampleResult> {
    const { folder, draws, checkpointEvery, threads } = this.setup;
    const request = sampleRequest(model, options);
    if (!draws) return runRequest(model, { ...request, keeper: this.keeperOf(point) });
    const own = pointFolder(folder, point);
    if (kindIfAny(own)) return resume(own, { model, threads, checkpointEvery, signal: this.signal });
    return beginRun(own, model, request, { checkpointEvery });
  }

  /** A point that ends before its first checkpoint is due writes nothing. */
  private keeperOf(point: Point): Keeper {
    const file = new CheckpointFile<Checkpoint>(
      checkpointPath(this.setup.folder, point),
      this.setup.checkpointEvery,
    );
    const { contents, damage } = file.load();
    if (damage) process.emitWarning(`${damage}; going back to an earlier state`);
    return {
      saved: contents,
      pass: (checkpoint) => file.isDue && file.save(checkpoint),
      end: (checkpoint) => this.signal.aborted && file.save(checkpoint),
    };
  }
}
