export interface JobContext<Frame> {
  signal: AbortSignal;
  /** Sends the page something to show meanwhile. */
  emit(frame: Frame): void;
}

/** Work for a web worker. All that goes in and out is plain data. */
export type Job<Input, Frame, Result> = (input: Input, context: JobContext<Frame>) => Promise<Result>;

export type Reply<Frame, Result> = { frame: Frame } | { result: Result } | { failure: string };
