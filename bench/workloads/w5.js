// Diagnostics of 4 × 1,000,000 autocorrelated draws, and MBAR on 32 harmonic wells of 20,000 samples each.
import { diagnose, mbar } from "../../dist/index.js";
import { autoregressive, harmonicWells } from "../../test/support/series.js";
import { runPeer } from "../peers.js";
import { medianSeconds } from "../timing.js";

function requireNear(name, value, exact, tolerance) {
  if (!(Math.abs(value - exact) < tolerance))
    throw new Error(`${name} is ${value}, but should be near ${exact}`);
}

function diagnosticsSeconds() {
  const chains = autoregressive({ length: 1e6, correlation: 0.9 }).map((draws) => ({ draws }));
  const exact = (4e6 * 0.1) / 1.9;
  return medianSeconds(() => requireNear("ESS", diagnose(chains).estimates.draws.ess, exact, 0.05 * exact));
}

function mbarSeconds() {
  const wells = Array.from({ length: 32 }, (_, well) => ({
    centre: well / 2,
    stiffness: 1 + (3 * well) / 31,
    count: 20_000,
  }));
  const { input } = harmonicWells(wells);
  return medianSeconds(() => {
    const { freeEnergies, errors } = mbar(input);
    requireNear("the free energy", freeEnergies.at(-1), Math.LN2, 4 * errors.at(-1));
  });
}

function pymbarSolvers() {
  return ["default", "adaptive"].map((solver) => {
    const peer = runPeer("bench_pymbar.py", `w5-mbar-${solver}`);
    return peer && { ...peer, peer: `pymbar (${solver})` };
  });
}

export default async function* measure() {
  yield {
    name: "W5 R-hat and ESS of 4 × 10⁶ draws",
    value: await diagnosticsSeconds(),
    unit: "s",
    peers: [runPeer("bench_arviz.py", "w5-diagnostics")],
  };
  yield { name: "W5 MBAR, 32 × 20,000", value: await mbarSeconds(), unit: "s", peers: pymbarSolvers() };
}
