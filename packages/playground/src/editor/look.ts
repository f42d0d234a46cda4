// What the editor and the view of the output have in common, and colours for ranges of text.

import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, drawSelection, keymap, lineNumbers } from "@codemirror/view";
import type { Token } from "skslc/editor";

export const viewing: Extension = [
  lineNumbers(),
  drawSelection(),
  search({ top: true }),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  keymap.of(searchKeymap),
];

export function colour(name: string): Decoration {
  return Decoration.mark({ class: `token-${name}` });
}

export const setTokens = StateEffect.define<Token[]>();

/** Until new tokens come, the old ones move with the text. */
export const tokenColours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const tokens = effects.find((effect) => effect.is(setTokens))?.value;
    if (!tokens) return marks.map(changes);
    const coloured = tokens.filter((token) => token.start < token.end && token.class !== "variable");
    return Decoration.set(coloured.map((token) => colour(token.class).range(token.start, token.end)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
