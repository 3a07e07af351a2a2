import { type Model, type SampleOptions, target } from "../../index.js";
import type { Figure } from "../../plot/figure.js";
import { marginalFigure, pairFigure } from "../../report/draw-figures.js";
import type { Job } from "./job.js";
import { type Frame, liveSample, type Outcome } from "./live-sample.js";

/** Browsers tell where a syntax error lies only in the event for an uncaught one, so raise that and cancel it. */
function placeOf(error: unknown, address: string): string {
  let place = "";
  const read = (event: ErrorEvent): void => {
    event.preventDefault();
    if (event.filename === address) place = `Line ${event.lineno}: `;
  };
  addEventListener("error", read, { once: true });
  reportError(error);
  return place;
}

/** The code is a module, just as a target file is on the command line. */
async function targetIn(code: string): Promise<Model> {
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const module = await import(/* @vite-ignore */ address).catch((error) => {
    throw new Error(`${placeOf(error, address)}${error}`);
  });
  if (!("default" in module)) throw new Error("The code must export its target: export default { … }");
  return target(module.default);
}

type Picture = Figure | undefined;
type Input = SampleOptions & { code: string };

export const densityJob: Job<Input, Frame<Picture>, Outcome<Picture>> = async (
  { code, ...options },
  context,
) =>
  liveSample(await targetIn(code), options, context, (digest) => {
    if (!digest) return undefined;
    const [first, second] = digest.names.filter((name) => name !== "energy");
    return second ? pairFigure(digest, first, second) : marginalFigure(digest, first ?? "energy");
  });
