// The extension's entry point. Everything that it knows about a shader comes from `skslc lsp`.
//
// Invariant: at most one server runs, and a missing one is not reported to someone who has only
// opened a file of another language.

import { commands, window, workspace, type ExtensionContext } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { createClient } from "./client";
import { Follower } from "./preview/follower";
import { registerPreview } from "./preview/panel";
import { findProgram, ownProgram } from "./program";
import { claimSharedSuffixes } from "./suffixes";

let client: LanguageClient | undefined;
let pending = Promise.resolve();

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("SkSL");
  const watcher = workspace.createFileSystemWatcher(
    "**/{skslc.toml,*.sksl,*.agsl,*.rts,*.rtcf,*.rtb,*.mvert,*.mfrag,*.compute,*.comp,*.frag,*.vert}",
  );
  const follower = new Follower(watcher);
  let unreported: string | undefined;

  async function report(): Promise<void> {
    const problem = unreported;
    unreported = undefined;
    if (problem !== undefined && (await window.showErrorMessage(problem, "Open Settings"))) {
      await commands.executeCommand("workbench.action.openSettings", "sksl.path");
    }
  }

  function restart(asked: boolean): void {
    pending = pending
      .then(async () => {
        await stop();
        const setting = workspace.getConfiguration("sksl").get<string>("path", "");
        const surroundings = {
          searchPath: process.env.PATH ?? "",
          folders: workspace.workspaceFolders?.map((folder) => folder.uri.fsPath) ?? [],
          isTrusted: workspace.isTrusted,
        };
        const found = await (setting ? findProgram(setting, surroundings) : ownProgram(context.extensionPath, surroundings));
        unreported = undefined;
        if ("program" in found) {
          log.appendLine(`Starting ${found.program}`);
          client = createClient(found.program, watcher, log);
          await client.start();
          follower.use(client);
        } else {
          unreported = found.problem;
          log.appendLine(unreported);
          follower.use(found.problem);
          if (asked || workspace.textDocuments.some((document) => document.languageId === "sksl")) {
            void report();
          }
        }
      })
      .catch((error: unknown) => {
        log.appendLine(String(error));
        follower.use(`The language server did not start: ${String(error)}`);
      });
  }

  context.subscriptions.push(
    log,
    watcher,
    follower,
    registerPreview(context.extensionUri, follower),
    claimSharedSuffixes(),
    commands.registerCommand("sksl.restart", () => {
      restart(true);
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sksl.path")) restart(true);
    }),
    workspace.onDidGrantWorkspaceTrust(() => {
      restart(false);
    }),
    workspace.onDidOpenTextDocument((document) => {
      if (document.languageId === "sksl") void report();
    }),
  );
  restart(false);
}

export async function deactivate(): Promise<void> {
  await pending;
  await stop();
}

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.dispose();
}
