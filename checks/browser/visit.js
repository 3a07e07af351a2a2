import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, startLab } from "./chromium.js";

const PHONE = { width: 360, height: 740 };

const browser = await launchChromium();
export const lab = await startLab();
after(() => Promise.all([browser.close(), lab.close()]));

/** A test on a fresh page. It also fails on any console error, and on any request beyond the page's own site. */
export function visit(name, address, check) {
  test(name, async () => {
    const url = new URL(typeof address === "function" ? await address() : address);
    const context = await browser.newContext({ viewport: { width: 1200, height: 800 } });
    const complaints = [];
    context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    context.on("weberror", (failure) => complaints.push(`${failure.error()}`));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== url.origin) complaints.push(`asked for ${request.url()}`);
    });
    try {
      const page = await context.newPage();
      await page.goto(url.href);
      await check(page);
      assert.deepEqual(complaints, []);
    } finally {
      await context.close();
    }
  });
}

export function finished(page) {
  return page.waitForSelector('.output[aria-busy="false"]', { state: "attached", timeout: 60_000 });
}

/** The numbers in a text as the page sets them, with its minus signs and powers of ten. */
export function numbersIn(text) {
  const plain = text
    .replaceAll("−", "-")
    .replace(/\s×\s10/g, "e")
    .replace(/(\d),(?=\d{3})/g, "$1");
  return plain.match(/-?\d+(\.\d+)?(e-?\d+)?/g).map(Number);
}

/** The numbers in each cell of the first table row that starts with `label`. */
export async function rowOf(page, label) {
  const row = page.locator("tr", { has: page.locator(`td:first-child:text-is(${JSON.stringify(label)})`) });
  const cells = await row.first().locator("td").allTextContents();
  return cells.slice(1).filter(Boolean).flatMap(numbersIn);
}

export function assertNear(value, truth, tolerance) {
  assert.ok(Math.abs(value - truth) <= tolerance, `${value} is not within ${tolerance} of ${truth}`);
}

/** Wide and at a phone's width: the page does not scroll sideways, and no label leaves its figure. */
export async function assertFits(page) {
  for (const size of [page.viewportSize(), PHONE]) {
    await page.setViewportSize(size);
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".output figure > svg")].every(
        (svg) => svg.width.baseVal.value === svg.parentNode.clientWidth,
      ),
    );
    const clipped = await page.evaluate(() => {
      const labels = [...document.querySelectorAll("svg text")].filter((text) => {
        const [own, frame] = [text, text.ownerSVGElement].map((node) => node.getBoundingClientRect());
        const excess = [
          frame.left - own.left,
          own.right - frame.right,
          frame.top - own.top,
          own.bottom - frame.bottom,
        ];
        return Math.max(...excess) > 2;
      });
      const isTooWide = document.documentElement.scrollWidth > innerWidth;
      return [...labels.map((text) => text.textContent), ...(isTooWide ? ["the page"] : [])];
    });
    assert.deepEqual(clipped, []);
  }
}
