import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { mixing, mixingBySampler, mixingBySize, mixingReport, potts } from "../../dist/index.js";
import { writeMixingTable } from "../../dist/node/index.js";
import { equienergy } from "../support/cli.js";

const scratch = mkdtempSync(join(tmpdir(), "equienergy-sizes-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const models = (...sizes) => sizes.map((n) => potts({ q: 4, n }));
const beta = 3.3;

test("a size past the exact limit brings in the bound, and one past that loses no other", () => {
  const { rows, fits } = mixingBySize(models(8, 12, 200, 1e6), { beta });
  expect(rows.map(({ kinds }) => [kinds.log10Gap, kinds.log10GapUpperBound])).toEqual([
    ["exact", "upper bound"],
    ["exact", "upper bound"],
    [undefined, "upper bound"],
    [undefined, undefined],
  ]);
  expect(Object.keys(rows[3].notes)).toEqual(["log10Gap", "log10GapUpperBound"]);
  expect(Object.keys(fits)).not.toContain("log10Gap");
});

test("a measure that was named is not replaced, and a table with no figure is refused", () => {
  const { rows } = mixingBySize(models(8, 200), { beta, measure: "gap" });
  expect(rows[1].kinds).toEqual({});
  expect(() => mixingBySize(models(5e5, 1e6), { beta })).toThrow(/past the limit/);
});

test("each sampler takes its own options, and a bound shares its pen", () => {
  const samplers = ["metropolis", "simulated-tempering"];
  const found = mixingBySampler(models(8, 12), { samplers, beta, rungs: 3, measure: ["gap", "bound"] });
  const [model] = models(12);
  expect(found.samplers.metropolis.rows[1].log10Gap).toBe(mixing(model, { beta }).log10Gap);
  expect(found.samplers[samplers[1]].rows[1].log10Gap).toBe(
    mixing(model, { sampler: samplers[1], beta, rungs: 3 }).log10Gap,
  );
  const [{ series }] = mixingReport(found).sections[0].figures;
  expect(series.map(({ style, pen }) => `${style} ${pen}`).join()).toBe(
    "dots 0,bounds 0,dots 1,bounds 1,bounds ink",
  );
});

test.each([
  [{ samplers: ["glauber", "glauber"] }, /glauber is listed twice/],
  [{ samplers: [] }, /at least one sampler/],
  [{ sampler: "glauber" }, /option samplers/],
  [{ samplers: ["glauber", "umbrella"] }, /umbrella has no fixed/],
  [{ samplers: ["glauber", "metropolis"], rungs: 3 }, /rungs is an option of/],
  [{ samplers: ["glauber"], levels: 3, sitesPerLevel: 3 }, /not both/],
])("%o is refused", (options, cause) => {
  expect(() => mixingBySampler(models(8), { beta, ...options })).toThrow(cause);
});

test("a band that traps a flat histogram is pointed out, and wider bands free it", () => {
  const [narrow, wide] = [1, 4].map((sitesPerLevel) =>
    mixing(potts({ q: 4, n: 400 }), { sampler: "multicanonical", measure: "bound", sitesPerLevel }),
  );
  expect(narrow.notes.log10GapUpperBound).toMatch(/one band/);
  expect(wide.notes).toEqual({});
  expect(wide.log10GapUpperBound).toBeGreaterThan(narrow.log10GapUpperBound + 1);
});

test("the command and the library save the same table, and replace nothing else", async () => {
  const [first, second] = ["first.csv", "second.csv"].map((name) => join(scratch, name));
  equienergy(`mixing potts --q 4 --n 8,12 --beta ${beta} --sampler metropolis,glauber --table ${first}`);
  const found = mixingBySampler(models(8, 12), { samplers: ["metropolis", "glauber"], beta });
  expect(readFileSync(first, "utf8")).toContain(`\nglauber,12,${found.samplers.glauber.rows[1].log10Gap},`);
  await writeMixingTable(found, second);
  await writeMixingTable(found, second);
  expect(readFileSync(second, "utf8")).toBe(readFileSync(first, "utf8"));
  writeFileSync(second, "mine");
  await expect(writeMixingTable(found, second)).rejects.toThrow(/exists and is not a table/);
});
