// Usage: npm run build && node scripts/gap-figure.js
import { writeFileSync } from "node:fs";
import { settingFrom } from "../dist/exact/theorem/setting.js";
import { computeTrap } from "../dist/exact/theorem/trap.js";
import { gapFigure } from "../dist/exact/theorem/trap-sections.js";
import { figureSvg } from "../dist/plot/svg.js";

// Twice the default effort reaches N = 100,000.
const setting = settingFrom({ effort: 2 });
const svg = figureSvg(gapFigure(computeTrap(setting), setting));
writeFileSync(new URL("../docs/figures/gap.svg", import.meta.url), `${svg}\n`);
