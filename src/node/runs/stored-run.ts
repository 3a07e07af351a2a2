import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/input-error.js";
import type { DrawBlock } from "../../run/draw-block.js";
import type { SampleResult } from "../../run/result.js";
import { readData } from "../files/data-file.js";
import { readFully, withFile } from "../files/disk.js";
import { readManifest, type Stamp } from "../files/manifest.js";
import { textChunks } from "../text-chunks.js";
import { requireDrawsWhole } from "./draw-writer.js";
import { type ComparisonManifest, FILES, type RunManifest } from "./layout.js";

const BLOCK_VALUES = 2 ** 18;

function gather(rows: Float64Array, place: number, stride: number): Float64Array {
  const column = new Float64Array(rows.length / stride);
  for (let draw = 0; draw < column.length; draw++) column[draw] = rows[place + draw * stride];
  return column;
}

/** A run folder, as of its last checkpoint. Reading takes no lock, and runs none of a target's code. */
export class StoredRun {
  readonly manifest: RunManifest & Stamp;

  constructor(readonly folder: string) {
    this.manifest = readManifest(folder, "run");
  }

  /** What `sample` returned, exactly. Undefined if the run is going or was killed. */
  result(): SampleResult | undefined {
    const path = join(this.folder, FILES.exactResult);
    return existsSync(path) || this.manifest.status === "finished"
      ? (readData(path) as SampleResult)
      : undefined;
  }

  /** The draws in order, about 2 MB at a time: of every chain, or of those from `firstChain` to before `endChain`. */
  *blocks(firstChain = 0, endChain = this.manifest.stored.chains): Generator<DrawBlock> {
    requireDrawsWhole(this.folder, this.manifest);
    const { observables, stored } = this.manifest;
    const path = join(this.folder, FILES.draws);
    const width = 1 + observables.length;
    const stride = width * stored.chains;
    const most = Math.min(Math.ceil(BLOCK_VALUES / stride), stored.draws);
    const buffer = new Float64Array(most * stride);
    for (let first = 0; first < stored.draws; first += most) {
      const length = Math.min(most, stored.draws - first);
      const rows = buffer.subarray(0, length * stride);
      const bytes = new Uint8Array(rows.buffer, 0, rows.byteLength);
      if (!withFile(path, "r", (file) => readFully(file, bytes, 8 * first * stride)))
        throw new InputError(`${path} is cut short`);
      const chains = Array.from({ length: endChain - firstChain }, (_, index) => {
        const column = (offset: number): Float64Array =>
          gather(rows, (firstChain + index) * width + offset, stride);
        return {
          logWeights: column(0),
          values: Object.fromEntries(observables.map((name, place) => [name, column(1 + place)])),
        };
      });
      yield { first, length, chains };
    }
  }

  /** The configurations in the order of the draws, if the run stored them. */
  *configurations(): Generator<{ chain: number; index: number; configuration: unknown }> {
    const { options, stored } = this.manifest;
    if (!options.configurations) throw new InputError(`${this.folder} was stored without configurations`);
    requireDrawsWhole(this.folder, this.manifest);
    let count = 0;
    let rest = "";
    for (const chunk of textChunks(join(this.folder, FILES.configurations))) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      for (const line of lines) {
        if (count === stored.draws * stored.chains) return;
        yield {
          chain: count % stored.chains,
          index: Math.floor(count / stored.chains),
          configuration: JSON.parse(line),
        };
        count++;
      }
    }
  }
}

export function openRun(folder: string): StoredRun {
  return new StoredRun(folder);
}

/** The runs of a comparison, by sampler. */
export function openComparison(folder: string): Record<string, StoredRun> {
  const { samplers } = readManifest<ComparisonManifest>(folder, "comparison");
  return Object.fromEntries(samplers.map((name) => [name, openRun(join(folder, name))]));
}
