// Shows what one pixel computes, line by line.

import type { DrawOptions } from "skslc";
import { type Pair, button, element } from "skslc-preview";

import { find } from "../page.js";
import { type Bench, Panel } from "./panel.js";

/** A trace can have a line for each statement of each call. */
const MAX_ROWS = 2000;

export class Probe {
  readonly panel: Panel;
  readonly #x = find("#probe-x", HTMLInputElement);
  readonly #y = find("#probe-y", HTMLInputElement);
  readonly #half = find("#probe-half", HTMLInputElement);

  constructor(
    private readonly bench: Bench,
    private readonly marked: (point: Pair) => void,
  ) {
    const again = () => this.at([this.#x.valueAsNumber || 0, this.#y.valueAsNumber || 0]);
    this.panel = new Panel("probe", bench.places, again);
    for (const input of [this.#x, this.#y, this.#half]) input.addEventListener("change", () => void again());
  }

  async at(point: Pair, precision?: DrawOptions["precision"]): Promise<void> {
    [this.#x.valueAsNumber, this.#y.valueAsNumber] = point;
    if (precision) this.#half.checked = precision === "half";
    this.marked(point);
    await this.panel.run(async (compiler) => {
      const { source, options } = await this.bench.moment();
      const asked = { ...options, point, precision: this.#half.checked ? "half" : "full" } as const;
      const { text, diagnostics } = await compiler.call("probe", source, asked);
      // The first line names the file and the point.
      const lines = text.trimEnd().split("\n").slice(1);
      const result = lines.at(-1)?.includes(" | ") ? [] : lines.splice(-1).map(resultRow);
      const rest = lines.length > MAX_ROWS ? [`… and ${String(lines.length - MAX_ROWS)} more`] : [];
      const rows = [...lines.slice(0, MAX_ROWS), ...rest].map((line) => this.#row(line));
      return [diagnostics[0]?.message ?? `At ${(options.time ?? 0).toFixed(2)} s`, ...result, ...rows];
    });
  }

  #row(text: string): HTMLElement {
    const [, line, step = text] = /^\s*(\d*) \| (.*)/.exec(text) ?? [];
    const attributes = { class: "place", tabindex: "-1", title: "Go to this line" };
    const place = line ? button(line, this.bench.goTo.bind(this.bench, Number(line), 1), attributes) : element("span");
    return element("div", { class: /\b(NaN|inf)\b/.test(step) ? "error" : "" }, place, element("span", {}, step));
  }
}

function resultRow(text: string): HTMLElement {
  const swatch = element("span", { class: "swatch" });
  swatch.style.background = /#[\da-f]{8}/.exec(text)?.[0] ?? "";
  return element("div", { class: "result" }, swatch, element("span", {}, text));
}
