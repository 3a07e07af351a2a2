import { spawnSync } from "node:child_process";

const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Runs a command in a fresh process, as a user would. Returns its JSON, its wall time and its peak memory. */
export function runCommand(line) {
  const start = performance.now();
  const words = ["--import", REPORT_MEMORY, "dist/cli/main.js", ...line.split(" "), "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  const seconds = (performance.now() - start) / 1000;
  return { result: JSON.parse(stdout), seconds, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}

/** A row of the table for one command. A run's verdict and least ESS are part of its name. */
export function commandRow(line) {
  const { result, seconds, megabytes } = runCommand(line);
  const ess = Math.min(...Object.values(result.estimates ?? {}).map(({ ess }) => ess || Infinity));
  const outcome = result.verdict
    ? `: ${result.verdict.status}, ESS ${Math.round(ess).toLocaleString("en")}`
    : "";
  return { name: `\`${line}\`${outcome}`, value: seconds, unit: "s", megabytes };
}
