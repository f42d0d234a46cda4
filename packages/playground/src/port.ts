// Offers to port what was pasted, if it is GLSL or older SkSL.
//
// Invariant: the text changes only at the press of the button, in one step that can be undone.

import type { Diagnostic, Options, Upgraded } from "skslc";
import { Compiler, type Places, button, element } from "skslc-preview";

import type { Editor } from "./editor/editor.js";
import { errorsIn } from "./findings.js";
import { counted, find, prose } from "./page.js";

const SECONDS = 20;

export class PortOffer {
  readonly #banner = find("#port", HTMLElement);
  readonly #compiler: Compiler;
  /** An offer follows the edits of its text until it is taken, declined or needless. */
  #isWanted = false;
  #ported?: string;

  constructor(
    places: Places,
    private readonly editor: Editor,
  ) {
    this.#compiler = new Compiler(places, SECONDS);
  }

  async consider(diagnostics: Diagnostic[], isNew: boolean, options: Options): Promise<void> {
    const { source } = this.editor;
    if (source === this.#ported) return;
    const errors = errorsIn(diagnostics);
    this.#isWanted = (this.#isWanted || isNew) && errors > 0;
    const port = this.#isWanted ? await this.#best(source, options) : undefined;
    if (source !== this.editor.source) return;
    const left = port ? errorsIn(port.diagnostics) : errors;
    if (port && port.text !== source && (left < errors || port.fixes.length > 1)) this.#offer(source, port, left);
    else this.#close();
  }

  /** An effect is what an app can load, so that is tried before the kind that the source has. */
  async #best(source: string, options: Options): Promise<Upgraded | undefined> {
    let best: Upgraded | undefined;
    for (const kind of new Set([options.kind ?? "shader", options.kind] as const)) {
      if (source !== this.editor.source || (best && errorsIn(best.diagnostics) === 0)) break;
      const port = await this.#compiler.call("upgrade", source, { ...options, kind, fileName: "pasted.glsl" }).catch(() => undefined);
      if (port && (!best || errorsIn(port.diagnostics) < errorsIn(best.diagnostics))) best = port;
    }
    return best;
  }

  #offer(source: string, port: Upgraded, left: number): void {
    const rest = left > 0 ? `, and leaves ${counted(left, "error")} to you` : "";
    const text = `This looks like GLSL or older SkSL. The port makes ${counted(port.fixes.length, "change")}${rest}.`;
    const take = () => {
      this.#close();
      this.#ported = port.text;
      this.editor.replace(source, port.text);
      const notes = port.notes.map((note) => element("span", {}, ...prose(`Note: ${note}`)));
      if (notes.length > 0) this.#banner.append(element("p", {}, ...notes), button("Dismiss", this.#close.bind(this)));
    };
    const buttons = [button("Port to SkSL", take, { class: "primary" }), button("Not now", this.#close.bind(this))];
    this.#banner.replaceChildren(element("p", {}, text), ...buttons);
  }

  #close(): void {
    this.#isWanted = false;
    this.#ported = undefined;
    this.#banner.replaceChildren();
  }
}
