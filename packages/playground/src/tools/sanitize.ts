// Runs `sanitize`, lists its findings and gives a mark for the pixel of each.

import type { Finding } from "skslc";
import { type Mark, button } from "skslc-preview";

import { item } from "../findings.js";
import { counted } from "../page.js";
import { type Bench, Panel } from "./panel.js";

export type Witness = NonNullable<Finding["witness"]>;

export interface Listener {
  marked(marks: Mark[]): void;
  /** Someone wants to see a finding happen. */
  follow(witness: Witness, time: number): void;
}

export function sanitizer(bench: Bench, listener: Listener): Panel {
  const panel = new Panel("sanitize", bench.places, async () => {
    const marks: Mark[] = [];
    const isShown = await panel.run(async (compiler) => {
      const { source, options } = await bench.moment();
      // The uniforms that nobody has set are left to the sanitizer, which tries several values for each.
      const chosen = bench.preview.settings.uniforms;
      const uniforms = Object.entries(options.uniforms ?? {}).filter(([name]) => Object.hasOwn(chosen, name));
      const findings = await compiler.call("sanitize", source, { ...options, uniforms: Object.fromEntries(uniforms) });
      const time = options.time ?? 0;
      const items = findings.map((finding) => {
        const { witness, message } = finding;
        if (!witness) return item(finding, source, bench);
        const [label, press] = [String(marks.length + 1), listener.follow.bind(listener, witness, time)];
        marks.push({ point: witness.point, label, title: `Finding ${label}: ${message}`, press });
        return item(finding, source, bench, button(`Probe mark ${label}`, press));
      });
      if (marks.length > 0) bench.preview.change({ time, playing: false });
      const found = findings.length > 0 ? counted(findings.length, "finding") : "Nothing found";
      return [`${found} at ${time.toFixed(2)} s.`, ...items];
    });
    if (isShown) listener.marked(marks);
  });
  return panel;
}
