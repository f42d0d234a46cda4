// Gives the verdicts of the release of Skia that its argument names, such as `m120`.
//
// It prints `ready`, and then answers each line `[suffix, text, null]` with `null` or Skia's errors, all in JSON.
// CanvasKit makes only shaders. If Skia crashes, so does this process, with status 70.

import console from "node:console";
import process from "node:process";
import { createInterface } from "node:readline";

import { load } from "./load.mjs";

const kit = await load(process.argv[2]);

/**
 * @param {string} text
 * @returns {string | null}
 */
function judge(text) {
  let errors = "error";
  const effect = kit.RuntimeEffect.Make(text, (message) => (errors = message));
  effect?.delete();
  return effect ? null : errors;
}

console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  /** @type {unknown} */
  const request = JSON.parse(line);
  const [, text] = /** @type {[string, string]} */ (request);
  try {
    console.log(JSON.stringify(judge(text)));
  } catch {
    process.exit(70);
  }
}
