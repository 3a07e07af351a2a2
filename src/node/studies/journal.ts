import { randomBytes } from "node:crypto";
import { fsyncSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withFile } from "../files/disk.js";
import { OUTCOMES, type Outcome } from "./stored-study.js";

/** A power cut loses at most this much work, and quick points do not each wait for the disk. */
const SYNC_INTERVAL_MS = 1000;

/** One writer's outcomes. No two writers share a file, since appending is not atomic on a network file system. */
export class Journal {
  private readonly path: string;
  private syncedAt = performance.now();

  constructor(folder: string) {
    this.path = join(folder, OUTCOMES, `${Date.now()}-${randomBytes(4).toString("hex")}.jsonl`);
  }

  add(outcome: Outcome): void {
    withFile(this.path, "a", (file) => {
      writeFileSync(file, `${JSON.stringify(outcome)}\n`);
      if (performance.now() - this.syncedAt < SYNC_INTERVAL_MS) return;
      fsyncSync(file);
      this.syncedAt = performance.now();
    });
  }
}
