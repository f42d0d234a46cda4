// The parts of `index.html` that every other file uses.

import { button, element } from "skslc-preview";

export function find<Type extends Element>(selector: string, type: new () => Type): Type {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function onClick(selector: string, press: () => unknown): void {
  find(selector, HTMLButtonElement).addEventListener("click", () => void press());
}

/** Says something across the top of the page, until it is dismissed. */
export function notify(text: string, ...actions: HTMLElement[]): void {
  find("#notice", HTMLElement).replaceChildren(element("p", {}, text), ...actions, button("Dismiss", clearNotice));
}

export function clearNotice(): void {
  find("#notice", HTMLElement).replaceChildren();
}

/** Text in which backquotes mark code. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Gives whether the browser allowed it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
