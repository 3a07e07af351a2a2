import { significant } from "../../core/digits.js";
import { heightAtShares } from "../../models/mean-field-potts/landscape.js";
import type { LineFigure, Point, Shares, SimplexFigure } from "../../plot/figure.js";
import type { Section } from "../../plot/report.js";
import type { Setting } from "./setting.js";

const PROFILE_POINTS = 200;

function simplexFigure({ q, beta, saddle, ordered, centreBarrier, orderedBarrier }: Setting): SimplexFigure {
  const leading = (share: number): Shares[] => {
    const other = (1 - share) / (q - 1);
    const places: Shares[] = [
      [share, other],
      [other, share],
      [other, other],
    ];
    return q === 3 ? places : places.slice(0, 2);
  };
  const aboveSaddle = [-8, -3, -1, 0, 0.4, 0.8].map((share) => share * orderedBarrier);
  const slice = q === 3 ? "" : ", where the colours after the second tie";
  return {
    kind: "simplex",
    caption: `The rate function f on the simplex of colour shares${slice}. Deeper shading is more probable.`,
    corners: ["colour 1", "colour 2", q === 3 ? "colour 3" : "the others"],
    height: (first, second) => heightAtShares(q, beta, first, second),
    levels: aboveSaddle.map((rise) => rise - centreBarrier),
    outline: { name: "f at the saddles", level: -centreBarrier },
    marks: [
      { name: "centre", places: [[1 / q, 1 / q]] },
      { name: "ordered modes", places: leading(ordered) },
      { name: "saddles", places: leading(saddle) },
    ],
  };
}

function profileFigure({ q, beta, saddle, ordered, centreBarrier, orderedBarrier }: Setting): LineFigure {
  const points = Array.from({ length: PROFILE_POINTS + 1 }, (_, index): Point => {
    const share = 1 / q + ((1 - 1 / q) * index) / PROFILE_POINTS;
    return [share, heightAtShares(q, beta, share, (1 - share) / (q - 1))];
  });
  return {
    kind: "lines",
    caption: "The same along the line from the centre to an ordered mode, the easiest way out.",
    x: { label: "share of the leading colour" },
    y: { label: "f − f(centre)" },
    series: [
      {
        name: "rate function",
        style: "curve",
        points: points.filter(([, height]) => height > -centreBarrier - orderedBarrier / 4),
      },
    ],
    landmarks: [
      { label: "saddle", x: saddle },
      { label: "ordered", x: ordered },
    ],
  };
}

export function describeLandscape(setting: Setting): Section {
  const { q, saddle, ordered, centreBarrier, orderedBarrier } = setting;
  return {
    title: "The centre is a local maximum, but not the highest",
    paragraphs: [
      "Colour shares c have probability about exp(N f(c)), with f(c) = (β/2) Σc² − Σ c ln c. To leave the " +
        `centre, a local chain must descend by the barrier, ${significant(centreBarrier)} for each site. ` +
        `So nothing exponential shows until N is well past ${significant(1 / centreBarrier, 2)}.`,
    ],
    table: [
      ["point", "largest share", "f − f(centre)"],
      ["centre", significant(1 / q), "0"],
      ["saddle", significant(saddle), significant(-centreBarrier)],
      ["ordered mode", significant(ordered), significant(orderedBarrier - centreBarrier)],
    ],
    figures: [simplexFigure(setting), profileFigure(setting)],
  };
}
