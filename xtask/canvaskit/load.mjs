// Starts one release of CanvasKit.

import console from "node:console";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @import { CanvasKit } from "canvaskit-m153" */

const require = createRequire(import.meta.url);

/**
 * @param {string} milestone As in `m120`.
 * @returns {Promise<CanvasKit>}
 */
export function load(milestone) {
  const script = require.resolve(`canvaskit-${milestone}/bin/full/canvaskit.js`);
  /** @type {unknown} */
  const exported = require(script);
  const start = /** @type {(options: object) => Promise<CanvasKit>} */ (exported);
  // The older ones would fetch the binary by URL. Standard output is for answers alone.
  return start({ wasmBinary: readFileSync(script.replace(/js$/, "wasm")), print: console.error });
}
