// The time and peak memory of exact analysis at its largest sizes, for three colours. Each runs once, in a
// process of its own.
import { execFileSync } from "node:child_process";

const LIBRARY = new URL("../../dist/index.js", import.meta.url).href;
const onPotts = (n, options) =>
  `mixing(potts({ q: 3, n: ${n} }), ${JSON.stringify({ beta: 2.8, ...options })})`;

const TASKS = {
  "Metropolis gap, N = 1,000": onPotts(1000, {}),
  "Metropolis gap, N = 3,000": onPotts(3000, {}),
  "multicanonical gap, N = 3,000": onPotts(3000, { sampler: "multicanonical" }),
  "ebbers-lowe gap, N = 300": onPotts(300, { sampler: "ebbers-lowe" }),
  "ebbers-lowe bound, N = 100,000": onPotts(1e5, { sampler: "ebbers-lowe", measure: "bound" }),
  "theorem, with its page": "await theoremPage(theorem())",
};

export default function* measure() {
  for (const [name, call] of Object.entries(TASKS)) {
    const script = `import { mixing, potts, theorem, theoremPage } from "${LIBRARY}";
      ${call};
      console.log(JSON.stringify([process.uptime(), process.resourceUsage().maxRSS]));`;
    const [seconds, kibibytes] = JSON.parse(
      execFileSync(process.execPath, ["--input-type=module", "-e", script]),
    );
    yield { name, value: seconds, unit: "s" };
    yield { name, value: (kibibytes * 1024) / 1e6, unit: "MB" };
  }
}
