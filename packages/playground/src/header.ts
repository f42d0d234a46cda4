// The choices at the top of the page: the shader's name, its oldest Skia and its kind.

import { element } from "skslc-preview";

import { built } from "./built.js";
import { find } from "./page.js";
import { KINDS, type State } from "./work/state.js";

export type Choices = Pick<State, "name" | "kind" | "skia">;

export class Header {
  readonly #name = find("#name", HTMLInputElement);
  readonly #skia = find("#skia", HTMLSelectElement);
  readonly #kind = find("#kind", HTMLSelectElement);

  constructor(changed: () => void) {
    const androids = built.androids.map((name) => new Option(`Android ${name.replace("android-", "")}+`, name));
    const milestones = built.milestones.map((name) => new Option(`Skia ${name}+`, name));
    this.#skia.append(
      new Option("Newest Skia", ""),
      element("optgroup", { label: "Android" }, ...androids),
      element("optgroup", { label: "Skia" }, ...milestones.reverse()),
    );
    this.#kind.append(...Object.entries(KINDS).map(([kind, label]) => new Option(label, kind)));
    for (const input of [this.#name, this.#skia, this.#kind]) input.addEventListener("input", changed);
  }

  get choices(): Choices {
    return { name: this.#name.value, skia: this.#skia.value, kind: this.#kind.value as Choices["kind"] };
  }

  set choices({ name, skia, kind }: Choices) {
    [this.#name.value, this.#skia.value, this.#kind.value] = [name, skia, kind];
  }
}
