import type { Model } from "../../core/model.js";
import { requireInteger, requireKnownKeys, requireNumber } from "../../core/validate.js";
import type { Bands } from "../../core/weight.js";
import { directByClasses, exactByClasses } from "../../exact/class-sum.js";
import { Measures, requireFunction } from "../../targets/measures.js";
import { AllStates } from "../all-states.js";
import { type EnergyRange, EqualBands } from "../equal-bands.js";
import { thermalResponses } from "../responses.js";
import type { SiteModelDefinition } from "./definition.js";
import { DefinedMove, type SiteState } from "./move.js";

const FIELDS = [
  "sites",
  "values",
  "energy",
  "energyChange",
  "energies",
  "observables",
  "description",
  "recipe",
];
const MOST_SITES = 1e7;
const MOST_VALUES = 256;
/** Chains also start with every site alike, for each of the first so many values. */
const UNIFORM_STARTS = 3;
const BANDS_PER_MOVE = 8;
const MOST_BANDS = 1e5;

function bandsOver(range: EnergyRange): (count?: number) => Bands {
  const lowest = requireNumber("energies.lowest", range.lowest, -1e300, 1e300);
  const span = requireNumber("energies.highest", range.highest, lowest, 1e300) - lowest;
  const largestChange = requireNumber("energies.largestChange", range.largestChange, 1e-300, 1e300);
  const usual = Math.min(Math.ceil((BANDS_PER_MOVE * span) / largestChange) || 1, MOST_BANDS);
  return (count = usual) => EqualBands.padded(range, count);
}

/** A model from an energy over sites. Every sampler of spins runs it, and `exact` and `mixing` do if it is small. */
export function siteModel(definition: SiteModelDefinition): Model<SiteState> {
  requireKnownKeys(definition, FIELDS);
  const sites = requireInteger("sites", definition.sites, 1, MOST_SITES);
  const values = requireInteger("values", definition.values, 2, MOST_VALUES);
  requireFunction("energy", definition.energy);
  const bands = definition.energies && bandsOver(definition.energies);
  const move = new DefinedMove(definition);
  const measures = new Measures(["energy", "energySquared"], definition);
  const uniformStarts = Array.from(
    { length: Math.min(values, UNIFORM_STARTS) },
    (_, value) => `all-${value}`,
  );

  const basics = {
    recipe: definition.recipe,
    description: definition.description ?? `a model of ${sites} sites`,
    sites,
    observables: measures.names,
    derived: thermalResponses(sites),
    logStateCount: sites * Math.log(values),
    starts: ["disordered", ...uniformStarts],
    move,
    bands,
    start: (phase, random) =>
      move.stateWith(() => (phase === "disordered" ? random.below(values) : uniformStarts.indexOf(phase))),
    energy: (state) => move.energy(state),
    observe(state, observed) {
      observed[0] = move.energy(state);
      observed[1] = observed[0] * observed[0];
      measures.write(move.valuesOf(state), observed);
    },
    configuration: (state) => state.slice(0, sites),
    describeBest: (state) => ({ state: [...move.valuesOf(state)] }),
  } satisfies Model<SiteState>;
  // A cached energy depends on the path by its rounding, so states are told apart by their values alone.
  const key = (state: SiteState): number =>
    move.valuesOf(state).reduce((number, value) => number * values + value, 0);
  const classes = Object.assign(new AllStates(basics, () => move.stateWith(() => 0)), { key });
  const listed = { ...basics, classes };
  return { ...listed, exact: exactByClasses(listed), direct: directByClasses(listed) };
}
