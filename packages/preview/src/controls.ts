// A row of sliders, switches or a colour picker for each uniform, and a row for each image.
//
// Invariant: the rows are made anew only when the shader's interface changes, so that one keeps its focus.

import type { Control, Stage } from "skslc";

import { button, element } from "./dom.js";
import type { Pair, Settings } from "./settings.js";
import { adjustable, isPointer, isWhole, rangeOf, valuesOf } from "./uniforms.js";

/** A long array would bury the page in sliders. */
const MAX_SLIDERS = 16;
const MAX_ROWS = 64;
const GUESSED = "To go beyond a slider's end, type a number, or add “// skslc: range(0, 400)” after the uniform.";

export interface Actions {
  setUniform(name: string, values: number[]): void;
  /** Without a file, the child gets the test picture again. */
  setImage(name: string, file?: File): void;
  reset(): void;
}

/** Some inputs, and how they come to show a uniform's components. */
interface Field {
  node: HTMLElement;
  show(values: number[]): void;
}

/** Changes the components from an index on. */
type Change = (index: number, ...values: number[]) => void;

export class Controls {
  readonly node = element("div", { class: "sk-controls" });
  readonly complaint = element("p", { class: "sk-complaint", role: "alert" });
  #shape = "";
  #refreshers: ((settings: Settings) => void)[] = [];

  constructor(private readonly actions: Actions) {}

  clear(): void {
    this.#shape = "";
    this.node.replaceChildren();
    this.complain("");
  }

  /** Says, until the next change, why a file was not taken. */
  complain(text: string): void {
    this.complaint.textContent = text;
  }

