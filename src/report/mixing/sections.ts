import type { CurvePoint } from "../../exact/chain/index.js";
import type { LineFigure, Point } from "../../plot/figure.js";
import type { Section } from "../../plot/report.js";

const THRESHOLD = 1 / 4;

export function measureSection(rows: string[][]): Section {
  const paragraphs = ["These are computed from the transition matrix. Nothing is simulated."];
  return { title: "Measures", paragraphs, table: [["", "value", "kind"], ...rows] };
}

export function distanceSections(curve?: CurvePoint[] | null): Section[] {
  if (!curve) return [];
  const points = curve.map(({ step, distance }): Point => [step, distance]);
  const threshold = [0, points[points.length - 1][0]].map((step): Point => [step, THRESHOLD]);
  const figure: LineFigure = {
    kind: "lines",
    name: "distance",
    caption: "The distance from the stationary law. The mixing time is the first step within ¼.",
    x: { label: "steps" },
    y: { label: "total variation", includes: [0, 1] },
    series: [
      { name: "distance", style: "curve", points },
      { name: "¼", style: "guide", points: threshold },
    ],
  };
  return [{ title: "Convergence", paragraphs: [], figures: [figure] }];
}
