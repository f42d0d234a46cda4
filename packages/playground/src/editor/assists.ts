// Completion, hover and the signature of the call at the cursor, all answered by the compiler.

import { type CompletionContext, acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import type { Options } from "skslc";
import { element } from "skslc-preview";
import { type Class, complete, hover, signatures } from "skslc/editor";

import { prose } from "../page.js";

/** CodeMirror's icon for each class that it calls otherwise. */
const ICONS: Partial<Record<Class, string>> = { uniform: "constant", parameter: "variable", field: "property", struct: "class" };

/** A failure has been reported by the check of the same text. */
const nothing = () => null;

function card(code: (Node | string)[], docs: string | null): HTMLElement {
  const paragraphs = docs?.split("\n\n").map((text) => element("p", {}, ...prose(text))) ?? [];
  return element("div", { class: "card" }, ...(code.length > 0 ? [element("pre", {}, ...code)] : []), ...paragraphs);
}

const setTip = StateEffect.define<Tooltip | null>();
const tip = StateField.define<Tooltip | null>({
  create: () => null,
  update: (shown, { effects, selection, docChanged }) =>
    effects.reduce((last, effect) => (effect.is(setTip) ? effect.value : last), selection || docChanged ? null : shown),
  provide: (field) => showTooltip.from(field),
});

export function assists(options: () => Options): Extension {
  async function completions(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/(?:\b[a-z_]\w*|[\])])\.?$/i)) return null;
    const found = await complete(context.state.doc.toString(), context.pos, options()).catch(nothing);
    const words = found?.words.map(({ label, detail, docs, class: type }) => {
      return { label, detail, type: ICONS[type] ?? type, info: docs ? () => card([], docs) : undefined };
    });
    return found && { from: found.start, options: words ?? [], validFor: /^\w*$/ };
  }

  async function described(view: EditorView, at: number): Promise<Tooltip | null> {
    const found = await hover(view.state.doc.toString(), at, options()).catch(nothing);
    return found && { pos: found.start, end: found.end, above: true, create: () => ({ dom: card([found.code], found.docs) }) };
  }

  async function signature(view: EditorView, at: number): Promise<Tooltip | null> {
    const found = await signatures(view.state.doc.toString(), at, options()).catch(nothing);
    const active = found?.signatures[found.active];
    if (!active) return null;
    const { label, parameters } = active;
    const { start, end } = parameters[found.argument] ?? { start: 0, end: 0 };
    const code = [label.slice(0, start), element("strong", {}, label.slice(start, end)), label.slice(end)];
    return { pos: at, above: true, create: () => ({ dom: card(code, null) }) };
  }

  const showAtCursor = (ask: typeof described) => (view: EditorView) => {
    const { doc, selection } = view.state;
    void ask(view, selection.main.head).then((tooltip) => {
      if (view.state.doc === doc) view.dispatch({ effects: setTip.of(tooltip) });
    });
    return true;
  };

  const onTyping = EditorView.updateListener.of(({ view, state, transactions, focusChanged }) => {
    if (focusChanged && state.field(tip)) view.dispatch({ effects: setTip.of(null) });
    const { head } = state.selection.main;
    const isTyped = transactions.some((transaction) => transaction.isUserEvent("input.type"));
    if (isTyped && /[(,] ?$/.test(state.sliceDoc(Math.max(head - 2, 0), head))) showAtCursor(signature)(view);
  });

  const keys = keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Mod-i", run: showAtCursor(described), preventDefault: true },
  ]);
  return [autocompletion({ override: [completions] }), hoverTooltip(described), tip, onTyping, keys];
}
