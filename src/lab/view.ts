import type { Control } from "./controls.js";

export type Settings = Record<string, string>;

export interface View {
  /** In the address. */
  readonly name: string;
  readonly title: string;
  readonly introduction: string;
  readonly controls: Control[];
  /** The control that holds code. Such a view puts its results beside it, and never runs a link's code unasked. */
  readonly editor?: string;
  /** Fills `output` as results come, and settles when the work has ended. */
  run(settings: Settings, output: HTMLElement, signal: AbortSignal): Promise<unknown>;
}
