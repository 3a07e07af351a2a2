import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { readDraws } from "../../dist/formats/draws.js";
import { equienergy, expectRefusal } from "../support/cli.js";
import { autoregressive } from "../support/series.js";

const read = (texts, options) =>
  readDraws(
    [texts].flat().map((text, index) => ({ name: `file${index + 1}`, chunks: text.match(/.{1,7}/gs) ?? [] })),
    options,
  );
const valuesOf = ({ chains }) => chains.map((chain) => Object.values(chain).map((draws) => [...draws]));
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

describe("plain tables", () => {
  test.each([
    ["a chain column", "chain,draw,x\n1,1,0.5\n1,2,-1\n2,1,3\n2,2,2.5"],
    ["interleaved, labelled chains", "X;Iteration;CHAIN\n0,5;1;a\n3;1;b\n-1;2;a\n2,5;2;b"],
    ["R's row names", '".chain" "x"\n"1" 1 0.5\n"2" 1 -1\n"3" 2 3\n"4" 2 2.5'],
    ["pandas' index", ",walker,x\n0,0,0.5\n1,0,-1\n2,1,3\n3,1,2.5"],
    ["a title and empty rows", "\uFEFFRun 7, final;\r\n;\r\nchain;x\r\n1;0,5\r\n1;-1\r\n;\r\n2;3\r\n2;2,5"],
    ["a commented header", "# chain x\n1 0.5\n1 -1\n2 3\n2 2.5"],
    ["remarks and an empty column", "chain,x,remark,spare\n1,0.5,checked,\n1,-1,,\n2,3,,\n2,2.5,,"],
    ["a separator ending each line", ["x,\n0.5,\n-1,", "x;\n3;\n2,5;"]],
    ["a footer", "chain,x\n1,0.5\n1,-1\n2,3\n2,2.5\n\nSource: notebook"],
    ["a margin", ",,chain,x\n,,1,0.5\n,,1,-1\n,,2,3\n,,2,2.5"],
    ["one column, double-spaced or padded", ["x\n\n0.5\n\n-1\n", "x\n\n3\n2.5\n\n\n"]],
    ["one column whose zeros show a decimal comma", ["x\n0,50\n-1,00", "x\n3,00\n2,50"]],
    ["equal weights", "chain,weight,x\n1,1,0.5\n1,1,-1\n2,1,3\n2,1,2.5"],
    ["a file for each chain, with no header", ["0.5\n-1\n", "3\n2.5\n"]],
  ])("%s", (_, texts) => {
    expect(valuesOf(read(texts))).toEqual([[[0.5, -1]], [[3, 2.5]]]);
  });

  test("an unnamed counter is not a variable, and numbered names are not draws", () => {
    expect(valuesOf(read(lines(6, (row) => `${10 * row} ${row % 2}`)))).toEqual([[[0, 1, 0, 1, 0, 1]]]);
    expect(valuesOf(read("0,1\n0.5,2\n0.1,3"))).toEqual([
      [
        [0.5, 0.1],
        [2, 3],
      ],
    ]);
  });

  test("options choose the columns and drop warm-up", () => {
    const text = "run,note,a.1,a.2,step\n1,hot,9,9,9\n1,ok,1,2,3";
    const options = { chain: "run", warmup: 1 };
    expect(valuesOf(read(text, { ...options, variables: ["a", "step"] }))).toEqual([[[1], [2], [3]]]);
    expect(valuesOf(read(text, { ...options, ignore: ["note", "a.1"] }))).toEqual([[[2]]]);
    expect(() => read(text, { chain: "rum" })).toThrow("did you mean run?");
  });

  test("weights are never taken for equal draws", () => {
    const text = "x,Weight\n5,1\n4,2";
    expect(() => read(text)).toThrow("--weights Weight");
    expect([...read(text, { weights: "Weight" }).logWeights[0]]).toEqual([0, Math.LN2]);
    expect(valuesOf(read(text, { weights: "none" }))).toEqual([
      [
        [5, 4],
        [1, 2],
      ],
    ]);
    expect([...read("x,.log_weight\n5,1\n4,2").logWeights[0]]).toEqual([1, 2]);
  });

  test.each([
    ["", /no rows of numbers/],
    ["x,y\n1,2\n3\n4,5", /line 3 has no value for y/],
    ["x,y\n1,2\n3,4,5\n4,5", /line 3 has 3 cells/],
    ["x,y\n1,oops\n3,4\n5,6", /line 2: "oops" is not a number/],
    ["x\nNA\n3\n5", /line 2: "NA"/],
    ["x,y\n1,2\nx,y\n3,4", /line 3 repeats the header/],
    ["x,y\n1,2\n#DIV/0!,3\n4,5", /line 3: "#DIV/],
    ["x,y\nm,kg\n1,2", /line 1 or 2 could be the header/],
    ["x\n1\n2\n\n3", /line 4 is blank/],
    ['x\n1\n""\n2\n3', /line 3 is blank/],
    ["x\n-\n3\n5", /line 2: "-"/],
    ["x\nabout 0.5\n3\n5", /line 1 or 2 could be the header/],
    ["draw,x\n1,5\n2,6\nMean,5.5", /line 4: remove the row "Mean"/],
    ["x,y\n1,2\nrestarted here\n3,4", /line 3 holds no numbers/],
    ["x\ty\n1,250\t3\n980\t4", /line 2: 1,250 is ambiguous/],
    ["x,y\n1,2\n3,4\n1.5e-", /line 4: "1.5e-" is not/],
    ["x,x\n1,2", /two columns are named "x"/],
    ["x\n0,5\n1,25", /one number or two/],
    ["x,y\n0,5,1,5\n1,25,2,5", /decimal commas/],
    ["draw,x\n1,5\n2,6\n1,7", /line 4: draw does not increase/],
    ["chain,walker,x\n1,1,5", /choose with --chain/],
    [["x\n1\n2", "x\n1"], /file1 has 2 draws and file2 has 1/],
    [["x\n1", "y\n1"], /only one of file1 and file2 has the variable x/],
  ])("%j is refused", (texts, cause) => {
    expect(() => read(texts)).toThrow(cause);
  });
});

describe("CmdStan", () => {
  const stanFile = (settings, warmupRows) => `# method = sample (Default)
${settings.map((setting) => `#     ${setting}`).join("\n")}
lp__,accept_stat__,divergent__,energy__,weight,step
${lines(warmupRows, () => "-99,0.1,1,99,99,99")}
# Adaptation terminated
# 0.5, 1
${lines(100, (draw) => `-${draw % 7}.5,0.9,${Number(draw === 3)},4,${draw % 3},${draw === 5 ? "inf" : 1}`)}
#  Elapsed Time: 0.1 seconds (Warm-up)
`;

  test.each([
    [["num_warmup = 100", "save_warmup = 1"], 100],
    [["num_warmup = 100", "save_warmup = true", "thin = 3"], 34],
    [["num_warmup = 100", "save_warmup = false (Default)"], 0],
    [["num_warmup = 100", "save_warmup = 1", "algorithm = fixed_param"], 0],
  ])("%j keeps the 100 draws after warm-up", (settings, warmupRows) => {
    const { chains, divergences } = read(stanFile(settings, warmupRows));
    expect(Object.keys(chains[0])).toEqual(["lp__", "weight", "step"]);
    expect([chains[0].lp__.length, chains[0].lp__[0], chains[0].step[5], divergences]).toEqual([
      100,
      -0.5,
      Infinity,
      1,
    ]);
  });

  test("variational output is refused", () => {
    expect(() => read(stanFile([], 0).replace("sample", "variational"))).toThrow(
      "not produce a Markov chain",
    );
  });
});

describe("the diagnose command", () => {
  const folder = mkdtempSync(join(tmpdir(), "equienergy-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const filesOf = (header, row) =>
    autoregressive().map((draws, chain) => {
      const path = join(folder, `chain${chain}.csv`);
      writeFileSync(path, `${header}\n${lines(draws.length, (draw) => row(draws[draw], draw))}`);
      return path;
    });

  test("prints JSON, with any name as text", () => {
    const run = equienergy([
      "diagnose",
      "--json",
      ...filesOf("__proto__,constructor", (value) => [value, -value]),
    ]);
    const { verdict, estimates } = run.json();
    expect([run.status, verdict.status, ...Object.keys(estimates)]).toEqual([
      0,
      "mixed",
      "__proto__",
      "constructor",
    ]);
    expect(Object.keys(estimates.constructor)).toEqual(["mean", "sd", "mcse", "ess", "essTail", "rhat"]);
  });

  test("leads with any other verdict, and exits 3", () => {
    const run = equienergy(["diagnose", ...filesOf("x,divergent__", (value, draw) => [value, draw === 9])]);
    expect(run.status).toBe(3);
    expect(run.stdout).toMatch(/^undecided: 4 of the transitions diverged/);
  });

  test.each(["diagnose", "mixing --matrix"])("%s refuses a file that is not UTF-8", (command) => {
    const path = join(folder, "latin.csv");
    writeFileSync(path, "é,è\n0.5,0.5\n0.5,0.5\n", "latin1");
    expectRefusal([...command.split(" "), path], /latin.csv.*not UTF-8/);
  });

  test("names a file that it cannot read", () => {
    expectRefusal(["diagnose", join(folder, "absent.csv")], /absent.csv: cannot read it .*no such file/);
  });
});
