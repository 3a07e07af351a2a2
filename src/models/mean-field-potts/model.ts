import { type Step, shuffle } from "../../core/chance.js";
import { InputError } from "../../core/input-error.js";
import type { Binning, Costly, ExactLaw, Model, Recipe, SiteMove } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import { withCommas } from "../../core/validate.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import type { Bands } from "../../core/weight.js";
import { evenBins } from "../bins.js";
import { PottsBands } from "./bands.js";
import { chooseWalkers } from "./choose-walkers.js";
import { SortedCounts } from "./classes.js";
import { type Counts, energyOfSquares, largestCount, type PottsSize, sumOfSquares } from "./counts.js";
import { FewColours } from "./few-colours.js";
import { exactLawFrom } from "./largest-count-law.js";
import * as manyColours from "./many-colours.js";

/** Sums over four or more colours take time in proportion to q N². */
const MOST_TERMS = 4e9;

class Recolour implements SiteMove<Counts> {
  readonly alternatives: number;

  constructor(private readonly size: PottsSize) {
    this.alternatives = size.colours - 1;
  }

  groupSizes(counts: Counts): Counts {
    return counts;
  }

  private target(colour: number, alternative: number): number {
    return alternative + +(alternative >= colour);
  }

  energyChange(counts: Counts, colour: number, alternative: number): number {
    const gain = counts[this.target(colour, alternative)] - counts[colour] + 1;
    return energyOfSquares(2 * gain, this.size.sites);
  }

  apply(counts: Counts, colour: number, alternative: number): void {
    counts[colour]--;
    counts[this.target(colour, alternative)]++;
  }
}

/** Bins that each hold the same number of possible shares. */
function largestShareBins({ colours, sites }: PottsSize): Binning {
  const least = Math.ceil(sites / colours);
  const values = sites - least + 1;
  const { perBin, count } = evenBins(values);
  return { observable: "largestShare", low: (least - 0.5) / sites, width: perBin / sites, count };
}

/** The Potts model on the complete graph: E = −Σ n² / 2N over the colour counts n. */
export class MeanFieldPotts implements Model<Counts>, PottsSize {
  readonly observables = ["energy", "largestShare"];
  readonly starts = ["disordered", "ordered"];
  readonly symmetry = "colour permutations";
  readonly recipe: Recipe;
  readonly description: string;
  readonly orderParameter: Binning;
  readonly logStateCount: number;
  readonly move: SiteMove<Counts>;
  readonly classes: SortedCounts;
  readonly exact: Costly<ExactLaw>;
  readonly direct: Costly<Step<Counts>>;

  constructor(
    readonly colours: number,
    readonly sites: number,
  ) {
    this.recipe = { kind: "potts", q: colours, n: sites };
    this.description = `mean-field Potts, q = ${colours}, N = ${withCommas(sites)}`;
    this.orderParameter = largestShareBins(this);
    this.logStateCount = sites * Math.log(colours);
    this.move = new Recolour(this);
    this.classes = new SortedCounts(this);
    this.exact = this.costly((beta) =>
      exactLawFrom(
        this,
        colours <= 3 ? new FewColours(this, beta).largestCountLaw() : manyColours.largestCountLaw(this, beta),
      ),
    );
    this.direct = this.costly((beta) =>
      colours <= 3 ? new FewColours(this, beta).directStep() : manyColours.directStep(this, beta),
    );
  }

  private costly<Result>(compute: (beta: number) => Result): Costly<Result> {
    const { colours, sites } = this;
    if (colours <= 3) return { seconds: sites * 2e-6, compute };
    const mostSites = Math.floor(Math.sqrt(MOST_TERMS / colours));
    const refuse = (): never => {
      const limit = `N = ${withCommas(mostSites)} at q = ${colours}`;
      throw new InputError(`exact sums and draws reach ${limit}, not N = ${withCommas(sites)}`);
    };
    return { seconds: colours * sites ** 2 * 5e-9, compute: sites > mostSites ? refuse : compute };
  }

  start(phase: string, random: Random): Counts {
    const counts = new Int32Array(this.colours);
    if (phase === "ordered") counts[0] = this.sites;
    else for (let site = 0; site < this.sites; site++) counts[random.below(this.colours)]++;
    return counts;
  }

  energy(counts: Counts): number {
    return energyOfSquares(sumOfSquares(counts), this.sites);
  }

  observe(counts: Counts, values: Float64Array): void {
    values[0] = this.energy(counts);
    values[1] = largestCount(counts) / this.sites;
  }

  configuration(counts: Counts, random: Random): Uint16Array {
    const colourOfSite = new Uint16Array(this.sites);
    let filled = 0;
    counts.forEach((count, colour) => {
      colourOfSite.fill(colour, filled, filled + count);
      filled += count;
    });
    shuffle(colourOfSite, random);
    return colourOfSite;
  }

  bands(count = this.sites): Bands {
    return new PottsBands(this, count);
  }

  walkers(request: WalkersRequest): Walkers<Counts> | undefined {
    return chooseWalkers(this, this, request);
  }
}
