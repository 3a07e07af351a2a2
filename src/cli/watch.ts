import { significant } from "../core/digits.js";
import type { Progress } from "../run/options.js";

const BAR_STEPS = 1000;
/** Without a terminal, progress is a line this often. */
const LOG_INTERVAL_MS = 10_000;

export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

async function terminalBar(): Promise<{ show(fraction: number, label: string): void; stop(): void }> {
  const { SingleBar, Presets } = await import("cli-progress");
  const format = "{bar} {percentage}%  {label}";
  const bar = new SingleBar(
    { format, barsize: 20, clearOnComplete: true, linewrap: null },
    Presets.shades_classic,
  );
  bar.start(BAR_STEPS, 0, { label: "" });
  return { show: (fraction, label) => bar.update(fraction * BAR_STEPS, { label }), stop: () => bar.stop() };
}

/** Runs a task with its progress on standard error. Ctrl-C ends it early, and keeps what it has. */
export async function watched<Result>(task: (watch: Watch) => Promise<Result>): Promise<Result> {
  const bar = process.stderr.isTTY ? await terminalBar() : undefined;
  let lastLogged = performance.now();
  const onProgress = ({ sampler, stage, fraction, updates }: Progress): void => {
    const label = `${sampler}: ${stage}, ${significant(updates, 2)} updates`;
    bar?.show(fraction, label);
    if (bar || performance.now() - lastLogged < LOG_INTERVAL_MS) return;
    console.error(`${Math.round(100 * fraction)}%  ${label}`);
    lastLogged = performance.now();
  };

  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  process.once("SIGINT", cancel);
  try {
    return await task({ signal: controller.signal, onProgress });
  } finally {
    process.off("SIGINT", cancel);
    bar?.stop();
  }
}
