// The three tools under the picture, and their marks on it.

import type { Mark, Pair } from "skslc-preview";

import { tabs } from "../tabs.js";
import type { Bench, Panel } from "./panel.js";
import { comparer } from "./precision.js";
import { Probe } from "./probe.js";
import { type Witness, sanitizer } from "./sanitize.js";

export class Tools {
  readonly #select = tabs("#tool-tabs", [
    { label: "Sanitize", panel: "sanitize" },
    { label: "Probe", panel: "probe" },
    { label: "float vs half", panel: "precision" },
  ]);
  readonly #probe: Probe;
  readonly #panels: Panel[];
  #marks: Record<"probed" | "found", Mark[]> = { probed: [], found: [] };

  constructor(private readonly bench: Bench) {
    this.#probe = new Probe(bench, (point) => {
      this.#mark({ probed: [{ point, title: "The probed pixel" }] });
    });
    const marked = (found: Mark[]) => {
      this.#mark({ found });
    };
    this.#panels = [sanitizer(bench, { marked, follow: this.#follow.bind(this) }), this.#probe.panel, comparer(bench)];
  }

  /** The picture stops at the probed moment, unless clicking it is part of the shader. */
  pick(point: Pair, precision?: Witness["precision"]): void {
    if (this.bench.preview.pointers.length === 0) this.bench.preview.change({ playing: false });
    this.#select(1);
    void this.#probe.at(point, precision);
  }

  /** Forgets the results, since the shader or its size has changed. */
  clear(): void {
    for (const panel of this.#panels) panel.clear();
    this.#mark({ probed: [], found: [] });
  }

  #follow(witness: Witness, time: number): void {
    const { preview } = this.bench;
    const tried = Object.entries(witness.uniforms).map(([name, values]) => [name, values.split(",").map(Number)] as const);
    const finite = tried.filter(([, values]) => values.every(Number.isFinite));
    preview.change({ time, playing: false, uniforms: { ...preview.settings.uniforms, ...Object.fromEntries(finite) } });
    this.pick(witness.point, witness.precision);
  }

  #mark(changed: { probed?: Mark[]; found?: Mark[] }): void {
    this.#marks = { ...this.#marks, ...changed };
    this.bench.preview.mark([...this.#marks.probed, ...this.#marks.found]);
  }
}
