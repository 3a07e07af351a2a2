import { logSumExp } from "../../../core/log-space.js";
import { type BandChain, BandFlows } from "../band-flows.js";
import { type LadderFlows, TERMS, weigh } from "./ladder-flows.js";

/** Simulated tempering projected onto the bands: the rungs' masses and flows, each over its exact constant. */
export function mixtureOnBands(ladder: LadderFlows): BandChain {
  const { cells, betas, bands } = ladder;
  const logConstants = ladder.logMasses(cells);
  const flows = new BandFlows(bands.count);
  const logWeights = new Float64Array(betas.length);
  const series = new Float64Array(TERMS);
  for (const { band, energy, logScale, targets, moments } of cells) {
    for (let rung = 0; rung < betas.length; rung++)
      logWeights[rung] = -betas[rung] * energy - logConstants[rung];
    const logWeight = logSumExp(logWeights);
    series.fill(0);
    ladder.series.forEach((own, rung) => {
      const share = Math.exp(logWeights[rung] - logWeight);
      for (let power = 0; power < TERMS; power++) series[power] += share * own[power];
    });
    const mass = weigh(moments[0], series);
    flows.addClass(band, logScale + logWeight + Math.log(mass));
    for (let place = 1; place < targets.length; place++)
      flows.addMove(targets[place], weigh(moments[place], series) / mass);
  }
  return flows.finish();
}
