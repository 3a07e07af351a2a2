import { drawFigure } from "../plot/draw.js";
import type { Figure } from "../plot/figure.js";

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function columns(...children: Node[]): HTMLElement {
  return element("div", { className: "columns" }, ...children);
}

/** Live figures change faster than anyone reads them, and drawing takes time from the samplers. */
const REDRAW_MILLISECONDS = 200;

/** A figure drawn at the width that it has on the page, so that its labels keep their size. */
export class FigureBox {
  readonly node = element("figure");
  private figure?: Figure;
  private drawnWidth = 0;
  private timer?: number;

  constructor() {
    new ResizeObserver(() => this.node.clientWidth !== this.drawnWidth && this.drawSoon()).observe(this.node);
  }

  show(figure: Figure): void {
    this.figure = figure;
    this.drawSoon();
  }

  private drawSoon(): void {
    this.timer ??= window.setTimeout(() => this.draw(), this.node.hasChildNodes() ? REDRAW_MILLISECONDS : 0);
  }

  private draw(): void {
    this.timer = undefined;
    this.drawnWidth = this.node.clientWidth;
    if (!this.figure || this.drawnWidth === 0) return;
    this.node.innerHTML = drawFigure(this.figure, this.drawnWidth, document);
    this.node.append(element("figcaption", {}, this.figure.caption));
  }
}
