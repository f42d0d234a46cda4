// Takes the `.frag`, `.vert` and `.comp` files that are SkSL, and leaves the rest to GLSL's tools.
//
// Invariant: a file is switched at most once, so a language that the user then picks stays.

import { Disposable, languages, workspace, type TextDocument } from "vscode";

import { isSkslUnderSharedSuffix } from "./dialect";

export function claimSharedSuffixes(): Disposable {
  const claimed = new Set<string>();
  function claim(document: TextDocument): void {
    const key = document.uri.toString();
    if (document.languageId === "sksl" || claimed.has(key)) return;
    if (isSkslUnderSharedSuffix(document.uri.path, document.getText())) {
      claimed.add(key);
      void languages.setTextDocumentLanguage(document, "sksl");
    }
  }
  workspace.textDocuments.forEach(claim);
  // A change of language closes the document and opens it again at once. A real close does not.
  const closed = workspace.onDidCloseTextDocument((document) => {
    if (document.isClosed) claimed.delete(document.uri.toString());
  });
  const opened = workspace.onDidOpenTextDocument(claim);
  return Disposable.from(opened, closed);
}
