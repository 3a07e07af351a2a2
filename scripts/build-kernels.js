// Compiles each AssemblyScript kernel and embeds it in a module, so that bundlers need no loader.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

const sources = readdirSync("kernels", { recursive: true }).filter((file) => file.endsWith(".ts"));
const entries = sources.filter((file) => !file.startsWith("shared"));
const sharedSources = sources.filter((file) => file.startsWith("shared"));
const modified = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

async function compile(entry) {
  const { default: asc } = await import("assemblyscript/asc");
  let binary;
  const flags = ["-O3", "--runtime", "stub", "--enable", "simd", "--noAssert", "--use", "abort="];
  const { error, stderr } = await asc.main([`kernels/${entry}`, "--outFile", "kernel.wasm", ...flags], {
    // The linter cannot parse a decorator on a function, so kernels keep theirs at the end of the doc comment.
    readFile: (path) =>
      existsSync(path) ? readFileSync(path, "utf8").replaceAll("@inline */", "*/ @inline") : null,
    writeFile: (_name, contents) => {
      binary = contents;
    },
  });
  if (error) throw new Error(`kernels/${entry}\n${stderr}`);
  return Buffer.from(binary).toString("base64");
}

mkdirSync("src/generated", { recursive: true });
for (const entry of entries) {
  const output = `src/generated/${entry}`;
  const inputs = [entry, ...sharedSources].map((file) => modified(`kernels/${file}`));
  if (modified(output) > Math.max(...inputs)) continue;
  writeFileSync(output, `export const wasmBase64: string = "${await compile(entry)}";\n`);
}
