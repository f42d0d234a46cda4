// A diagnostic as an item of a list, for the editor's problems and for `sanitize`.

import type { Diagnostic, Fix, Label } from "skslc";
import { button, element } from "skslc-preview";

import { counted, prose } from "./page.js";

export interface Actions {
  goTo(line: number, column?: number): void;
  /** `source` is the text that the fix was made for. */
  applyFix(source: string, fix: Fix): void;
}

export function primary({ labels }: Diagnostic): Label | undefined {
  return labels.find((label) => label.primary);
}

export function errorsIn(diagnostics: Diagnostic[]): number {
  return diagnostics.filter(({ severity }) => severity === "error").length;
}

export function summary(diagnostics: Diagnostic[]): string {
  const errors = errorsIn(diagnostics);
  const counts = [[errors, "error"], [diagnostics.length - errors, "warning"]] as const;
  return counts.flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : [])).join(", ") || "No problems";
}

export function explanation({ message, code, labels, notes }: Diagnostic): HTMLElement[] {
  const said = labels.filter((label) => label.message !== "");
  const details = [...said.map((label) => (label.primary ? "" : `line ${String(label.line)}: `) + label.message), ...notes];
  return [
    element("p", {}, ...prose(message), " ", element("small", {}, code ?? "")),
    ...details.map((detail) => element("p", { class: "muted" }, ...prose(detail))),
  ];
}

export function item(diagnostic: Diagnostic, source: string, actions: Actions, ...more: HTMLElement[]): HTMLElement {
  const { line = 1, column = 1 } = primary(diagnostic) ?? {};
  const title = `Go to the ${diagnostic.severity} in line ${String(line)}`;
  const place = button(`${String(line)}:${String(column)}`, actions.goTo.bind(actions, line, column), { class: "place", title });
  const fixes = diagnostic.fixes.map((fix) => {
    return button(element("span", {}, "Fix: ", ...prose(fix.message)), actions.applyFix.bind(actions, source, fix));
  });
  return element("li", { class: diagnostic.severity }, place, element("div", {}, ...explanation(diagnostic), ...more, ...fixes));
}
