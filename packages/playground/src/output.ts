// The tabs with what the source compiles to.
//
// Invariant: only the open tab is compiled, and it never shows the text of an earlier source.

import { EditorState } from "@codemirror/state";
import { EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Options, TextFormat } from "skslc";
import { Compiler, type Places, element, messageOf } from "skslc-preview";

import { colour, viewing } from "./editor/look.js";
import { copy, counted, find, onClick } from "./page.js";

export interface Format {
  label: string;
  emit: TextFormat | "json";
  /** Of the file that is downloaded. SPIR-V is shown as text, and downloaded as a module. */
  suffix: string;
}

export const FORMATS: Format[] = [
  { label: "SPIR-V", emit: "spvasm", suffix: "spv" },
  { label: "WGSL", emit: "wgsl", suffix: "wgsl" },
  { label: "Metal", emit: "metal", suffix: "metal" },
  { label: "HLSL", emit: "hlsl", suffix: "hlsl" },
  { label: "GLSL", emit: "glsl", suffix: "glsl" },
  { label: "GLSL ES", emit: "essl", suffix: "essl" },
  { label: "Kotlin", emit: "kotlin", suffix: "kt" },
  { label: "TypeScript", emit: "typescript", suffix: "ts" },
  { label: "C#", emit: "csharp", suffix: "cs" },
  { label: "Minified", emit: "sksl", suffix: "min.sksl" },
  { label: "Reflection", emit: "json", suffix: "json" },
];

const SECONDS = 20;

/** What all these languages share, roughly. The groups are named after the colours. */
const WORDS = new RegExp(
  [
    /(?<comment>\/\/.*|^\s*(?:; |\/?\*[ */]).*)/,
    /(?<uniform>"[^"]*")/,
    /(?<keyword>\b(?:Op[A-Z]\w*|if|else|for|while|loop|break|continue|return|struct|class|fn|fun|function|let|var|val|const|uniform|layout|import|export|using|public|private|static)\b)/,
    /(?<type>\b(?:void|bool|[fiu]32|(?:float|half|u?int|[iub]?vec|mat)[\dx]*)\b)/,
    /(?<number>(?<!%)\b\d[\w.]*)/,
    /(?<function>\b\w+(?=\())/,
  ].map(({ source }) => source).join("|"),
  "g",
);
const words = new MatchDecorator({
  regexp: WORDS,
  decoration: ({ groups = {} }) => colour(Object.keys(groups).find((name) => groups[name]) ?? ""),
});
const colours = ViewPlugin.define(
  (view) => ({
    marks: words.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = words.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
const reading = [viewing, EditorState.readOnly.of(true), EditorView.contentAttributes.of({ "aria-label": "Output" })];

export class Output {
  readonly #view = new EditorView({ parent: find("#output-text", HTMLElement) });
  readonly #status = find("#output-status", HTMLElement);
  readonly #compiler: Compiler;
  #asked?: { format: Format; source: string; options: Options };

  constructor(places: Places) {
    this.#compiler = new Compiler(places, SECONDS);
    onClick("#copy-output", async () => {
      this.#status.textContent = (await copy(this.#view.state.doc.toString())) ? "Copied" : "This browser does not allow copying";
    });
    onClick("#save-output", () => this.#download());
  }

  async show(format: Format, source: string, options: Options): Promise<void> {
    const asked = (this.#asked = { format, source, options });
    this.#set("", "Compiling…", false);
    try {
      const text = await this.#compile(asked.format.emit, source, options);
      if (asked === this.#asked) this.#set(text, counted(new TextEncoder().encode(text).length, "byte"), true);
    } catch (error) {
      if (asked === this.#asked) this.#set(error instanceof Error ? error.message : "", `No ${format.label} for this shader`, false);
    }
  }

  async #compile(emit: Format["emit"], source: string, options: Options): Promise<string> {
    if (emit === "json") return JSON.stringify(await this.#compiler.call("reflect", source, options), null, 2);
    return (await this.#compiler.call("compile", source, { ...options, emit, minify: emit === "sksl" })).output as string;
  }

  #set(doc: string, status: string, isGood: boolean): void {
    const wraps = !isGood || this.#asked?.format.emit === "sksl";
    this.#view.setState(EditorState.create({ doc, extensions: [reading, isGood ? colours : [], wraps ? EditorView.lineWrapping : []] }));
    this.#status.textContent = status;
    for (const id of ["#copy-output", "#save-output"]) find(id, HTMLButtonElement).disabled = !isGood;
  }

  async #download(): Promise<void> {
    if (!this.#asked) return;
    const { format, source, options } = this.#asked;
    try {
      const isModule = format.emit === "spvasm";
      const content = isModule ? (await this.#compiler.call("compile", source, options)).output : this.#view.state.doc.toString();
      const href = URL.createObjectURL(new Blob([content]));
      element("a", { href, download: options.fileName?.replace(/sksl$/, format.suffix) ?? "" }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      this.#status.textContent = messageOf(error);
    }
  }
}
