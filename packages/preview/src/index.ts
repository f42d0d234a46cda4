// The live picture of a shader, with its controls. A host also bundles `worker.ts` and `preview.css`.

export { Compiler, type Places, refusal } from "./compiler.js";
export { button, element, messageOf } from "./dom.js";
export { type Host, type Mark, Preview } from "./preview.js";
export { type Pair, type Settings, defaultSettings, fromBase64, readSettings, toBase64 } from "./settings.js";
