// Follows the cursor and the edits, and asks the server which shader they mean.
//
// Invariant: one question is out at a time, and an answer about a text that has changed since is dropped. Without a
// preview, the server is asked only whether a host file deserves the button.

import { basename } from "node:path";
import {
  commands,
  Disposable,
  languages,
  window,
  workspace,
  type FileSystemWatcher,
  type Location,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type * as lsp from "vscode-languageclient/node";

import { isServed } from "../client";
import type { Shader, View } from "./messages";
import { moved } from "./offset";

/** The result of `skslc/shaderAt`. */
type Answer = { name: string; isShown: boolean } & (
  | Shader
  | { error: { message: string; location?: lsp.Location | null } }
);

interface Place {
  document: TextDocument;
  offset: number;
}

/** In milliseconds, how long events are gathered with a preview and without one. */
const PAUSE = { watched: 30, idle: 300 };

const NO_SHADER = "Put the cursor in a shader: in its own file, or in a string whose whole text skslc can work out.";
const LOST = "skslc no longer finds this shader, or cannot work out its text.";
const TOO_OLD = "The skslc that was started is too old for the preview. Clear sksl.path to use the extension's own.";

export class Follower implements Disposable {
  /** Where the problem of the view is. */
  errorLocation: Location | undefined;
  /** The server, or why there is none. */
  #server: lsp.LanguageClient | string = "The language server is starting.";
  #watcher: ((view: View) => void) | undefined;
  #view: View = { subject: 0 };
  /** The last one, since there is none while the preview has the focus. */
  #editor: TextEditor | undefined = window.activeTextEditor;
  /** Where the cursor was when it chose the shader of the view. */
  #shown: Place | undefined;
  #edits = 0;
  #timer: NodeJS.Timeout | undefined;
  #asking = Promise.resolve();
  readonly #listeners: Disposable;

  constructor(files: FileSystemWatcher) {
    const refresh = () => {
      this.#refresh();
    };
    const refreshView = () => {
      if (this.#watcher) this.#refresh();
    };
    this.#listeners = Disposable.from(
      window.onDidChangeActiveTextEditor((editor) => {
        this.#editor = editor ?? this.#editor;
        refresh();
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === this.#editor) refresh();
      }),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (!isServed(document)) return;
        if (this.#shown?.document.uri.toString() === document.uri.toString()) {
          this.#shown = { document, offset: moved(this.#shown.offset, contentChanges) };
        }
        this.#edits++;
        refresh();
      }),
      // The server publishes once it has heard of a change on disk. It does not for a shader that is closed.
      ...[languages.onDidChangeDiagnostics, files.onDidChange, files.onDidCreate, files.onDidDelete].map((event) =>
        event(refreshView),
      ),
    );
  }

  use(server: lsp.LanguageClient | string): void {
    const isOld = (client: lsp.LanguageClient) =>
      (client.initializeResult?.capabilities.experimental as { shaderAt?: unknown } | undefined)?.shaderAt !== true;
    this.#server = typeof server !== "string" && isOld(server) ? TOO_OLD : server;
    this.#refresh();
  }

  /** Gives `watcher` the view at once, and again whenever it changes. */
  watch(watcher: (view: View) => void): void {
    this.#watcher = watcher;
    watcher(this.#view);
    this.#refresh();
  }

  unwatch(): void {
    this.#watcher = this.#shown = undefined;
    this.#view = { subject: this.#view.subject + 1 };
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#listeners.dispose();
  }

  #refresh(): void {
    const start = () => {
      this.#asking = this.#asking.then(async () => {
        this.#timer = undefined;
        await this.#ask().catch((error: unknown) => {
          this.#tell(`The language server has no answer: ${error instanceof Error ? error.message : String(error)}`);
        });
      });
    };
    this.#timer ??= setTimeout(start, this.#watcher ? PAUSE.watched : PAUSE.idle);
  }

  #cursor(): Place | undefined {
    const editor = this.#editor?.document.isClosed === false ? this.#editor : window.visibleTextEditors[0];
    if (editor === undefined || !isServed(editor.document)) return undefined;
    return { document: editor.document, offset: editor.document.offsetAt(editor.selection.active) };
  }

  async #ask(): Promise<void> {
    const [server, edits, cursor] = [this.#server, this.#edits, this.#cursor() ?? this.#shown];
    if (typeof server === "string" || cursor === undefined) {
      this.#tell(typeof server === "string" ? server : NO_SHADER);
      return;
    }
    if (!this.#watcher && cursor.document.languageId === "sksl") return;
    const parameters = ({ document, offset }: Place) =>
      server.code2ProtocolConverter.asTextDocumentPositionParams(document, document.positionAt(offset));
    const shown = this.#shown && parameters(this.#shown);
    const answer = await server.sendRequest<Answer | null>("skslc/shaderAt", { ...parameters(cursor), shown });
    if (edits !== this.#edits) return;
    const { uri } = cursor.document;
    const isHere = answer !== null && (!answer.isShown || this.#shown?.document === cursor.document);
    // A remote file has the one, and a local file the other.
    void commands.executeCommand("setContext", "sksl.shaderUnderCursor", isHere ? [uri.path, uri.fsPath] : []);
    if (answer === null) this.#tell(this.#shown ? LOST : NO_SHADER);
    else if (this.#watcher) this.#take(answer, cursor, server);
  }

  #take(answer: Answer, cursor: Place, server: lsp.LanguageClient): void {
    const { name, isShown } = answer;
    // An edit may have pushed the place out of its shader, which the cursor has then found again.
    const isSame = isShown || (name === this.#view.name && this.#shown?.document === cursor.document);
    const { subject, shader }: View = isSame ? this.#view : { subject: this.#view.subject + 1 };
    if (!isShown) this.#shown = cursor;
    if ("error" in answer) {
      const { message, location } = answer.error;
      const at = location ? server.protocol2CodeConverter.asLocation(location) : undefined;
      const place = at && `${basename(at.uri.path)}:${String(at.range.start.line + 1)}`;
      this.#show({ subject, name, shader, problem: { message, place } }, at);
    } else {
      this.#show({ subject, name, shader: { text: answer.text, kind: answer.kind } });
    }
  }

  #tell(message: string): void {
    if (this.#watcher) this.#show({ ...this.#view, problem: { message } });
  }

  #show(view: View, errorLocation?: Location): void {
    const isNew = JSON.stringify(view) !== JSON.stringify(this.#view);
    [this.#view, this.errorLocation] = [view, errorLocation];
    if (isNew) this.#watcher?.(view);
  }
}
