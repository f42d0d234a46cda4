// The preview's page: the playground's picture and controls, below a line that says what is wrong.
//
// Invariant: what a message holds goes into the page only as text.

import type { Kind } from "skslc";
import { Preview } from "skslc-preview";
import "skslc-preview/preview.css";

import type { Request, View } from "../src/preview/messages";
import "./page.css";

declare function acquireVsCodeApi(): { postMessage(request: Request): void };

const extension = acquireVsCodeApi();
const status = document.body.appendChild(Object.assign(document.createElement("p"), { id: "status", role: "status" }));
const stage = document.body.appendChild(document.createElement("main"));

/** A worker in a webview cannot reach the extension's files, so it gets copies. */
async function copyOf(name: string): Promise<string> {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${name}: status ${String(response.status)}`);
  return URL.createObjectURL(await response.blob());
}

function say(problem: View["problem"], hasPicture = false): void {
  status.replaceChildren();
  status.classList.toggle("error", problem?.place !== undefined);
  if (problem === undefined) return;
  if (problem.place !== undefined) {
    const link = Object.assign(document.createElement("button"), { textContent: problem.place });
    link.addEventListener("click", () => {
      extension.postMessage("reveal");
    });
    status.append(link, " ");
  }
  status.append(problem.message);
  if (hasPicture) status.append(Object.assign(document.createElement("small"), { textContent: "The picture is the last good one." }));
}

async function start(): Promise<void> {
  const [worker, wasm] = await Promise.all([copyOf("worker.js"), copyOf("full_bg.wasm")]);
  const preview = new Preview(stage, { worker, wasm });
  let last: View | undefined;
  window.addEventListener("message", ({ data: view }: MessageEvent<View>) => {
    const { subject, shader, problem } = view;
    const isAnother = subject !== last?.subject;
    if (isAnother) preview.clear();
    stage.hidden = shader === undefined;
    say(problem, shader !== undefined);
    if (shader && (isAnother || shader.text !== last?.shader?.text || shader.kind !== last.shader.kind)) {
      void preview.show(shader.text, { kind: shader.kind as Kind });
    }
    last = view;
  });
  extension.postMessage("ready");
}

start().catch((error: unknown) => {
  say({ message: `The preview cannot start: ${String(error)}` });
});
