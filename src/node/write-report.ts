import { existsSync, mkdirSync, readdirSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../core/input-error.js";
import type { Figure } from "../plot/figure.js";
import { GENERATOR_TAG } from "../plot/markup.js";
import type { Report } from "../plot/report.js";
import { inLightColours } from "../plot/theme.js";
import { onDisk, withFile, writeWhole } from "./files/disk.js";

/** Pixels of a PNG to each of the page's: about 300 to the inch across a printed column. */
const PNG_ZOOM = 3;
const LONGEST_NAME = 60;
const HEAD_BYTES = 512;

/** Makes a file's folder, and refuses to replace a file unless it has `mark` near its start. */
export function prepareFile(path: string, kind: string, mark: string): void {
  onDisk(`write ${path}`, () => {
    mkdirSync(dirname(path), { recursive: true });
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !(existing.isFile() && (existing.size === 0 || startOf(path).includes(mark))))
      throw new InputError(`${path} exists and is not ${kind}; choose another name`);
  });
}

/** Call it before long work. */
export function preparePage(path: string): void {
  prepareFile(path, "a report", GENERATOR_TAG);
}

function startOf(path: string): Buffer {
  const bytes = Buffer.alloc(HEAD_BYTES);
  withFile(path, "r", (file) => readSync(file, bytes));
  return bytes;
}

/** Writes one self-contained HTML page. */
export async function writePage(report: Report, path: string): Promise<void> {
  preparePage(path);
  const { reportPage } = await import("../plot/page.js");
  writeWhole(path, [reportPage(report)]);
}

/** The figure's number on the page, then its name. That may hold a user's label, so only letters and digits stay. */
function fileName({ name = "figure" }: Figure, index: number): string {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  return [`${index + 1}`.padStart(2, "0"), ...words].join("-").slice(0, LONGEST_NAME);
}

/** Figures go to a new or empty folder, so that none is replaced and none is left over from another report. */
export function requireFigureFolder(folder: string): void {
  if (existsSync(folder) && onDisk(`write in ${folder}`, () => readdirSync(folder)).length > 0)
    throw new InputError(`${folder} is not empty; choose a new folder for the figures`);
}

/** Saves each figure as SVG and as PNG, in the light colours. Returns the number of figures. */
export async function writeFigures({ sections }: Report, folder: string): Promise<number> {
  requireFigureFolder(folder);
  const [{ figureSvg }, { Resvg }] = await Promise.all([import("../plot/svg.js"), import("@resvg/resvg-js")]);
  const figures = sections.flatMap((section) => section.figures ?? []);
  onDisk(`make the folder ${folder}`, () => mkdirSync(folder, { recursive: true }));
  figures.forEach((figure, index) => {
    const svg = inLightColours(figureSvg(figure));
    const png = new Resvg(svg, { fitTo: { mode: "zoom", value: PNG_ZOOM } }).render().asPng();
    const path = join(folder, fileName(figure, index));
    onDisk(`write ${path}`, () => {
      writeFileSync(`${path}.svg`, svg);
      writeFileSync(`${path}.png`, png);
    });
  });
  return figures.length;
}
