import { type Model, type Progress, type SampleOptions, type SampleResult, sample } from "../../index.js";
import { Digest } from "../../report/digest.js";
import type { JobContext } from "./job.js";

const FRAME_MILLISECONDS = 80;

export interface Frame<Picture> {
  progress: Progress;
  picture: Picture;
}

export interface Outcome<Picture> {
  result: SampleResult;
  picture: Picture;
}

/** `sample`, with a picture sent to the page several times a second. `draw` gets a digest once measuring begins. */
export async function liveSample<Picture>(
  model: Model,
  options: SampleOptions,
  { signal, emit }: JobContext<Frame<Picture>>,
  draw: (digest?: Digest) => Picture,
): Promise<Outcome<Picture>> {
  let digest: Digest | undefined;
  let nextFrame = 0;
  const result = await sample(model, {
    ...options,
    signal,
    onDraws(block) {
      digest ??= new Digest();
      digest.add(block);
    },
    onProgress(progress) {
      const start = performance.now();
      if (start < nextFrame) return;
      emit({ progress, picture: draw(digest) });
      // However costly a picture is, sampling keeps four fifths of the time.
      nextFrame = start + Math.max(FRAME_MILLISECONDS, 5 * (performance.now() - start));
    },
  });
  return { result, picture: draw(digest) };
}
