// The connection to `skslc lsp`.
//
// Invariant: in a file of another language the server only adds to what that language's own
// extension does. It is never offered there as a formatter, a highlighter or an outline.

import { dirname } from "node:path";
import { languages, type FileSystemWatcher, type OutputChannel, type TextDocument } from "vscode";
import { LanguageClient, TextDocumentSyncKind, type StaticFeature } from "vscode-languageclient/node";

/** The languages whose string literals may hold shaders. */
const HOSTS = [
  "kotlin",
  "java",
  "javascript",
  "javascriptreact",
  "typescript",
  "typescriptreact",
  "csharp",
  "python",
  "rust",
];

const SHADER_FILES = ["file", "untitled"].map((scheme) => ({ scheme, language: "sksl" }));
const HOST_FILES = [
  ...HOSTS.map((language) => ({ scheme: "file", language })),
  // VS Code knows no Kotlin unless another extension adds it.
  { scheme: "file", pattern: "**/*.{kt,kts}" },
];

/** Whether the server is shown this file. */
export function isServed(document: TextDocument): boolean {
  return languages.match([...SHADER_FILES, ...HOST_FILES], document) > 0;
}

/** `program` is an absolute path. */
export function createClient(program: string, watcher: FileSystemWatcher, log: OutputChannel): LanguageClient {
  const client = new LanguageClient(
    "sksl",
    "SkSL",
    // By default it would run in the workspace, where Windows looks for libraries.
    { command: program, args: ["lsp"], options: { cwd: dirname(program) } },
    {
      documentSelector: SHADER_FILES,
      synchronize: { fileEvents: watcher },
      outputChannel: log,
    },
  );
  client.registerFeature(embeddedShaders(client));
  return client;
}

/** Shows the server the host files too, and asks it for quick fixes in them. */
function embeddedShaders(client: LanguageClient): StaticFeature {
  const id = "embedded";
  return {
    initialize({ textDocumentSync: sync }) {
      const syncKind = (typeof sync === "object" ? sync.change : sync) ?? TextDocumentSyncKind.Full;
      const registerOptions = { documentSelector: HOST_FILES, syncKind };
      client.getFeature("textDocument/didOpen").register({ id, registerOptions });
      client.getFeature("textDocument/didChange").register({ id, registerOptions });
      client.getFeature("textDocument/didClose").register({ id, registerOptions });
      client.getFeature("textDocument/codeAction").register({ id, registerOptions });
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  };
}
