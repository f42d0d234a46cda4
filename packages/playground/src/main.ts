// Connects the parts of the page.

import { type Diagnostic, locateWasm } from "skslc";
import { Preview, button } from "skslc-preview";

import { hasCrashed } from "./crash.js";
import { Editor } from "./editor/editor.js";
import { type Actions, errorsIn, item, summary } from "./findings.js";
import { Header } from "./header.js";
import { FORMATS, type Format, Output } from "./output.js";
import { clearNotice, find, notify, onClick } from "./page.js";
import { PortOffer } from "./port.js";
import { tabs } from "./tabs.js";
import { followTheme } from "./theme.js";
import { Tools } from "./tools/tools.js";
import { Keeper } from "./work/keeper.js";
import { type State, optionsOf } from "./work/state.js";

/** The picture waits for a pause in typing. */
const PAUSE_MS = 150;
const MAX_PROBLEMS = 50;

const beside = (file: string) => new URL(file, document.baseURI);
const places = { worker: beside("worker.js").href, wasm: beside("full_bg.wasm").href };
locateWasm(beside);
followTheme();

let format: Format | undefined;
let pause: number | undefined;
let settings: State | undefined;
let isHeld = false;

const options = () => optionsOf(header.choices);
const state = (): State => ({ ...header.choices, source: editor.source, ...preview.settings });
const verdict = find("#verdict", HTMLElement);

const header = new Header(() => {
  editor.recheck();
  edited();
});
const editor = new Editor(find("#editor", HTMLElement), {
  options,
  edited,
  replacing: () => {
    keeper.branch();
  },
  checked,
  failed: (message) => Object.assign(verdict, { textContent: message, className: "error" }),
});
const preview: Preview = new Preview(find("#picture", HTMLElement), {
  ...places,
  onChange: adjusted,
  onPick: (point) => {
    tools.pick(point);
  },
});
const actions: Actions = {
  goTo(line, column) {
    selectTab(0);
    editor.goTo(line, column);
  },
  applyFix: editor.applyFix.bind(editor),
};
const tools = new Tools({ ...actions, places, preview, moment });
const output = new Output(places);
const port = new PortOffer(places, editor);
const keeper: Keeper = new Keeper({ read: state, load });
const selectTab = tabs("#code-tabs", [
  { label: "Source", panel: "source", open: () => (format = undefined) },
  ...FORMATS.map((own) => ({ label: own.label, panel: "output", open: () => void output.show((format = own), editor.source, options()) })),
]);

function load(loaded: State): void {
  const { name, source, kind, skia, ...rest } = (settings = loaded);
  header.choices = { name, kind, skia };
  preview.clear();
  preview.settings = rest;
  editor.load(source);
  tools.clear();
  selectTab(0);
  draw();
}

function edited(): void {
  tools.clear();
  keeper.changed();
  clearTimeout(pause);
  pause = window.setTimeout(draw, PAUSE_MS);
}

/** The clock and a moving pointer make no draft. */
function adjusted(): void {
  const [before, now] = [settings, (settings = state())];
  const differs = (field: keyof State) => JSON.stringify(before?.[field]) !== JSON.stringify(now[field]);
  if (differs("size")) tools.clear();
  const chosen = (state?: State) => {
    return JSON.stringify(Object.entries(state?.uniforms ?? {}).filter(([name]) => !preview.pointers.includes(name)));
  };
  if (differs("size") || differs("images") || chosen(before) !== chosen(now)) keeper.changed();
}

function draw(): void {
  clearTimeout(pause);
  pause = undefined;
  if (isHeld) preview.say("The picture is held back.");
  else void preview.show(editor.source, options());
  if (format) void output.show(format, editor.source, options());
  isHeld = false;
}

async function moment() {
  if (pause !== undefined) draw();
  const { source } = editor;
  return { source, options: await preview.drawOptions() };
}

function checked(diagnostics: Diagnostic[], isNew: boolean): void {
  const worst = errorsIn(diagnostics) > 0 ? "error" : "warning";
  Object.assign(verdict, { textContent: summary(diagnostics), className: diagnostics.length > 0 ? worst : "fine" });
  const { source } = editor;
  const items = diagnostics.slice(0, MAX_PROBLEMS).map((diagnostic) => item(diagnostic, source, actions));
  find("#problems", HTMLElement).replaceChildren(...items);
  void port.consider(diagnostics, isNew, options());
}

onClick("#format", () => editor.format());
for (const close of document.querySelectorAll("[data-close]")) close.addEventListener("click", () => close.closest("dialog")?.close());
// A file that is dropped beside the picture must not take the page's place.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

async function start(): Promise<void> {
  isHeld = await hasCrashed();
  if (isHeld) {
    const resume = () => {
      clearNotice();
      draw();
    };
    notify("This tab did not close properly. In case the shader was the cause, it is not drawn yet.", button("Draw it", resume));
  }
  await keeper.start();
}
void start();
