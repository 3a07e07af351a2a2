import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { isTarget } from "../core/path.js";
import type { SamplerDefinition, SamplerOptions } from "../core/sampler.js";
import {
  requireBeta,
  requireChoice,
  requireInteger,
  requireKnownKeys,
  requireNumber,
} from "../core/validate.js";
import type { BuiltInSamplerOptions } from "../samplers/options.js";
import { SAMPLER_NAMES, SAMPLERS, samplerNamed } from "../samplers/registry.js";
import type { Keeper } from "./checkpoint.js";
import type { DrawBlock } from "./draw-block.js";
import { platform } from "./platform.js";

const MOST_CHAINS = 1024;
const MOST_THREADS = 1024;
const MOST_SWEEPS = 1e13;
const MOST_SECONDS = 1e8;

export interface Progress {
  sampler: string;
  stage: "tuning" | "warming up" | "measuring";
  /** The share of the budget that is spent. With no budget, the share of the time limit. */
  fraction: number;
  updates: number;
}

export interface SampleOptions extends BuiltInSamplerOptions {
  /** The inverse temperature. Required, except for a target of your own, where it defaults to 1. */
  beta?: number;
  /** A sampler's name, or a definition of your own. Default: "auto". */
  sampler?: string | SamplerDefinition;
  /** Measured sweeps of each chain. The result then depends on neither the clock nor the threads. */
  sweeps?: number;
  /** Seconds for the whole run. With neither this nor `sweeps`, the run ends when mixed, or after 20 s. */
  time?: number;
  chains?: number;
  /** Default: one for each core. */
  threads?: number;
  /** Default: a random one, which the result records. */
  seed?: number;
  /** The phase in which all measured chains start. Default: they are spread over the model's phases. */
  start?: string;
  /** Set to false to judge the run without the exact law. */
  exactCheck?: boolean;
  /** Adds a configuration to every streamed draw, and each chain's last one to the result. */
  configurations?: boolean;
  /** Streams only every so-manyth draw. The estimates use all of them. */
  thin?: number;
  /** Other inverse temperatures at which to estimate the means from this run. */
  reweight?: number[];
  /** Ends the run early. The result holds what was measured until then. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Takes the measured draws as they come. The run waits for a promise that it returns. */
  onDraws?(block: DrawBlock): unknown;
}

/** Options that are checked, and have their defaults. */
export interface Request extends Omit<SampleOptions, "sampler"> {
  /** Undefined for auto. */
  sampler?: SamplerDefinition;
  beta: number;
  samplerOptions: SamplerOptions;
  seed: number;
  threads: number;
  keeper?: Keeper;
}

const RUN_KEYS: (keyof SampleOptions)[] = [
  "beta",
  "sampler",
  "sweeps",
  "time",
  "chains",
  "threads",
  "seed",
  "start",
  "exactCheck",
  "configurations",
  "thin",
  "reweight",
  "signal",
  "onProgress",
  "onDraws",
];

export function definitionOf(sampler: SampleOptions["sampler"] = "auto"): SamplerDefinition | undefined {
  if (typeof sampler === "object") return sampler;
  return requireChoice("sampler", sampler, ["auto", ...SAMPLER_NAMES]) === "auto"
    ? undefined
    : samplerNamed(sampler);
}

/** Refuses an option that belongs to a sampler other than the chosen ones. */
export function requireOptionsApply(options: object, chosen: (SamplerDefinition | undefined)[]): void {
  const optionsOf = (definition?: SamplerDefinition): readonly string[] =>
    Object.keys(definition?.options ?? {});
  const applicable = [...RUN_KEYS, ...chosen.flatMap(optionsOf)];
  requireKnownKeys(options, [...applicable, ...SAMPLERS.flatMap(optionsOf)]);
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || applicable.includes(key)) continue;
    const owners = SAMPLERS.filter((definition) => optionsOf(definition).includes(key)).map(
      ({ name }) => name,
    );
    throw new InputError(`${key} applies only to the sampler ${owners.join(" or ")}`);
  }
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** Checks the options, and picks out those of the chosen sampler. */
export function requestOf(model: Model, options: SampleOptions): Request {
  const sampler = definitionOf(options.sampler);
  const { sweeps, time, chains, start } = options;
  if (sweeps !== undefined && time !== undefined)
    throw new InputError("give either sweeps or time, not both");
  if (sweeps !== undefined) requireInteger("sweeps", sweeps, 1, MOST_SWEEPS);
  if (time !== undefined) requireNumber("time, in seconds,", time, 0.001, MOST_SECONDS);
  if (chains !== undefined) requireInteger("chains", chains, 1, MOST_CHAINS);
  if (options.thin !== undefined) requireInteger("thin", options.thin, 1, MOST_SWEEPS);
  if (start !== undefined) requireChoice("start", start, model.starts);
  if (options.reweight !== undefined && !Array.isArray(options.reweight))
    throw new InputError("reweight must be a list of betas");
  for (const beta of options.reweight ?? []) requireBeta(beta);
  return {
    ...options,
    beta: requireBeta(options.beta ?? (isTarget(model) ? 1 : undefined)),
    sampler,
    samplerOptions: Object.fromEntries(
      Object.entries(options).filter(([key]) => Object.hasOwn(sampler?.options ?? {}, key)),
    ),
    seed: requireInteger("seed", options.seed ?? randomSeed(), 0, Number.MAX_SAFE_INTEGER),
    threads: requireInteger("threads", options.threads ?? platform.cores, 1, MOST_THREADS),
  };
}
