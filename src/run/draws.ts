import type { Model } from "../core/model.js";
import type { DrawBlock } from "./draw-block.js";
import type { SampleOptions } from "./options.js";
import type { SampleResult } from "./result.js";
import { sample } from "./sample.js";

export interface Draw {
  chain: number;
  /** The draw's place in its chain after any thinning, from 0. */
  index: number;
  values: Record<string, number>;
  /** Weigh the draw by exp(logWeight). Zero, unless the sampler reweights. */
  logWeight: number;
  configuration?: ArrayLike<number>;
}

function* drawsOf({ first, length, chains }: DrawBlock): Generator<Draw> {
  const names = Object.keys(chains[0].values);
  for (let draw = 0; draw < length; draw++) {
    for (const [chain, { values, logWeights, configurations }] of chains.entries()) {
      yield {
        chain,
        index: first + draw,
        values: Object.fromEntries(names.map((name) => [name, values[name][draw]])),
        logWeight: logWeights[draw],
        configuration: configurations?.[draw],
      };
    }
  }
}

/** `sample` as a stream of draws. The run keeps pace with the reader, and stops when the reader does. */
export async function* draws(
  model: Model,
  options: Omit<SampleOptions, "onDraws">,
): AsyncGenerator<Draw, SampleResult> {
  const stop = new AbortController();
  const signal = AbortSignal.any(options.signal ? [stop.signal, options.signal] : [stop.signal]);
  const { readable, writable } = new TransformStream<DrawBlock, DrawBlock>();
  const writer = writable.getWriter();
  const reader = readable.getReader();
  // A write fails only when the reader has left, and then the signal ends the run.
  const onDraws = (block: DrawBlock): Promise<void> => writer.write(block).catch(() => {});
  const running = sample(model, { ...options, signal, onDraws });
  const ended = Promise.allSettled([running]).then(() => writer.close().catch(() => {}));
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield* drawsOf(next.value);
    return await running;
  } finally {
    stop.abort();
    await reader.cancel();
    await ended;
  }
}
