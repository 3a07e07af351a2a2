import { significant } from "../../core/digits.js";
import type { LineFigure, Point, Series } from "../../plot/figure.js";
import { lawFigure } from "../../report/laws.js";
import { plusMinus } from "../../report/tables.js";
import type { Histogram } from "../../run/result.js";
import { choiceControl, numberControl } from "../controls.js";
import { columns, FigureBox } from "../dom.js";
import { inWorker } from "../in-worker.js";
import type { TrapPicture } from "../jobs/trap.js";
import { Lane } from "../lane.js";
import type { View } from "../view.js";
import { landscapeSvg, Simplex } from "./simplex.js";

const RACERS = { first: "metropolis", second: "ebbers-lowe", third: "multicanonical" };
const SAMPLERS = [
  ...Object.values(RACERS),
  "glauber",
  "equi-energy",
  "equi-energy-swap",
  "parallel-tempering",
  "simulated-tempering",
  "swendsen-wang",
  "direct",
];

function raceFigure(estimates: Series[], exactShare: number, time: number): LineFigure {
  const points = [0, time].map((seconds): Point => [seconds, exactShare]);
  return {
    kind: "lines",
    caption: "Each sampler's estimate so far. A flat line is not always a right one.",
    x: { label: "seconds" },
    y: { label: "mean largest share", includes: [1 / 3] },
    series: [...estimates, { name: "exact", style: "guide", points }],
  };
}

export const trap: View = {
  name: "trap",
  title: "The trap",
  introduction:
    "Three samplers estimate the largest colour's share in the mean-field Potts model. Each dot is a chain, and " +
    "deeper shading is more probable. Just above β = 2.773 the mass lies in the outer modes, yet the centre holds " +
    "local moves, and equi-energy jumps (ebbers-lowe, with a perfect archive) keep the energy that must change.",
  controls: [
    numberControl("beta", "β", 2.78, [0, 10, "any"]),
    numberControl("n", "sites, N", 10_000, [3, 200_000, 1]),
    numberControl("time", "seconds", 12, [1, 600, "any"]),
    choiceControl("start", "start", "disordered", ["disordered", "ordered"]),
    ...Object.entries(RACERS).map(([name, sampler]) =>
      choiceControl(name, `${name} sampler`, sampler, SAMPLERS),
    ),
  ],

  async run(settings, output, signal) {
    const [beta, n, time] = [settings.beta, settings.n, settings.time].map(Number);
    const samplers = Object.keys(RACERS).map((place) => settings[place]);
    const estimates = samplers.map((name): Series => ({ name, style: "curve", points: [] }));
    const [lanes, race, law] = [columns(), new FigureBox(), new FigureBox()];
    output.append(lanes, columns(race.node, law.node));
    const landscape = landscapeSvg(beta);

    const runLane = async (sampler: string, index: number): Promise<[string, Histogram][]> => {
      const simplex = new Simplex(landscape);
      const lane = new Lane(sampler, simplex.node);
      lanes.append(lane.node);
      const show = ({ places, share, exactShare }: TrapPicture): void => {
        simplex.show(places);
        const estimate = share ? plusMinus(share.mean, share.mcse) : "to come";
        lane.showEstimate(`estimate ${estimate}, exact ${significant(exactShare, 4)}`);
      };
      const input = { sampler, n, beta, time, start: settings.start };
      const running = inWorker("trap", input, signal, ({ progress, picture }) => {
        lane.showProgress(progress);
        show(picture);
        if (picture.share) estimates[index].points.push([progress.fraction * time, picture.share.mean]);
        race.show(raceFigure(estimates, picture.exactShare, time));
      });
      const { result, picture } = await lane.conclude(running);
      show({ ...picture, share: picture.share && result.estimates.largestShare });
      return result.sweeps > 0 ? [[sampler, result.histogram as Histogram]] : [];
    };
    const histograms = (await Promise.all(samplers.map(runLane))).flat();
    if (histograms.length > 0) law.show(lawFigure(histograms));
  },
};
