import { BASE_CSS } from "../plot/style.js";
import { element } from "./dom.js";
import { Panel } from "./panel.js";
import { density } from "./views/density.js";
import { lattice } from "./views/lattice.js";
import { mixing } from "./views/mixing.js";
import { trap } from "./views/trap.js";

const VIEWS = [trap, lattice, density, mixing];

const links = VIEWS.map(({ name, title }) => element("a", { href: `#${name}` }, title));
let panel: Panel | undefined;

/** The address is #view?setting=value. All of it is in the fragment, which no server gets to see. */
function followAddress(): void {
  const [name, ...query] = location.hash.slice(1).split("?");
  const view = VIEWS.find((known) => known.name === name) ?? trap;
  for (const [index, link] of links.entries()) link.ariaCurrent = VIEWS[index] === view ? "page" : null;
  document.title = `${view.title} · equienergy lab`;
  panel?.stop();
  panel = new Panel(view, new URLSearchParams(query.join("?")));
  document.querySelector("main")?.replaceChildren(panel.node);
  panel.open();
}

document.head.prepend(element("style", {}, BASE_CSS));
document.querySelector("nav")?.append(...links);
addEventListener("hashchange", followAddress);
followAddress();
