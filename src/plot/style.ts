import { FONT, INK, PAPER, THEME_CSS } from "./theme.js";

/** What reports and the lab have in common. */
export const BASE_CSS = `${THEME_CSS}
:root{color-scheme:light dark;--wash:color-mix(in srgb,${INK} 6%,${PAPER})}
body{margin:0 auto;background:${PAPER};color:${INK};font:16px/1.55 ${FONT};overflow-wrap:break-word}
figure{margin:1.5rem 0;break-inside:avoid}
figcaption{font-size:.875rem;margin-top:.4rem}
svg{display:block;width:100%;height:auto}
sup{line-height:0}
.table{overflow-x:auto}
table{margin:1rem auto;border-collapse:collapse;border-block:2px solid;font-size:.875rem;font-variant-numeric:tabular-nums}
th,td{padding:.2rem .6rem;text-align:right}
td{white-space:nowrap}
th{border-bottom:1px solid;vertical-align:bottom}
.words{text-align:left;white-space:normal}
.verdict{margin:.6rem 0;padding:.5rem .8rem;border-left:5px solid var(--series-4);background:var(--wash);font-size:.9rem}
.verdict b{display:block;font-size:1.05rem}
.verdict.mixed{border-color:var(--series-2)}
.verdict.trapped{border-color:var(--series-1)}
@media (max-width:520px){table{font-size:.8rem}th,td{padding:.2rem .3rem}}`;