  show(stage: Stage, settings: Settings): void {
    this.complain("");
    const shape = JSON.stringify([adjustable(stage), stage.textures.map(({ name }) => name), stage.size]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#refreshers = [];
      const uniforms = adjustable(stage).slice(0, MAX_ROWS).map((control) => this.#uniformRow(control, stage));
      const images = stage.textures.map(({ name }) => this.#imageRow(name));
      const hint = adjustable(stage).some(isGuessed) ? [element("p", { class: "sk-hint sk-wide" }, GUESSED)] : [];
      this.node.replaceChildren(...uniforms, ...hint, ...images, ...(uniforms.length > 0 ? [this.#resetButton()] : []));
    }
    for (const refresh of this.#refreshers) refresh(settings);
  }

  #uniformRow(control: Control, stage: Stage): HTMLElement {
    let values: number[] = [];
    const change: Change = (index, ...changed) => {
      this.actions.setUniform(control.name, values.map((value, at) => changed[at - index] ?? value));
    };
    const fields = fieldsOf(control, stage.size, change);
    this.#refreshers.push((settings) => {
      values = valuesOf(control, stage, settings);
      for (const field of fields) field.show(values);
    });
    return row(control.name, control.type, fields.map((field) => field.node));
  }

  #imageRow(name: string): HTMLElement {
    const input = element("input", { type: "file", accept: "image/*", hidden: "" });
    input.addEventListener("change", () => {
      if (input.files?.[0]) this.actions.setImage(name, input.files[0]);
      input.value = "";
    });
    const choose = button("Choose an image…", input.click.bind(input), { "aria-label": `Choose an image for ${name}` });
    const remove = button("Remove", () => {
      this.actions.setImage(name);
      choose.focus();
    });
    const hint = element("span", { class: "sk-hint" }, "or drop one here");
    this.#refreshers.push(({ images }) => (remove.hidden = !(hint.hidden = Object.hasOwn(images, name))));
    const made = row(name, "image", [element("div", { class: "sk-field" }, input, choose, remove, hint)]);
    made.dataset.child = name;
    return made;
  }

  #resetButton(): HTMLElement {
    const reset = button("Reset values", this.actions.reset.bind(this.actions), { class: "sk-reset" });
    this.#refreshers.push(({ uniforms }) => (reset.hidden = Object.keys(uniforms).length === 0));
    return reset;
  }
}

function isGuessed(control: Control): boolean {
  return control.range === null && !control.color && !isPointer(control) && control.components[0]?.scalar !== "bool";
}

function row(name: string, type: string, fields: HTMLElement[]): HTMLElement {
  const label = element("span", { class: "sk-name", title: `${type} ${name}` }, name);
  return element("div", { class: "sk-row", role: "group", "aria-label": name }, label, element("div", {}, ...fields));
}

function fieldsOf(control: Control, size: Pair, change: Change): Field[] {
  const { name, components, color } = control;
  const count = components.length;
  if (count > MAX_SLIDERS) return [list(name, count, change)];
  if (color && (count === 3 || count === 4)) {
    const alpha = count === 4 ? [captioned("alpha", slider(`${name} alpha`, 3, [0, 1], false, change))] : [];
    return [picker(name, change), ...alpha];
  }
  return components.map(({ scalar }, index) => {
    const part = count <= 4 ? "xyzw".charAt(index) : String(index);
    const label = count === 1 ? name : `${name} ${part}`;
    const range = rangeOf(control, index, size);
    const made = scalar === "bool" ? toggle(label, index, change) : slider(label, index, range, isWhole(control, index), change);
    return count === 1 ? made : captioned(part, made);
  });
}

function captioned(caption: string, made: Field): Field {
  made.node.prepend(element("span", { class: "sk-hint", "aria-hidden": "true" }, caption));
  return made;
}

function input(type: string, label: string, read: (input: HTMLInputElement) => void): HTMLInputElement {
  const made = element("input", { type, "aria-label": label });
  made.addEventListener("input", () => {
    read(made);
  });
  return made;
}

function field(show: Field["show"], ...inputs: HTMLElement[]): Field {
  return { node: element("div", { class: "sk-field" }, ...inputs), show };
}

/** A number that is typed beyond the slider's ends moves them. */
function slider(label: string, index: number, [least, most]: Pair, whole: boolean, change: Change): Field {
  const read = ({ valueAsNumber }: HTMLInputElement) => {
    if (Number.isFinite(valueAsNumber)) change(index, valueAsNumber);
  };
  const [range, number] = [input("range", label, read), input("number", `${label} value`, read)];
  number.step = whole ? "1" : "any";
  const show = (values: number[]) => {
    const value = values[index] ?? 0;
    [least, most] = [Math.min(least, value), Math.max(most, value)];
    const step = whole ? 1 : 10 ** (Math.round(Math.log10(most - least || 1)) - 2);
    Object.assign(range, { min: least, max: most, step, value });
    if (number !== document.activeElement) number.value = String(Number(value.toPrecision(6)));
  };
  return field(show, range, number);
}

function toggle(label: string, index: number, change: Change): Field {
  const box = input("checkbox", label, ({ checked }) => {
    change(index, Number(checked));
  });
  return field((values) => (box.checked = values[index] !== 0), box);
}

function picker(label: string, change: Change): Field {
  const colour = input("color", label, ({ value }) => {
    change(0, ...[1, 3, 5].map((at) => parseInt(value.slice(at, at + 2), 16) / 255));
  });
  const text = element("span", { class: "sk-hint" });
  const digits = (value: number) => Math.round(255 * Math.min(Math.max(value, 0), 1)).toString(16).padStart(2, "0");
  return field((values) => (text.textContent = colour.value = `#${values.slice(0, 3).map(digits).join("")}`), colour, text);
}

function list(label: string, count: number, change: Change): Field {
  const text = input("text", label, ({ value }) => {
    const values = value.split(",").map(Number);
    const isValid = values.length === count && values.every(Number.isFinite);
    text.setCustomValidity(isValid ? "" : `${String(count)} numbers, with commas between them`);
    if (isValid) change(0, ...values);
  });
  const show = (values: number[]) => {
    if (text !== document.activeElement) text.value = values.join(", ");
  };
  return field(show, text);
}
