import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(path, "utf8");

test("docs/api.md lists what the package exports, and nothing else", () => {
  const exported = ["", "node/", "exact/", "models/", "stats/"].flatMap((folder) =>
    [...read(`src/${folder}index.ts`).matchAll(/export (?:type )?\{([^}]*)\}/g)].flatMap(([, names]) =>
      names.match(/\b(?!type\b)\w+/g),
    ),
  );
  const listed = [...read("docs/api.md").matchAll(/^\|(.*)\|.*\|(.*)\|$/gm)].flatMap(([, names, types]) =>
    [...(names + types).matchAll(/`(\w+)[^`]*`/g)].map(([, name]) => name),
  );
  expect(listed.sort()).toEqual([...new Set(exported)].sort());
});

test("docs/commands.md is what scripts/command-reference.js prints", () => {
  const unpadded = (text) => text.replace(/-{3,}/g, "---").replace(/ +/g, " ");
  const printed = execFileSync(process.execPath, ["scripts/command-reference.js"], { encoding: "utf8" });
  expect(unpadded(read("docs/commands.md"))).toBe(unpadded(printed));
});
