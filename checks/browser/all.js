// One process, so that all share one browser.
import "./lab.js";
import "./density.js";
import "./pages.js";
import "./tutorial.js";
