import { spawnSync } from "node:child_process";
import {
  cpSync,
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
import { afterAll, describe, expect, test } from "vitest";
import { equienergy } from "./support/cli.js";

// Examples run in a scratch project. A block marked `slow` is skipped, and one marked `file=NAME` is saved there.
const project = mkdtempSync(join(tmpdir(), "equienergy-docs-"));
mkdirSync(join(project, "node_modules"));
symlinkSync(resolve("."), join(project, "node_modules/equienergy"));
cpSync("examples", join(project, "examples"), { recursive: true });
afterAll(() => rmSync(project, { recursive: true }));

const pages = [
  "README.md",
  ...readdirSync("docs", { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

function anchorsOf(text) {
  return [...text.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

describe.each(pages)("%s", (page) => {
  const text = readFileSync(page, "utf8");

  test("has examples that run, and links that lead somewhere", () => {
    for (const [, language, marks, code] of text.matchAll(/^```(\w+)(.*)\n([\s\S]*?)^```/gm)) {
      const file = /file=(\S+)/.exec(marks)?.[1];
      if (file) writeFileSync(join(project, file), code);
      if (file || marks.includes("slow")) continue;
      if (language === "js") {
        writeFileSync(join(project, "example.mjs"), code);
        const { status, stderr } = spawnSync(process.execPath, ["example.mjs"], {
          cwd: project,
          encoding: "utf8",
        });
        expect(status, `${code}\n${stderr}`).toBe(0);
      }
      for (const [, command] of language === "sh" ? code.matchAll(/^(?:npx )?equienergy ([^#\n]*)/gm) : []) {
        const { status, stderr } = equienergy(command.trim(), { cwd: project });
        expect([0, 3], `${command}\n${stderr}`).toContain(status);
      }
    }
    for (const [link, target, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const linked = target ? readFileSync(resolve(page, "..", target), "utf8") : text;
      if (anchor) expect(anchorsOf(linked), link).toContain(anchor);
    }
  });
});
