// The preview's panel beside the editor.
//
// Invariant: there is at most one. Its page holds no text of the user's, which comes only in messages, and it can load
// nothing but the extension's own folder `dist/webview`.

import { randomUUID } from "node:crypto";
import { commands, Disposable, Uri, ViewColumn, window, type Location, type Webview, type WebviewPanel } from "vscode";

import type { Follower } from "./follower";
import type { Request } from "./messages";

/** Names the command, and the kind of panel. */
const ID = "sksl.preview";
const TITLE = "SkSL Preview";

export function registerPreview(extension: Uri, follower: Follower): Disposable {
  const folder = Uri.joinPath(extension, "dist", "webview");
  let current: WebviewPanel | undefined;

  function adopt(panel: WebviewPanel): void {
    current?.dispose();
    current = panel;
    const { webview } = panel;
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    webview.html = page(webview, folder);
    const listener = webview.onDidReceiveMessage((request: Request) => {
      switch (request) {
        case "ready":
          follower.watch((view) => {
            panel.title = view.name === undefined ? TITLE : `Preview ${view.name}`;
            void webview.postMessage(view);
          });
          break;
        case "reveal":
          if (follower.errorLocation) reveal(follower.errorLocation);
      }
    });
    panel.onDidDispose(() => {
      listener.dispose();
      follower.unwatch();
      current = undefined;
    });
  }

  return Disposable.from(
    commands.registerCommand(ID, () => {
      const beside = { viewColumn: ViewColumn.Beside, preserveFocus: true };
      if (current) current.reveal(undefined, true);
      // Without its context, a hidden page would lose the values of its controls.
      else adopt(window.createWebviewPanel(ID, TITLE, beside, { retainContextWhenHidden: true }));
    }),
    window.registerWebviewPanelSerializer(ID, {
      deserializeWebviewPanel(panel) {
        adopt(panel);
        return Promise.resolve();
      },
    }),
  );
}

/** Shows a place in an editor that is already there, so that it does not cover the preview. */
function reveal({ uri, range }: Location): void {
  const editors = window.visibleTextEditors;
  const editor = editors.find(({ document }) => document.uri.toString() === uri.toString()) ?? editors[0];
  void window.showTextDocument(uri, { selection: range, viewColumn: editor?.viewColumn ?? ViewColumn.Beside });
}

function page(webview: Webview, folder: Uri): string {
  const nonce = randomUUID();
  const file = (name: string) => webview.asWebviewUri(Uri.joinPath(folder, name)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`,
    `style-src ${webview.cspSource}`,
    `connect-src ${webview.cspSource} blob:`,
    // A webview can start a worker from nothing else.
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${file("page.css")}">
  </head>
  <body><script type="module" nonce="${nonce}" src="${file("page.js")}"></script></body>
</html>`;
}
