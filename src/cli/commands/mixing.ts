import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import { withHeartbeat } from "../heartbeat.js";
import { addMatrixOptions, MATRIX_KEYS, runMatrix } from "../mixing/matrix.js";
import { addModelOptions, runModel } from "../mixing/model.js";
import type { Flags } from "../model-arguments.js";
import { type PageFlags, preparePages, withPageOptions, writePages } from "../pages.js";
import { examples } from "../text.js";

const MATRIX_FILE = /\.(csv|tsv|txt|mtx)$/i;

/** A model and a matrix each have their own flags, and one given to the other would be ignored in silence. */
function requireOwnFlags(command: Command, flags: Flags, forMatrix: boolean): void {
  const stray = command.options.find((option) => {
    const key = option.attributeName();
    return key !== "json" && flags[key] !== undefined && MATRIX_KEYS.includes(key) !== forMatrix;
  });
  if (stray)
    throw new InputError(
      `${stray.long} does not go with ${forMatrix ? (flags.chain ? "--chain" : "--matrix") : "a model"}`,
    );
}

export function define(program: Command): void {
  const command = program.command("mixing").description("compute exactly how slowly a Markov chain mixes");
  addModelOptions(command);
  addMatrixOptions(command);
  withPageOptions(command);
  command
    .addHelpText(
      "after",
      examples(
        "mixing potts --q 3 --n 300 --beta 2.8 --measure gap,escape",
        "mixing potts --q 3 --n 1e3,3e3,1e4,3e4 --beta 2.8 --sampler ebbers-lowe --measure bound --report gap.html",
        "mixing potts --q 4 --n 20,40,80,400 --beta 3.3 --sampler metropolis,ebbers-lowe --figures gaps --table gaps.csv",
        "mixing --matrix chain.csv",
        "mixing --chain shuffle.js --to '[3 2 1]'",
      ),
    )
    .action(async (kind: string | undefined, { report, figures, ...flags }: Flags & PageFlags) => {
      const file = (flags.matrix ?? flags.chain) as string;
      if (kind === undefined && file === undefined) {
        throw new InputError(
          "name a model, such as potts, or your own chain with --matrix FILE or --chain FILE",
        );
      }
      if (kind !== undefined && MATRIX_FILE.test(kind))
        throw new InputError(`${kind} is not a model; for a transition matrix, give --matrix ${kind}`);
      requireOwnFlags(command, flags, kind === undefined);
      preparePages({ report, figures });
      const found = await withHeartbeat(() =>
        kind === undefined ? runMatrix(file, flags) : runModel(kind, flags),
      );
      await writePages({ report, figures }, found);
    });
}
