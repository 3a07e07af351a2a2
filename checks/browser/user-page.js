import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, createLogger, preview } from "vite";

export const DENSITY_SCRIPT = `import { sample, target } from "equienergy";
const model = target({ dimension: 1, logDensity: ([x]) => -0.5 * (x - 3) ** 2, initial: [0] });
window.running = sample(model, { sweeps: 4000, seed: 1 });`;

const PLAIN_PAGE =
  '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>';

export function userPage(script) {
  return userSite({ "main.js": script, "index.html": PLAIN_PAGE });
}

/** Builds a project that depends on the package, with none of Vite's settings changed, and serves it. */
export async function userSite(files) {
  const root = mkdtempSync(join(tmpdir(), "equienergy-page-"));
  mkdirSync(join(root, "node_modules"));
  symlinkSync(resolve("."), join(root, "node_modules/equienergy"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);

  const warnings = [];
  const customLogger = { ...createLogger("error"), warn: (message) => warnings.push(message) };
  await build({ root, customLogger, logLevel: "warn" });
  const assets = join(root, "dist/assets");
  const sizes = readdirSync(assets).map((file) => gzipSync(readFileSync(join(assets, file))).length);
  const server = await preview({ root, preview: { host: "127.0.0.1", port: 0 } });
  return {
    address: server.resolvedUrls.local[0],
    root,
    warnings,
    /** Of every file of the build, whether the page loads it or not. */
    gzippedBytes: sizes.reduce((sum, size) => sum + size),
    close: () => server.close().then(() => rmSync(root, { recursive: true })),
  };
}
