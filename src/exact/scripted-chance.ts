import { acceptance, type Chance } from "../core/chance.js";
import type { Urn } from "../core/urn.js";

/** Answers a step's questions from a script, and moves the script on through every possible set of answers. */
export class ScriptedChance implements Chance {
  /** The probability of the answers given since the last `rewind`. */
  probability = 1;
  private readonly answers: number[] = [];
  private readonly limits: number[] = [];
  private asked = 0;
  private scripted = 0;

  private answer(limit: number): number {
    if (this.asked === this.scripted) {
      this.answers[this.scripted] = 0;
      this.limits[this.scripted++] = limit;
    }
    return this.answers[this.asked++];
  }

  /** The first answer from the scripted one on that can happen, so that a step never sees an impossible one. */
  private weightedAnswer(weights: ArrayLike<number>, total: number): number {
    let limit = weights.length;
    while (weights[limit - 1] === 0) limit--;
    let index = this.answer(limit);
    while (weights[index] === 0) index++;
    this.answers[this.asked - 1] = index;
    this.probability *= weights[index] / total;
    return index;
  }

  below(limit: number): number {
    this.probability /= limit;
    return this.answer(limit);
  }

  byCount(counts: ArrayLike<number>, total: number): number {
    return this.weightedAnswer(counts, total);
  }

  fromUrn(urn: Urn): number {
    return this.weightedAnswer(urn.weights, urn.total);
  }

  accept(logRatio: number): boolean {
    if (logRatio >= 0 || logRatio === -Infinity) return logRatio >= 0;
    const accepted = this.answer(2) === 0;
    this.probability *= accepted ? acceptance(logRatio) : -Math.expm1(logRatio);
    return accepted;
  }

  /** Prepares the next set of answers. After the last it returns false, and is ready for another step. */
  rewind(): boolean {
    while (this.scripted > 0 && ++this.answers[this.scripted - 1] === this.limits[this.scripted - 1]) {
      this.scripted--;
    }
    this.asked = 0;
    this.probability = 1;
    return this.scripted > 0;
  }
}
