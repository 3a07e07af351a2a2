import { powerOfTen } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import { describeDecay, fitDecay, LEAST_SIZES } from "../../exact/mixing/decay.js";
import { GAP_AXIS, SITES_AXIS } from "../../exact/theorem/step.js";
import type { Series } from "../../plot/figure.js";
import { tableHtml } from "../../plot/markup.js";
import { choiceControl, listControl, numberControl } from "../controls.js";
import { columns, element, FigureBox } from "../dom.js";
import { inWorker } from "../in-worker.js";
import type { View } from "../view.js";

const SAMPLERS = ["metropolis", "glauber", "ebbers-lowe", "multicanonical"];
const SIZE_SHARES = [0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1];

function gapTable(sizes: number[], gaps: Series[]): string[][] {
  const cell = ({ points }: Series, size: number): string => {
    const found = points.find(([sites]) => sites === size);
    return found ? powerOfTen(found[1], 4) : "";
  };
  const rows = sizes.map((size) => [withCommas(size), ...gaps.map((series) => cell(series, size))]);
  return [["N", ...gaps.map(({ name }) => name)], ...rows];
}

function fitTable(gaps: Series[]): string[][] {
  const rows = gaps.map(({ name, points }) => {
    if (points.length < LEAST_SIZES) return [name];
    const decay = fitDecay(
      points.map(([sites]) => sites),
      points.map(([, log10Gap]) => log10Gap),
    );
    return [name, decay.shape, describeDecay(decay)];
  });
  return [["sampler", "looks", "fit, not proof"], ...rows];
}

export const mixing: View = {
  name: "mixing",
  title: "Mixing",
  introduction:
    "The spectral gap of each sampler on the mean-field Potts model, computed from its transition matrix. On these " +
    "axes a power of N is a straight line, and an exponential bends down. The barrier is so low that ebbers-lowe " +
    "bends only past N = 1,000. Choose the bound and N = 10,000 to see it.",
  controls: [
    numberControl("q", "colours, q", 3, [2, 4, 1]),
    numberControl("beta", "β", 2.8, [0, 10, "any"]),
    numberControl("n", "largest N", 500, [30, 100_000, 1]),
    choiceControl("measure", "measure", "gap", ["gap", "bound"]),
    listControl("samplers", "samplers", ["metropolis", "ebbers-lowe", "multicanonical"], SAMPLERS),
  ],

  async run(settings, output, signal) {
    if (!settings.samplers) throw new Error("Choose at least one sampler.");
    const [q, beta, n] = [settings.q, settings.beta, settings.n].map(Number);
    const samplers = settings.samplers.split(",");
    const sizes = SIZE_SHARES.map((share) => Math.round(share * n));
    const gaps = samplers.map((name): Series => ({ name, style: "dots", points: [] }));
    const [figure, tables] = [new FigureBox(), element("div")];
    const bar = element("progress", {
      max: sizes.length * samplers.length,
      value: 0,
      ariaLabel: "Gaps found",
    });
    output.append(element("p", {}, bar), columns(figure.node, tables));
    const measure = settings.measure as "gap" | "bound";
    const subject = measure === "gap" ? "The exact gap" : "An upper bound on the gap";
    const caption = `${subject} per step of each chain, for q = ${q} and β = ${beta}.`;
    await inWorker("mixing", { q, beta, sizes, samplers, measure }, signal, (found) => {
      bar.value++;
      const value = found.log10Gap ?? found.log10GapUpperBound ?? undefined;
      if (value !== undefined)
        gaps[samplers.indexOf(found.settings.sampler)].points.push([found.sites, value]);
      figure.show({
        kind: "lines",
        caption,
        x: { ...SITES_AXIS, includes: sizes },
        y: GAP_AXIS,
        series: gaps,
      });
      tables.innerHTML = [gapTable(sizes, gaps), fitTable(gaps)].map(tableHtml).join("");
    }).finally(() => bar.remove());
  },
};
