// The editor of the source. It checks the text after each change.
//
// Invariant: a result is shown, and a fix is applied, only while the text is the one that it was made for.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { type Diagnostic as Lint, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, keymap } from "@codemirror/view";
import { type Diagnostic, type Fix, type Options, check, format, indexer } from "skslc";
import { element, messageOf } from "skslc-preview";
import { tokens } from "skslc/editor";

import { explanation, primary } from "../findings.js";
import { assists } from "./assists.js";
import { setTokens, tokenColours, viewing } from "./look.js";

export interface Listener {
  options(): Options;
  edited(): void;
  /** The whole text is about to give way to another. */
  replacing(): void;
  /** `isNew` says that much of the text has come at once since the last check, as by pasting. */
  checked(diagnostics: Diagnostic[], isNew: boolean): void;
  failed(message: string): void;
}

/** A text whose check takes longer is checked in the pauses of typing. */
const SLOW_MS = 100;
const PASTED_CHARACTERS = 20;
const REPLACED_SHARE = 0.9;

/** A line stands as deep as the one before it, give or take a brace. */
const indentation = indentService.of((context, at) => {
  let before = context.lineAt(at, -1);
  const own = context.textAfterPos(at, 1);
  if (context.simulatedBreak === null || before.from === at) {
    do before = context.lineAt(Math.max(before.from - 1, 0), -1);
    while (before.from > 0 && before.text.trim() === "");
  }
  const steps = Number(/[{(]\s*$/.test(before.text)) - Number(/^\s*[})]/.test(own));
  return Math.max(context.lineIndent(before.from, -1) + steps * context.unit, 0);
});

const editing: Extension = [
  viewing,
  [history(), closeBrackets(), bracketMatching(), indentOnInput(), indentation, indentUnit.of("    "), tokenColours],
  [highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars(), EditorState.allowMultipleSelections.of(true)],
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ }]),
  EditorView.contentAttributes.of({ "aria-label": "Source. Escape and then Tab leaves the editor." }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap, indentWithTab]),
];

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  #last = { source: "", diagnostics: [] as Diagnostic[], took: 0 };
  #isNew = false;
  #timer?: number;

  constructor(
    parent: HTMLElement,
    private readonly listener: Listener,
  ) {
    const onUpdate = EditorView.updateListener.of(({ docChanged, changes }) => {
      if (!docChanged) return;
      changes.iterChangedRanges((_from, _to, start, end) => (this.#isNew ||= end - start > PASTED_CHARACTERS));
      this.recheck();
      listener.edited();
    });
    const onReplace = EditorState.transactionExtender.of((transaction) => {
      const { doc } = transaction.startState;
      let removed = 0;
      transaction.changes.iterChangedRanges((from, to) => (removed += to - from));
      const isByHand = transaction.isUserEvent("input") || transaction.isUserEvent("delete");
      if (isByHand && removed > PASTED_CHARACTERS && removed >= REPLACED_SHARE * doc.length) listener.replacing();
      return null;
    });
    const keys = keymap.of([
      { key: "Shift-Alt-f", run: () => Boolean(this.format()) },
      { key: "Mod-s", run: () => Boolean(this.format()) },
      { key: "Mod-.", run: () => this.#fixAtCursor() },
    ]);
    this.#extensions = [keys, assists(() => listener.options()), editing, onUpdate, onReplace];
    this.#view = new EditorView({ parent });
  }

  get source(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts on another shader, to which undoing does not lead back. */
  load(source: string): void {
    this.#view.setState(EditorState.create({ doc: source, extensions: this.#extensions }));
    this.#view.dispatch({ scrollIntoView: true });
    this.#isNew = true;
    this.recheck();
  }

  recheck(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.#check(), this.#last.took > SLOW_MS ? 4 * SLOW_MS : 0);
  }

  /** Puts the cursor at a line and a column, which count from 1. */
  goTo(number: number, column = 1): void {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(number, doc.lines));
    const anchor = line.from + Array.from(line.text).slice(0, column - 1).join("").length;
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  applyFix(source: string, { edits }: Fix): void {
    const index = indexer(source);
    this.#change(source, edits.map(({ start, end, text }) => ({ from: index(start), to: index(end), insert: text })));
  }

  /** Changes only what lies between the common start and end, so the cursor mostly stays. */
  replace(source: string, text: string): void {
    const shorter = Math.min(source.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && source[from] === text[from]) from++;
    while (kept < shorter - from && source.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.#change(source, { from, to: source.length - kept, insert: text.slice(from, text.length - kept) });
  }

  async format(): Promise<void> {
    const { source } = this;
    try {
      this.replace(source, await format(source, this.listener.options()));
    } catch {
      this.listener.failed("Formatting needs a text without syntax errors.");
    }
  }

  #change(source: string, changes: ChangeSpec): void {
    if (source === this.source) this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.#view.focus();
  }

  /** Applies the first fix of the cursor's line, or else the first of all. */
  #fixAtCursor(): boolean {
    const { doc, selection } = this.#view.state;
    const fixable = this.#last.diagnostics.filter(({ fixes }) => fixes.length > 0);
    const here = fixable.find((diagnostic) => primary(diagnostic)?.line === doc.lineAt(selection.main.head).number);
    const fix = (here ?? fixable[0])?.fixes[0];
    if (fix) this.applyFix(this.#last.source, fix);
    return true;
  }

  async #check(): Promise<void> {
    const [view, source, options, start] = [this.#view, this.source, this.listener.options(), performance.now()];
    const { doc } = view.state;
    try {
      const diagnostics = await check(source, options);
      if (view.state.doc !== doc) return;
      this.#last = { source, diagnostics, took: performance.now() - start };
      const index = indexer(source);
      view.dispatch(setDiagnostics(view.state, diagnostics.map((diagnostic) => this.#lint(source, index, diagnostic))));
      this.listener.checked(diagnostics, this.#isNew);
      this.#isNew = false;
    } catch (error) {
      this.listener.failed(`The compiler did not load; the page has to come from a web server. ${messageOf(error)}`);
      return;
    }
    // The diagnostics are on the screen before the colours are asked for.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const found = view.state.doc === doc ? await tokens(source, options).catch(() => []) : [];
    if (view.state.doc === doc) view.dispatch({ effects: setTokens.of(found) });
  }

  #lint(source: string, index: (byte: number) => number, diagnostic: Diagnostic): Lint {
    const { severity, message, fixes } = diagnostic;
    const { start = 0, end = 0 } = primary(diagnostic) ?? {};
    const actions = fixes.map((fix) => ({ name: fix.message, apply: this.applyFix.bind(this, source, fix) }));
    const renderMessage = () => element("div", {}, ...explanation(diagnostic));
    return { from: index(start), to: index(end), severity, message, renderMessage, actions };
  }
}
