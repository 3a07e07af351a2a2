import { existsSync, renameSync, rmSync } from "node:fs";
import { InputError } from "../../core/input-error.js";
import { requireNumber } from "../../core/validate.js";
import { STATE_VERSION } from "../../run/checkpoint.js";
import { DamagedFile, encodeData, readData } from "../files/data-file.js";
import { writeWhole } from "../files/disk.js";

const USUAL_SECONDS = 30;
const LONGEST_SECONDS = 1e8;
/** By default, a run works at least this many times as long as its last checkpoint took. */
const WORK_PER_SAVE = 50;

export function requireInterval(seconds: unknown): void {
  if (seconds !== undefined)
    requireNumber("the time between checkpoints, in seconds,", seconds, 0, LONGEST_SECONDS);
}

/** A checkpoint on disk, with the one before it to fall back on. */
export class CheckpointFile<Contents> {
  private readonly previous: string;
  private isDamaged = false;
  private dueAt = 0;

  constructor(
    private readonly path: string,
    private readonly seconds?: number,
  ) {
    this.previous = `${path}.previous`;
    this.wait(0);
  }

  private wait(lastSaveMs: number): void {
    const usual = Math.max(1000 * USUAL_SECONDS, WORK_PER_SAVE * lastSaveMs);
    this.dueAt = performance.now() + (this.seconds === undefined ? usual : 1000 * this.seconds);
  }

  get isDue(): boolean {
    return performance.now() >= this.dueAt;
  }

  /** The latest checkpoint that is whole, and what was wrong with any later one. */
  load(): { contents?: Contents; damage?: string } {
    let damage: string | undefined;
    for (const path of [this.path, this.previous].filter(existsSync)) {
      try {
        const { stateVersion, contents } = readData(path) as { stateVersion: number; contents: Contents };
        if (stateVersion === STATE_VERSION) return { contents, damage };
        throw new InputError(`${path} can be resumed only by the release of equienergy that wrote it`);
      } catch (error) {
        if (!(error instanceof DamagedFile)) throw error;
        damage ??= error.message;
        this.isDamaged = true;
      }
    }
    return { damage };
  }

  save(contents: Contents): void {
    const startedAt = performance.now();
    writeWhole(this.path, encodeData({ stateVersion: STATE_VERSION, contents }), () => {
      if (!this.isDamaged && existsSync(this.path)) renameSync(this.path, this.previous);
    });
    this.isDamaged = false;
    this.wait(performance.now() - startedAt);
  }

  remove(): void {
    for (const path of [this.previous, this.path]) rmSync(path, { force: true });
  }
}
