import { tableHtml } from "../../plot/markup.js";
import { estimateTable, modeTable, plusMinus } from "../../report/tables.js";
import { choiceControl, codeControl, numberControl } from "../controls.js";
import { element, FigureBox } from "../dom.js";
import { inWorker } from "../in-worker.js";
import { Lane } from "../lane.js";
import type { View } from "../view.js";

const EXAMPLE = `// Three normal bumps whose masses sum to 10,
// so the log evidence is ln 10 = 2.3026.
const bumps = [
  { mass: 5, x: -4, y: -2, sd: 0.8 },
  { mass: 3, x: 4, y: -1, sd: 0.5 },
  { mass: 2, x: 0, y: 4, sd: 0.25 },
];

export default {
  dimension: 2,
  names: ["x", "y"],
  bounds: [[-10, 10], [-10, 10]],
  logDensity([x, y]) {
    let sum = 0;
    for (const b of bumps) {
      const r = Math.hypot(x - b.x, y - b.y) / b.sd;
      sum += (b.mass / b.sd ** 2) * Math.exp(-r * r / 2);
    }
    return Math.log(sum / (2 * Math.PI));
  },
};`;

const SAMPLERS = ["auto", "fitted-mixture", "parallel-tempering", "equi-energy", "metropolis"];

export const density: View = {
  name: "density",
  title: "Your density",
  introduction:
    "Edit the log density and press Run, or Ctrl+Enter. The code is JavaScript and stays in this browser. Saved " +
    "as target.mjs, it also runs with: equienergy sample ./target.mjs",
  editor: "code",
  controls: [
    codeControl("code", "target", EXAMPLE),
    choiceControl("sampler", "sampler", "auto", SAMPLERS),
    numberControl("time", "seconds", 3, [0.5, 600, "any"]),
  ],

  async run({ code, sampler, time }, output, signal) {
    const [lane, figure] = [new Lane(sampler), new FigureBox()];
    output.append(lane.node, figure.node);
    const running = inWorker("density", { code, sampler, time: Number(time) }, signal, (frame) => {
      lane.showProgress(frame.progress);
      if (frame.picture) figure.show(frame.picture);
    });
    const { result, picture } = await lane.conclude(running);
    if (!picture) return;
    figure.show(picture);
    const { logZ, modes, choice } = result;
    const evidence = logZ
      ? `log evidence ${plusMinus(logZ.value, logZ.error)}`
      : "no estimate of the evidence";
    lane.showEstimate(choice ? `${evidence}, by ${choice.sampler}` : evidence);
    const tables = [...(modes ? [modeTable(modes)] : []), estimateTable(result)];
    output.append(element("div", { innerHTML: tables.map(tableHtml).join("") }));
  },
};
