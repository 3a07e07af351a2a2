import { significant } from "../core/digits.js";
import type { Progress, SampleResult } from "../index.js";
import { typeset, verdictHtml } from "../plot/markup.js";
import { element } from "./dom.js";

const counted = new Intl.NumberFormat("en-US", { notation: "compact", compactDisplay: "long" }).format;

/** One sampler at work: its picture, its estimate, how far it has come and, in the end, its verdict. */
export class Lane {
  readonly node: HTMLElement;
  private readonly estimate = element("p", { className: "estimate" });
  private readonly status = element("p", {}, "starting");
  private readonly bar = element("progress", { value: 0, ariaLabel: "Budget spent" });
  private readonly verdict = element("div", { role: "status" });

  constructor(title: string, ...picture: Node[]) {
    const parts = [element("h2", {}, title), ...picture, this.estimate, this.status, this.bar, this.verdict];
    this.node = element("section", { className: "lane" }, ...parts);
  }

  showEstimate(text: string): void {
    this.estimate.innerHTML = typeset(text);
  }

  showProgress({ stage, fraction, updates }: Progress): void {
    this.status.textContent = `${stage}: ${counted(updates)} updates`;
    this.bar.value = fraction;
  }

  /** Waits for the run, and shows how it ended. */
  async conclude<Outcome extends { result: SampleResult }>(running: Promise<Outcome>): Promise<Outcome> {
    try {
      const outcome = await running;
      const { verdict, updates, seconds, cancelled } = outcome.result;
      const work = `${counted(updates)} updates in ${significant(seconds, 2)} s`;
      this.status.textContent = cancelled ? `stopped after ${work}` : work;
      this.verdict.innerHTML = verdictHtml(verdict);
      return outcome;
    } catch (error) {
      this.status.textContent = "no result";
      throw error;
    } finally {
      this.bar.remove();
    }
  }
}
