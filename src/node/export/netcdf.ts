import { resolve } from "node:path";
import h5wasm, { type Dataset, type Group } from "h5wasm/node";
import { InputError } from "../../core/input-error.js";
import type { StoredRun } from "../runs/stored-run.js";
import { countingFrom, exportedNames, LOG_WEIGHT, notesOf } from "./sheet.js";
import { resampled, type Stretch, stretchesOf } from "./stretches.js";

const CHUNK_DRAWS = 2 ** 14;
/** What netCDF forbids in a name: a slash, a control character, a trailing space, or punctuation first. */
const FORBIDDEN = /[/\p{Cc}]| $|^[^\w\P{ASCII}]/gu;

/** Chunks of equal length leave almost nothing over in the last one. */
function emptyDataset(group: Group, name: string, shape: number[], dtype: "<i" | "<d"): Dataset {
  const length = shape[shape.length - 1];
  const chunks = shape.map(() => 1).with(-1, Math.ceil(length / Math.ceil(length / CHUNK_DRAWS)));
  const dataset = group.create_dataset({
    name,
    data: [],
    dtype,
    shape: shape.map(() => 0),
    maxshape: shape,
    chunks,
  });
  dataset.resize(shape);
  return dataset;
}

/** In netCDF-4, a dimension is an HDF5 dimension scale. */
function addDimension(group: Group, name: string, length: number): Dataset {
  const scale = emptyDataset(group, name, [length], "<i");
  for (let first = 0; first < length; first += CHUNK_DRAWS) {
    const end = Math.min(first + CHUNK_DRAWS, length);
    scale.write_slice([[first, end]], countingFrom(first, end - first));
  }
  scale.make_scale(name);
  return scale;
}

function fillGroup(
  group: Group,
  run: StoredRun,
  stretches: Iterable<Stretch>,
  hasWeights: boolean,
  comment?: string,
): void {
  const { observables, stored } = run.manifest;
  for (const [key, note] of Object.entries({ ...notesOf(run), ...(comment && { comment }) }))
    group.create_attribute(key, note);
  const scales = [addDimension(group, "chain", stored.chains), addDimension(group, "draw", stored.draws)];
  const names = exportedNames(observables.map((name) => name.replace(FORBIDDEN, "_")));
  const variables = [...names, ...(hasWeights ? [LOG_WEIGHT] : [])].map((name) => {
    const variable = emptyDataset(group, name, [stored.chains, stored.draws], "<d");
    for (const [axis, scale] of scales.entries()) variable.attach_scale(axis, scale.path);
    return variable;
  });
  for (const { chain, first, logWeights, columns } of stretches) {
    const sources = [...columns, logWeights];
    for (const [index, variable] of variables.entries()) {
      variable.write_slice(
        [
          [chain, chain + 1],
          [first, first + logWeights.length],
        ],
        sources[index],
      );
    }
  }
}

/** ArviZ takes the draws of `posterior` to be of equal weight, so weighted ones get a group of their own. */
export async function writeNetcdf(path: string, run: StoredRun): Promise<void> {
  // Otherwise HDF5 prints its errors, a full disk among them, and carries on.
  (await h5wasm.ready).activate_throwing_error_handler();
  try {
    const file = new h5wasm.File(resolve(path), "w", { track_order: true });
    const group = (name: string): Group => file.create_group(name, true);
    if (run.manifest.stored.weighted) {
      fillGroup(
        group("posterior"),
        run,
        resampled(run),
        false,
        "resampled to equal weights from weighted_draws",
      );
      fillGroup(
        group("weighted_draws"),
        run,
        stretchesOf(run),
        true,
        `weigh each draw by exp(${LOG_WEIGHT})`,
      );
    } else fillGroup(group("posterior"), run, stretchesOf(run), false);
    file.close();
  } catch (error) {
    const message = (error as Error).message ?? "";
    if (!message.includes("HDF5")) throw error;
    throw new InputError(
      `cannot write ${path} (${/error message = '(.*?)'/.exec(message)?.[1] ?? "HDF5 failed"})`,
      { cause: error },
    );
  }
}
