// What the tools under the picture share: a button that runs a job in a worker or stops it, and a line of status.
//
// Invariant: a result is shown only while the shader is the one that it is about.

import type { DrawOptions } from "skslc";
import { Compiler, type Places, type Preview, refusal } from "skslc-preview";

import type { Actions } from "../findings.js";
import { find, prose } from "../page.js";

/** What a tool works on. */
export interface Bench extends Actions {
  places: Places;
  preview: Preview;
  /** The shader as it is now, and what draws this moment of it. */
  moment(): Promise<{ source: string; options: DrawOptions }>;
}

/** What a job gives: a line of status, and what stands under it. */
export type Outcome = [status: string, ...results: Node[]];

const SECONDS = 120;

export class Panel {
  readonly #compiler: Compiler;
  readonly #status: HTMLElement;
  readonly #button: HTMLButtonElement;
  readonly #results: HTMLElement;
  /** The status and the button's label at rest. */
  readonly #introduction: Node[];
  readonly #label: string;
  #running?: object;

  constructor(id: string, places: Places, start: () => unknown) {
    this.#compiler = new Compiler(places, SECONDS);
    this.#status = find(`#${id} [role=status]`, HTMLElement);
    this.#button = find(`#${id} button`, HTMLButtonElement);
    this.#results = find(`#${id} > :last-child`, HTMLElement);
    this.#introduction = Array.from(this.#status.childNodes);
    this.#label = this.#button.textContent ?? "";
    this.#button.addEventListener("click", () => {
      if (this.#running) this.clear();
      else start();
    });
  }

  clear(): void {
    this.#compiler.stop();
    this.#finish(this.#introduction, []);
  }

  /** Gives whether the job's outcome is shown. */
  async run(job: (compiler: Compiler) => Promise<Outcome>): Promise<boolean> {
    this.#compiler.stop();
    const running = (this.#running = {});
    this.#status.textContent = "Running the shader on the CPU…";
    this.#button.textContent = "Stop";
    const [status, ...results] = await job(this.#compiler).catch((error: unknown): Outcome => [refusal(error)]);
    if (running !== this.#running) return false;
    this.#finish(prose(status), results);
    this.#status.scrollIntoView({ block: "nearest" });
    return true;
  }

  #finish(status: (Node | string)[], results: Node[]): void {
    this.#running = undefined;
    this.#status.replaceChildren(...status);
    this.#results.replaceChildren(...results);
    this.#button.textContent = this.#label;
  }
}
