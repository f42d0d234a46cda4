// The picture with its bar and its controls.
//
// Invariant: whatever goes wrong is said over the picture, and the last good one stays.

import type { DrawOptions, Options } from "skslc";

import { Compiler, type Places, refusal } from "./compiler.js";
import { Controls } from "./controls.js";
import { button, element, messageOf } from "./dom.js";
import { readImage } from "./images.js";
import { Player } from "./player.js";
import { type Pair, type Settings, defaultSettings, fromBase64 } from "./settings.js";
import { Transport } from "./transport.js";
import { adjustable, followsTime, isPointer, pointsUp, valuesOf } from "./uniforms.js";
import type { Staged } from "./worker.js";

export interface Host extends Places {
  /** Leaves out the line of an error, for a text that is not that of one file. */
  hidesLines?: boolean;
  /** A person has changed the settings. */
  onChange?(): void;
  /** The picture was clicked, in the pixel with this centre. */
  onPick?(point: Pair): void;
}

/** A button on the picture. One without a label is a crosshair. */
export interface Mark {
  point: Pair;
  label?: string;
  title: string;
  press?(): void;
}

interface Shader {
  source: string;
  options: Options;
}

const COMPILE_SECONDS = 20;

export class Preview {
  readonly #canvas = element("canvas", { role: "img", "aria-label": "The shader's picture" });
  readonly #marks = element("div", { class: "sk-marks" });
  readonly #frame = element("div", { class: "sk-frame" }, this.#canvas, this.#marks);
  readonly #message = element("p", { class: "sk-message", role: "status" });
  readonly #root = element("div", { class: "sk-preview", "data-state": "empty" });
  readonly #transport = new Transport(this.change.bind(this));
  readonly #controls = new Controls({
    setUniform: this.#setUniform.bind(this),
    setImage: (name, file) => void this.#setImage(name, file),
    reset: this.change.bind(this, { uniforms: {} }),
  });
  readonly #player = new Player(this.#canvas, {
    settings: () => this.#settings,
    painted: this.#painted.bind(this),
    failed: (error) => {
      this.#report((this.#drawError = messageOf(error)));
    },
  });
  readonly #compiler: Compiler;
  #settings = defaultSettings();
  /** The last that was asked for, and the last of those that compiled. */
  #asked?: Shader;
  #good?: Shader & { staged: Staged };
  #staging: Promise<void> = Promise.resolve();
  #isStaging = false;
  /** Why `#asked` is not drawn: the first lasts until the next `show`, the second until the next frame. */
  #shaderError = "";
  #drawError = "";

  constructor(
    parent: HTMLElement,
    private readonly host: Host,
  ) {
    this.#compiler = new Compiler(host, COMPILE_SECONDS);
    const stage = element("div", { class: "sk-stage" }, this.#frame, this.#message);
    this.#root.append(stage, this.#transport.node, this.#controls.node, this.#controls.complaint);
    parent.append(this.#root);
    this.#followPointer();
    this.#acceptDrops();
    this.#refresh();
    this.#fitFrame(this.#settings.size);
  }

  get settings(): Settings {
    return structuredClone(this.#settings);
  }

  /** A new size or image counts from the next `show`. */
  set settings(settings: Settings) {
    this.#settings = structuredClone(settings);
    this.#refresh();
    this.#player.redraw();
  }

  /** Changes settings as a person does. */
  change(changed: Partial<Settings>): void {
    Object.assign(this.#settings, changed);
    if (this.#root.dataset.state === "drawn") this.#root.dataset.state = "drawing";
    if ((changed.size ?? changed.images) && this.#asked) void this.show(this.#asked.source, this.#asked.options);
    else this.#player.redraw();
    this.#refresh();
    this.host.onChange?.();
  }

  /** Resolves once the shader is compiled or refused, or a later one has taken its place. */
  show(source: string, options: Options = {}): Promise<void> {
    const shader = (this.#asked = { source, options });
    this.#isStaging = true;
    this.#root.dataset.state = "drawing";
    return (this.#staging = this.#staging.then(() => (shader === this.#asked ? this.#stage(shader) : undefined)));
  }

  /** Forgets the shader, its picture and its settings. */
  clear(): void {
    this.#good = undefined;
    this.#drawError = "";
    this.say("");
    this.#player.stop();
    this.#controls.clear();
    this.settings = defaultSettings();
    this.#root.dataset.state = "empty";
  }

  /** Puts a message over the picture, until the next `show`. */
  say(text: string): void {
    this.#asked = undefined;
    this.#isStaging = false;
    this.#report((this.#shaderError = text));
  }

  /** What makes the evaluator draw the picture of this moment, once the last `show` is through. */
  async drawOptions(): Promise<DrawOptions> {
    await this.#staging;
    const [settings, good] = [this.#settings, this.#good];
    const plain = { ...this.#asked?.options, size: settings.size, time: settings.time };
    if (!good || good.source !== this.#asked?.source) return plain;
    const { staged } = good;
    const uniforms = adjustable(staged).map((control) => [control.name, valuesOf(control, staged, settings)] as const);
    const images = this.#images().filter(([name]) => staged.textures.some((texture) => texture.name === name));
    return { ...plain, uniforms: Object.fromEntries(uniforms), images: Object.fromEntries(images) };
  }

  /** The names of the uniforms that follow the pointer. */
  get pointers(): string[] {
    return this.#good?.staged.controls.filter(isPointer).map(({ name }) => name) ?? [];
  }

  mark(marks: Mark[]): void {
    const [width, height] = this.#settings.size;
    const made = marks.map((mark) => {
      const attributes = { title: mark.title, "aria-label": mark.title };
      const node = mark.label ? button(mark.label, () => mark.press?.(), attributes) : element("span", attributes);
      node.style.left = `${String((100 * mark.point[0]) / width)}%`;
      node.style.top = `${String((100 * mark.point[1]) / height)}%`;
      return node;
    });
    this.#marks.replaceChildren(...made);
  }

  #images(): [string, Uint8Array][] {
    return Object.entries(this.#settings.images).map(([name, base64]) => [name, fromBase64(base64)]);
  }

  async #stage(shader: Shader): Promise<void> {
    const options = { ...shader.options, size: this.#settings.size, images: Object.fromEntries(this.#images()) };
    const result = await this.#compiler.call("stage", shader.source, options).catch((error: unknown) => refusal(error, this.host.hidesLines));
    if (shader !== this.#asked) return;
    this.#isStaging = false;
    if (typeof result === "string") {
      this.#report((this.#shaderError = result));
      return;
    }
    this.#shaderError = "";
    this.#good = { ...shader, staged: result };
    this.#refresh();
    this.#player.play(result);
  }

  #painted(isFinal: boolean): void {
    this.#drawError = "";
    this.#transport.showTime(this.#settings.time);
    if (this.#good) this.#fitFrame(this.#good.staged.size);
    this.#report(this.#shaderError);
    if (!this.#shaderError && !this.#isStaging) this.#root.dataset.state = isFinal ? "drawn" : "drawing";
  }

  #report(cause: string): void {
    const text = this.#shaderError || this.#drawError;
    if (this.#message.textContent !== text) this.#message.textContent = text;
    if (cause && !this.#isStaging) this.#root.dataset.state = "stopped";
  }

  #fitFrame([width, height]: Pair): void {
    this.#root.style.setProperty("--sk-ratio", String(width / height));
  }

  #refresh(): void {
    const staged = this.#good?.staged;
    this.#transport.show(this.#settings, staged !== undefined && followsTime(staged));
    if (staged) this.#controls.show(staged, this.#settings);
    this.#canvas.classList.toggle("sk-pointed", this.pointers.length > 0);
    this.#canvas.classList.toggle("sk-picked", this.host.onPick !== undefined);
  }

  #setUniform(name: string, values: number[]): void {
    this.change({ uniforms: { ...this.#settings.uniforms, [name]: values } });
  }

  /** The picture takes the size of its only image, as in `skslc render`. */
  async #setImage(name: string, file?: File): Promise<void> {
    try {
      const image = file && (await readImage(file));
      const others = Object.entries(this.#settings.images).filter(([other]) => other !== name);
      const isOnly = !others.some(([other]) => this.#good?.staged.textures.some((texture) => texture.name === other));
      const images = Object.fromEntries(image ? [...others, [name, image.base64]] : others);
      this.change(image && isOnly ? { images, size: image.size } : { images });
    } catch (error) {
      this.#controls.complain(messageOf(error));
    }
  }

  #acceptDrops(): void {
    this.#root.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    this.#root.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      const names = this.#good?.staged.textures.map(({ name }) => name) ?? [];
      const row = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-child]") : null;
      const name = row?.dataset.child ?? names.find((name) => !Object.hasOwn(this.#settings.images, name)) ?? names[0];
      if (name) void this.#setImage(name, file);
      else this.#controls.complain("To take an image, a shader needs a child, such as: uniform shader image;");
    });
  }

  /** After x and y comes whether a button is down; or, as in Shadertoy, where it went down, negated once it is up. */
  #followPointer(): void {
    let pressed: Pair | undefined;
    const follow = (event: PointerEvent) => {
      const point = this.#pixelAt(event);
      if (event.type === "pointerdown") pressed = point;
      if (!this.#good) return;
      const { source, staged } = this.#good;
      const isDown = event.buttons !== 0;
      const turn = ([x, y]: Pair) => [x, pointsUp(source) ? staged.size[1] - y : y];
      for (const { name, components } of staged.controls.filter(isPointer)) {
        const rest = components.length === 3 ? [Number(isDown)] : turn(pressed ?? point).map((value) => (isDown ? value : -value));
        this.#setUniform(name, [...turn(point), ...rest].slice(0, components.length));
      }
    };
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) this.#canvas.addEventListener(type, follow);
    this.#canvas.addEventListener("click", (event) => {
      const point = this.#pixelAt(event);
      const wasDragged = pressed && Math.hypot(point[0] - pressed[0], point[1] - pressed[1]) > 4;
      if (!wasDragged) this.host.onPick?.(point);
    });
  }

  #pixelAt({ clientX, clientY }: MouseEvent): Pair {
    const box = this.#canvas.getBoundingClientRect();
    const [width, height] = this.#settings.size;
    const centre = (share: number, side: number) => Math.min(Math.max(Math.floor(share * side), 0), side - 1) + 0.5;
    return [centre((clientX - box.left) / box.width, width), centre((clientY - box.top) / box.height, height)];
  }
}
