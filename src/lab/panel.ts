import { columns, element } from "./dom.js";
import type { Settings, View } from "./view.js";

const FOREIGN_CODE =
  "This code came with the link, and has not been run. Read it, and press Run if you trust it.";

/** A view on the page: its controls, which the address mirrors, and its latest run. */
export class Panel {
  readonly node: HTMLElement;
  private readonly form: HTMLFormElement;
  private readonly stopButton = element("button", { type: "button", disabled: true }, "Stop");
  private readonly notice = element("p", { className: "notice", role: "alert" });
  private readonly results = element("div");
  private running?: AbortController;

  constructor(
    private readonly view: View,
    private readonly query: URLSearchParams,
  ) {
    const controls = view.controls.map(({ name, initial, build }) => build(query.get(name) ?? initial));
    const buttons = [element("button", { type: "submit" }, "Run"), this.stopButton];
    const actions = element("div", { className: "buttons" }, ...buttons);
    this.form = element("form", {}, ...controls, actions, this.notice);
    const parts = [this.form, this.results];
    const introduction = element("p", {}, view.introduction);
    this.node = element("div", {}, introduction, ...(view.editor ? [columns(...parts)] : parts));

    this.stopButton.onclick = () => this.stop();
    this.form.onchange = () => {
      this.writeAddress();
      if (!view.editor) this.form.requestSubmit();
    };
    this.form.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.form.requestSubmit();
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      void this.run();
    };
  }

  /** Runs at once, unless the link brought code. */
  open(): void {
    if (this.view.editor && this.query.has(this.view.editor)) this.notice.textContent = FOREIGN_CODE;
    else this.form.requestSubmit();
  }

  stop(): void {
    this.running?.abort();
  }

  private get settings(): Settings {
    const data = new FormData(this.form);
    return Object.fromEntries(this.view.controls.map(({ name }) => [name, data.getAll(name).join()]));
  }

  private writeAddress(): void {
    const { settings, view } = this;
    const changed = view.controls.filter(({ name, initial }) => settings[name] !== initial);
    const query = `${new URLSearchParams(changed.map(({ name }) => [name, settings[name]]))}`;
    history.replaceState(null, "", `#${view.name}${query && "?"}${query}`);
  }

  private async run(): Promise<void> {
    this.stop();
    this.writeAddress();
    const running = new AbortController();
    this.running = running;
    // Each run has its own element, so the last words of a stopped one go unseen.
    const output = element("div", { className: "output", ariaBusy: "true" });
    this.results.replaceChildren(output);
    this.notice.textContent = "";
    this.stopButton.disabled = false;
    const failure = await this.view.run(this.settings, output, running.signal).then(
      () => "",
      (error: Error) => error.message,
    );
    running.abort();
    output.ariaBusy = "false";
    if (this.running !== running) return;
    this.notice.textContent = failure;
    this.stopButton.disabled = true;
  }
}
