// The dialog that opens a draft or an example.

import { button, element } from "skslc-preview";

import { type Example, built } from "../built.js";
import { counted, find, onClick } from "../page.js";
import { type Draft, type Shown, drafts, putDraft, removeDraft, shownAs } from "./drafts.js";
import { type State, newState } from "./state.js";

const BLANK = `uniform float2 resolution;
uniform float time;

half4 main(float2 coord) {
    float2 uv = coord / resolution;
    return half4(uv, 0.5 + 0.5 * sin(time), 1.0);
}
`;

export function offerLibrary(open: (shown: Shown) => void): void {
  const dialog = find("#library", HTMLDialogElement);
  const choose = (shown: Shown) => () => {
    dialog.close();
    open(structuredClone(shown));
  };
  onClick("#new", choose({ state: newState(BLANK) }));
  onClick("#open", () => {
    const rows = drafts().map((draft) => draftRow(draft, choose(shownAs(draft))));
    const none = element("li", { class: "muted" }, "Whatever you change is kept here, in this browser.");
    find("#drafts", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : [none]));
    const cards = built.examples.map((example) => card(example, choose({ state: stateOf(example) })));
    find("#examples", HTMLElement).replaceChildren(...cards);
    dialog.showModal();
  });
}

function stateOf({ file, source, uniforms }: Example): State {
  const skia = file.endsWith(".agsl") ? (built.androids[0] ?? "") : "";
  return { ...newState(source, file.replace(/\..*/, "")), skia, uniforms };
}

function card({ file, source, picture }: Example, open: () => void): HTMLElement {
  const made = button(element("span", {}, file), open, { title: /^\/\/ (.*)/.exec(source)?.[1] ?? "" });
  if (picture) made.prepend(element("img", { src: picture, alt: "" }));
  return made;
}

function draftRow(draft: Draft, open: () => void): HTMLElement {
  const { name, source } = draft.state;
  const when = new Date(draft.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const opener = button(element("strong", {}, name), open);
  opener.append(
    element("code", {}, source.trimStart().slice(0, 120).replace(/\n[^]*/, "")),
    element("span", { class: "muted" }, `${counted(source.trimEnd().split("\n").length, "line")} · ${when}`),
  );
  const remover = button("Delete", () => {
    opener.disabled = !opener.disabled;
    (opener.disabled ? removeDraft : putDraft)(draft);
    remover.textContent = opener.disabled ? "Undo" : "Delete";
  });
  return element("li", {}, opener, remover);
}
