import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/input-error.js";
import type { ExactLaw, Model } from "../../core/model.js";
import { jsonText } from "../../formats/json.js";
import type { Checkpoint, Keeper } from "../../run/checkpoint.js";
import type { DrawBlock } from "../../run/draw-block.js";
import type { Request } from "../../run/options.js";
import type { SampleResult } from "../../run/result.js";
import { runRequest } from "../../run/sample.js";
import { TargetError } from "../../run/target-error.js";
import { encodeData } from "../files/data-file.js";
import { writeWhole } from "../files/disk.js";
import { describeInput, withLocalImports } from "../files/inputs.js";
import { writeManifest } from "../files/manifest.js";
import { CheckpointFile, requireInterval } from "./checkpoint-file.js";
import { DrawWriter, requireDrawsWhole } from "./draw-writer.js";
import { type Extent, FILES, NO_DRAWS, type RunManifest, type Setup, STORED_OPTIONS } from "./layout.js";

export interface StoreOptions {
  /** Seconds between checkpoints. Default: 30, or longer where a checkpoint is slow to write. */
  checkpointEvery?: number;
  /** Files on which the model depends, beside a target's own. If one changes, the run refuses to resume. */
  inputs?: string[];
}

/** Describes a run that has yet to start. */
export function newManifest(
  folder: string,
  model: Model,
  request: Request,
  { checkpointEvery, inputs = [] }: StoreOptions,
): RunManifest {
  requireInterval(checkpointEvery);
  if (!Array.isArray(inputs)) throw new InputError("inputs must be a list of paths");
  const sources = model.recipe?.kind === "file" ? withLocalImports(model.recipe.path as string) : [];
  return {
    status: "unfinished",
    description: model.description,
    model: model.parameters ?? model.recipe ?? model.description,
    options: {
      sampler: request.sampler?.name ?? "auto",
      ...Object.fromEntries(STORED_OPTIONS.map((key) => [key, request[key]])),
    },
    samplerOptions: request.samplerOptions,
    checkpointEvery,
    inputs: [...sources, ...inputs].map((path) => describeInput(path, folder)),
    observables: model.observables,
    stored: NO_DRAWS,
  };
}

export function writeSetup(folder: string, { recipe }: Model, { samplerOptions }: Request): void {
  writeWhole(join(folder, FILES.setup), encodeData({ recipe, samplerOptions } satisfies Setup));
}

/** Writes one run into a folder whose lock is held: first draws, then the checkpoint, then the manifest. */
export class RunFolder implements Keeper {
  saved?: Checkpoint;
  private readonly checkpoints: CheckpointFile<Checkpoint & { stored: Extent }>;
  private writer?: DrawWriter;
  private hasSaved = false;

  constructor(
    private readonly folder: string,
    private manifest: RunManifest,
  ) {
    this.checkpoints = new CheckpointFile(join(folder, FILES.checkpoint), manifest.checkpointEvery);
  }

  /** Goes back to the last good checkpoint, without writing anything. Returns what was wrong with a later one. */
  restore(): string | undefined {
    const { contents, damage } = this.checkpoints.load();
    if (!contents && this.manifest.status === "finished") {
      throw new InputError(`${damage ?? `${this.folder} has no checkpoint`}, so the run cannot be extended`);
    }
    this.saved = contents;
    this.manifest = { ...this.manifest, stored: contents?.stored ?? NO_DRAWS };
    requireDrawsWhole(this.folder, this.manifest);
    return damage;
  }

  async run(model: Model, request: Request, law?: () => ExactLaw | undefined): Promise<SampleResult> {
    const { sweeps, time } = request;
    this.update({
      status: "unfinished",
      error: undefined,
      options: { ...this.manifest.options, sweeps, time },
    });
    for (const name of [FILES.result, FILES.exactResult]) rmSync(join(this.folder, name), { force: true });
    const writer = new DrawWriter(this.folder, this.manifest);
    this.writer = writer;
    const onDraws = (block: DrawBlock): unknown => {
      writer.append(block);
      return request.onDraws?.(block);
    };
    try {
      const result = await runRequest(model, { ...request, keeper: this, onDraws }, law);
      this.conclude(result, { status: result.cancelled ? "unfinished" : "finished" });
      return result;
    } catch (error) {
      if (error instanceof TargetError) {
        writer.flush();
        this.conclude(error.partial, { status: "failed", error: error.message });
      }
      throw error;
    }
  }

  pass(checkpoint: Checkpoint): void {
    if (!this.checkpoints.isDue) return;
    this.end(checkpoint);
    this.update({});
  }

  end(checkpoint: Checkpoint): void {
    const writer = this.writer as DrawWriter;
    writer.flush();
    this.checkpoints.save({ ...checkpoint, stored: writer.extent });
    this.hasSaved = true;
  }

  /** Clears away a new run that was refused before it made anything, so that its folder can be used again. */
  discardIfBarren(): void {
    if (this.hasSaved || this.writer?.extent.draws) return;
    const own = ["run.json", ...Object.values(FILES)];
    for (const name of readdirSync(this.folder)) if (own.includes(name)) rmSync(join(this.folder, name));
  }

  private conclude(result: SampleResult, outcome: Partial<RunManifest>): void {
    writeWhole(join(this.folder, FILES.exactResult), encodeData(result));
    writeWhole(join(this.folder, FILES.result), [jsonText(result), "\n"]);
    this.update(outcome);
  }

  private update(changes: Partial<RunManifest>): void {
    this.manifest = { ...this.manifest, ...changes, stored: this.writer?.extent ?? this.manifest.stored };
    writeManifest(this.folder, "run", this.manifest);
  }
}
