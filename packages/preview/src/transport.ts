// The bar under the picture: play, the time and the size.

import { button, element } from "./dom.js";
import type { Pair, Settings } from "./settings.js";

const SIZES = ["640 × 400", "512 × 512", "360 × 640", "256 × 256", "1280 × 720", "1080 × 1920"];
/** The scrubber grows by so many seconds at a time. */
const SPAN = 30;

export class Transport {
  readonly node: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #scrubber = element("input", { type: "range", min: "0", max: "0", step: "0.01", "aria-label": "Time" });
  readonly #seconds = element("input", { type: "number", step: "any", "aria-label": "Time in seconds" });
  readonly #size = element("select", { "aria-label": "Size of the picture" });
  readonly #clock: HTMLElement;

  constructor(change: (changed: Partial<Settings>) => void) {
    const toggle = () => {
      change({ playing: this.#play.dataset.playing !== "true" });
    };
    this.#play = button("", toggle, { class: "sk-play" });
    for (const input of [this.#scrubber, this.#seconds]) {
      input.addEventListener("input", () => {
        if (Number.isFinite(input.valueAsNumber)) change({ time: input.valueAsNumber, playing: false });
      });
    }
    this.#size.addEventListener("change", () => {
      change({ size: this.#size.value.split("×").map(Number) as Pair });
    });
    this.#clock = element("div", { class: "sk-field" }, this.#play, this.#scrubber, this.#seconds);
    this.node = element("div", { class: "sk-transport" }, this.#clock, this.#size);
  }

  show({ playing, size, time }: Settings, followsTime: boolean): void {
    this.#clock.hidden = !followsTime;
    this.#play.dataset.playing = String(playing);
    this.#play.ariaLabel = this.#play.title = playing ? "Pause" : "Play";
    const chosen = size.join(" × ");
    if (this.#size.value !== chosen) {
      this.#size.replaceChildren(...Array.from(new Set([...SIZES, chosen]), (text) => new Option(text)));
      this.#size.value = chosen;
    }
    this.showTime(time);
  }

  showTime(time: number): void {
    // The end stays where it is under a hand that drags.
    if (!this.#scrubber.matches(":active")) this.#scrubber.max = String(SPAN * Math.max(Math.ceil(time / SPAN), 1));
    this.#scrubber.valueAsNumber = time;
    if (this.#seconds !== document.activeElement) this.#seconds.value = time.toFixed(2);
  }
}
