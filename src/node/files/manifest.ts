import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/input-error.js";
import { jsonText } from "../../formats/json.js";
import { readText } from "../read-text.js";
import { onDisk, PARTIAL, writeWhole } from "./disk.js";
import { isClaim } from "./lock.js";

/** Raise it when an older release could misread a folder. Every older version must still open. */
const FORMAT_VERSION = 1;
const KINDS = ["run", "comparison", "study"] as const;

export type FolderKind = (typeof KINDS)[number];

export interface Stamp {
  formatVersion: number;
  /** The release that last wrote the folder. */
  packageVersion: string;
}

function manifestPath(folder: string, kind: FolderKind): string {
  return join(folder, `${kind}.json`);
}

export function kindIfAny(folder: string): FolderKind | undefined {
  return KINDS.find((kind) => existsSync(manifestPath(folder, kind)));
}

/** What a folder holds: a run, a comparison with one run for each sampler, or a study. */
export function folderKind(folder: string): FolderKind {
  const kind = kindIfAny(folder);
  if (kind) return kind;
  throw new InputError(
    existsSync(folder) ? `${folder} holds no run and no study` : `cannot find the folder ${folder}`,
  );
}

export function readManifest<Manifest>(folder: string, kind: FolderKind): Manifest & Stamp {
  const found = folderKind(folder);
  if (found !== kind) throw new InputError(`${folder} holds a ${found}, not a ${kind}`);
  const path = manifestPath(folder, kind);
  let manifest: (Manifest & Stamp) | undefined;
  try {
    manifest = JSON.parse(readText(path));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (typeof manifest?.formatVersion !== "number") throw new InputError(`${path} is cut short or damaged`);
  if (manifest.formatVersion <= FORMAT_VERSION) return manifest;
  throw new InputError(
    `${folder} was written by equienergy ${manifest.packageVersion} in a newer format; upgrade to open it`,
  );
}

export function writeManifest(folder: string, kind: FolderKind, manifest: object): void {
  const { version } = JSON.parse(readText(fileURLToPath(new URL("../../../package.json", import.meta.url))));
  const stamp: Stamp = { formatVersion: FORMAT_VERSION, packageVersion: version };
  writeWhole(manifestPath(folder, kind), [`${jsonText({ ...stamp, ...manifest, ...stamp }, 2)}\n`]);
}

/** Makes a folder, or accepts one that is empty but for what a kill may have left before a manifest was whole. */
export function requireEmptyFolder(folder: string, leftovers: string[] = []): void {
  if (typeof folder !== "string" || folder === "") throw new InputError("out must name a folder");
  const kind = kindIfAny(folder);
  if (kind)
    throw new InputError(
      `${folder} already holds a ${kind}; ${kind === "study" ? "" : "resume it, or "}choose another folder`,
    );
  onDisk(`make the folder ${folder}`, () => mkdirSync(folder, { recursive: true }));
  const isLeftover = (name: string): boolean =>
    isClaim(name) || name.endsWith(PARTIAL) || leftovers.includes(name);
  if (!readdirSync(folder).every(isLeftover))
    throw new InputError(`${folder} is not empty; choose a new folder`);
}
