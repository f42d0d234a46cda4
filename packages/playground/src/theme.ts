// Light or dark: as the system has it, until the button is pressed.

import { onClick } from "./page.js";
import { read, write } from "./work/storage.js";

const KEY = "skslc.theme";

export function followTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = read("localStorage", KEY);
  const apply = () => (document.documentElement.dataset.theme = chosen ?? (system.matches ? "dark" : "light"));
  system.addEventListener("change", apply);
  onClick("#theme", () => {
    chosen = apply() === "dark" ? "light" : "dark";
    write("localStorage", KEY, apply());
  });
  apply();
}
