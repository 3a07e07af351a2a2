import { element } from "./dom.js";

/** One setting. Its value is text, as in the address; a list is joined by commas. */
export interface Control {
  readonly name: string;
  readonly initial: string;
  build(value: string): HTMLElement;
}

export function numberControl(
  name: string,
  label: string,
  initial: number,
  [min, max, step]: [least: number, most: number, step: number | "any"],
): Control {
  const limits = { min: `${min}`, max: `${max}`, step: `${step}` };
  return {
    name,
    initial: `${initial}`,
    build: (value) =>
      element(
        "label",
        {},
        label,
        element("input", { type: "number", name, value, required: true, ...limits }),
      ),
  };
}

export function choiceControl(name: string, label: string, initial: string, choices: string[]): Control {
  const build = (value: string): HTMLElement => {
    const options = choices.map((choice) => element("option", {}, choice));
    const select = element("select", { name, required: true }, ...options);
    select.value = value;
    return element("label", {}, label, select);
  };
  return { name, initial, build };
}

export function listControl(name: string, label: string, initial: string[], choices: string[]): Control {
  const build = (value: string): HTMLElement => {
    const boxes = choices.map((choice) => {
      const checked = value.split(",").includes(choice);
      return element(
        "label",
        {},
        element("input", { type: "checkbox", name, value: choice, checked }),
        choice,
      );
    });
    return element("fieldset", {}, element("legend", {}, label), ...boxes);
  };
  return { name, initial: initial.join(), build };
}

export function codeControl(name: string, label: string, initial: string): Control {
  // Lines wrap, so that no part of the code in a link lies out of sight to the right.
  const editor = { name, rows: 22, spellcheck: false, autocapitalize: "off" };
  return {
    name,
    initial,
    build: (value) => element("label", {}, label, element("textarea", { ...editor, value })),
  };
}
