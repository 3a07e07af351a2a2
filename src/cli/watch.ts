import type { Progress } from "../run/options.js";
import { LOG_INTERVAL_MS } from "./heartbeat.js";
import { amount } from "./text.js";

/** Schedulers warn with SIGUSR2, since Node keeps SIGUSR1 for its debugger. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGUSR2"] as const;
/** Under npx, one Ctrl-C arrives twice. */
const ECHO_MS = 1000;
const KILLED_BY_SIGINT = 130;
const BAR_STEPS = 1000;

export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

type Show = (fraction: number, label: string) => void;

async function terminalBar(): Promise<{ show: Show; stop(): void }> {
  const { SingleBar, Presets } = await import("cli-progress");
  const format = "{bar} {percentage}%  {label}";
  const bar = new SingleBar(
    { format, barsize: 20, clearOnComplete: true, linewrap: null },
    Presets.shades_classic,
  );
  bar.start(BAR_STEPS, 0, { label: "" });
  return { show: (fraction, label) => bar.update(fraction * BAR_STEPS, { label }), stop: () => bar.stop() };
}

/**
 * Runs a task with its progress on standard error. Ctrl-C or a signal from a scheduler aborts it, with the
 * signal's name as the reason. A later Ctrl-C ends the process at once.
 */
export async function withProgress<Result>(
  task: (signal: AbortSignal, show: Show) => Promise<Result>,
): Promise<Result> {
  const bar = process.stderr.isTTY ? await terminalBar() : undefined;
  let lastLogged = performance.now();
  const show: Show = (fraction, label) => {
    bar?.show(fraction, label);
    if (bar || performance.now() - lastLogged < LOG_INTERVAL_MS) return;
    console.error(`${Math.round(100 * fraction)}%  ${label}`);
    lastLogged = performance.now();
  };

  const controller = new AbortController();
  let firstSignalAt: number | undefined;
  const cancel = (name: string): void => {
    firstSignalAt ??= performance.now();
    if (name === "SIGINT" && performance.now() - firstSignalAt > ECHO_MS) process.exit(KILLED_BY_SIGINT);
    controller.abort(name);
  };
  for (const name of STOP_SIGNALS) process.on(name, cancel);
  try {
    return await task(controller.signal, show);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, cancel);
    bar?.stop();
  }
}

/** Watches a run, which keeps what it has if it is ended early. */
export function watched<Result>(task: (watch: Watch) => Promise<Result>): Promise<Result> {
  return withProgress((signal, show) => {
    const onProgress = ({ sampler, stage, fraction, updates }: Progress): void =>
      show(fraction, `${sampler}: ${stage}, ${amount(updates)} updates`);
    return task({ signal, onProgress });
  });
}
