// Lets `npm start` and `npm test` work on a fresh clone. Installing runs the build.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const command = existsSync("node_modules/typescript")
  ? "npm run --silent build"
  : "npm ci --include=dev --no-audit --no-fund --loglevel=error";
try {
  execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });
} catch {
  process.exit(1);
}
