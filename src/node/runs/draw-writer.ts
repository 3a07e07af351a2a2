import { fsyncSync, ftruncateSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/input-error.js";
import { jsonText } from "../../formats/json.js";
import type { DrawBlock } from "../../run/draw-block.js";
import { withFile } from "../files/disk.js";
import { type Extent, FILES, type RunManifest } from "./layout.js";

/** Small enough to stay in the cache while columns are turned into rows. */
const ROW_BUFFER_VALUES = 2 ** 15;

/** The length that each file of draws must have. */
function expectedSizes(folder: string, { observables, options, stored }: RunManifest): [string, number][] {
  const draws: [string, number] = [
    join(folder, FILES.draws),
    8 * stored.draws * stored.chains * (1 + observables.length),
  ];
  return options.configurations
    ? [draws, [join(folder, FILES.configurations), stored.configurationBytes]]
    : [draws];
}

export function requireDrawsWhole(folder: string, manifest: RunManifest): void {
  for (const [path, bytes] of expectedSizes(folder, manifest)) {
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) < bytes)
      throw new InputError(`${path} is missing or cut short`);
  }
}

function scatter(
  column: Float64Array,
  first: number,
  count: number,
  rows: Float64Array,
  place: number,
  stride: number,
): void {
  for (let draw = 0; draw < count; draw++) rows[place + draw * stride] = column[first + draw];
}

/** Whether the first byte is zero and each equals the next, which Node compares far faster than a loop. */
function isAllZero({ buffer, byteOffset, byteLength }: Float64Array): boolean {
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  return bytes[0] === 0 && bytes.subarray(1).equals(bytes.subarray(0, -1));
}

function configurationLine(configuration: ArrayLike<number>): string {
  return `${configuration instanceof Int16Array ? `[${configuration.join()}]` : jsonText(configuration)}\n`;
}

/** Appends draws a row at a time, so that the files do not depend on how the run was cut into blocks. */
export class DrawWriter {
  extent: Extent;
  private rows = new Float64Array(ROW_BUFFER_VALUES);

  /** Drops whatever lies beyond the manifest's extent. */
  constructor(
    private readonly folder: string,
    private readonly manifest: RunManifest,
  ) {
    this.extent = manifest.stored;
    for (const [path, bytes] of expectedSizes(folder, manifest))
      withFile(path, "a", (file) => ftruncateSync(file, bytes));
  }

  append(block: DrawBlock): void {
    const { chains, first, length } = block;
    withFile(join(this.folder, FILES.draws), "a", (file) => this.writeRows(file, block));
    const added = this.manifest.options.configurations ? this.writeConfigurations(block) : 0;
    this.extent = {
      chains: chains.length,
      draws: first + length,
      weighted: this.extent.weighted || chains.some(({ logWeights }) => !isAllZero(logWeights)),
      configurationBytes: this.extent.configurationBytes + added,
    };
  }

  private writeRows(file: number, { chains, length }: DrawBlock): void {
    const { observables } = this.manifest;
    const columns = chains.flatMap(({ logWeights, values }) => [
      logWeights,
      ...observables.map((name) => values[name]),
    ]);
    if (this.rows.length < columns.length) this.rows = new Float64Array(columns.length);
    const most = Math.floor(this.rows.length / columns.length);
    for (let first = 0; first < length; first += most) {
      const count = Math.min(most, length - first);
      for (let place = 0; place < columns.length; place++)
        scatter(columns[place], first, count, this.rows, place, columns.length);
      writeFileSync(file, this.rows.subarray(0, count * columns.length));
    }
  }

  private writeConfigurations({ chains, length }: DrawBlock): number {
    const lines = Array.from({ length }, (_, draw) =>
      chains.map(({ configurations = [] }) => configurationLine(configurations[draw])).join(""),
    );
    const bytes = Buffer.from(lines.join(""));
    withFile(join(this.folder, FILES.configurations), "a", (file) => writeFileSync(file, bytes));
    return bytes.length;
  }

  /** Draws must be on disk before a checkpoint counts them. */
  flush(): void {
    for (const [path] of expectedSizes(this.folder, this.manifest)) withFile(path, "a", fsyncSync);
  }
}
