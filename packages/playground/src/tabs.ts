// A row of tabs, of which the arrow keys choose one.

import { button } from "skslc-preview";

import { find } from "./page.js";

export interface Tab {
  label: string;
  /** The id of its panel, which several may share. */
  panel: string;
  open?(): void;
}

/** Gives a function that selects a tab by its index. */
export function tabs(list: string, all: Tab[]): (index: number) => void {
  let selected = 0;
  const select = (index: number) => {
    selected = index;
    buttons.forEach((tab, at) => Object.assign(tab, { ariaSelected: String(at === index), tabIndex: at === index ? 0 : -1 }));
    for (const { panel } of all) find(`#${panel}`, HTMLElement).hidden = panel !== all[index]?.panel;
    all[index]?.open?.();
  };
  const buttons = all.map(({ label, panel }, index) => {
    return button(label, select.bind(null, index), { role: "tab", "aria-controls": panel });
  });
  const row = find(list, HTMLElement);
  row.replaceChildren(...buttons);
  row.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    select((next + all.length) % all.length);
    buttons[selected]?.focus();
  });
  select(0);
  return select;
}
