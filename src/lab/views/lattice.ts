import { scale } from "@observablehq/plot";
import { significant } from "../../core/digits.js";
import type { LineFigure, Series } from "../../plot/figure.js";
import { outlineOf } from "../../report/shapes.js";
import { plusMinus } from "../../report/tables.js";
import { choiceControl, numberControl } from "../controls.js";
import { columns, element, FigureBox } from "../dom.js";
import { inWorker } from "../in-worker.js";
import type { LatticePicture } from "../jobs/lattice.js";
import { Lane } from "../lane.js";
import type { View } from "../view.js";

/** On the square lattice. An Ising bond has twice the strength of a Potts one. */
function criticalBeta(q: number): number {
  return Math.log(1 + Math.sqrt(q)) / (q === 2 ? 2 : 1);
}

/** Red, green, blue and opacity of q colours that differ in lightness, so that any reader can tell them apart. */
function paletteOf(q: number): number[][] {
  const ramp = scale({ color: { type: "linear", scheme: "cividis", domain: [0, q - 1] } });
  return Array.from({ length: q }, (_, colour) => [...ramp.apply(colour).match(/\d+/g).map(Number), 255]);
}

function paint(canvas: HTMLCanvasElement, colours: Uint8Array, palette: number[][]): void {
  const image = new ImageData(canvas.width, canvas.height);
  for (let site = 0; site < colours.length; site++) image.data.set(palette[colours[site]], 4 * site);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

function energyFigure(series: Series[], beta: number, exact?: number): LineFigure {
  return {
    kind: "lines",
    caption: `The energies that all the chains of each sampler have met, at β = ${significant(beta)}.`,
    x: { label: "energy per site" },
    y: { label: "probability density" },
    series,
    landmarks: exact === undefined ? [] : [{ label: "exact mean", x: exact }],
  };
}

export const lattice: View = {
  name: "lattice",
  title: "Lattice",
  introduction:
    "Local moves against cluster moves on a periodic square lattice: Ising with two colours, Potts with more. At " +
    "the critical point, single flips shift the large domains only slowly, while a cluster move redraws them " +
    "whole. From five colours on the transition is of first order, and clusters are slow as well.",
  controls: [
    numberControl("q", "colours, q", 2, [2, 10, 1]),
    numberControl("side", "side", 96, [8, 512, 1]),
    numberControl("ratio", "β / critical β", 1, [0, 3, "any"]),
    numberControl("time", "seconds", 10, [1, 600, "any"]),
    choiceControl("local", "local move", "metropolis", ["metropolis", "glauber"]),
    choiceControl("cluster", "cluster move", "swendsen-wang", ["swendsen-wang", "wolff"]),
  ],

  async run(settings, output, signal) {
    const [q, side, time] = [settings.q, settings.side, settings.time].map(Number);
    const beta = Number(settings.ratio) * criticalBeta(q);
    const sites = side * side;
    const palette = paletteOf(q);
    const samplers = [settings.local, settings.cluster];
    const histograms = samplers.map((name): Series => ({ name, style: "curve", points: [] }));
    const figure = new FigureBox();
    output.append(columns(figure.node));

    const runLane = async (sampler: string, index: number): Promise<void> => {
      const ariaLabel = `The lattice under ${sampler}`;
      const canvas = element("canvas", { width: side, height: side, role: "img", ariaLabel });
      const lane = new Lane(sampler, canvas);
      figure.node.before(lane.node);
      const show = ({ colours, exactEnergy, measured }: LatticePicture): void => {
        paint(canvas, colours, palette);
        if (!measured) return;
        const { energy, energies } = measured;
        const exact = exactEnergy === undefined ? undefined : exactEnergy / sites;
        const truth = exact === undefined ? "" : `\nexact ${significant(exact, 5)}`;
        lane.showEstimate(`energy per site ${plusMinus(energy.mean / sites, energy.mcse / sites)}${truth}`);
        const { low, width, masses } = energies;
        histograms[index].points = outlineOf({ low: low / sites, width: width / sites, masses });
        figure.show(energyFigure(histograms, beta, exact));
      };
      const running = inWorker(
        "lattice",
        { sampler, q, side, beta, time },
        signal,
        ({ progress, picture }) => {
          lane.showProgress(progress);
          show(picture);
        },
      );
      show((await lane.conclude(running)).picture);
    };
    await Promise.all(samplers.map(runLane));
  },
};
