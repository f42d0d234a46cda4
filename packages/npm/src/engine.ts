// Loads the two WebAssembly modules on their first use, and calls them.
//
// Invariant: an instance that has trapped is replaced at once, so a failed call does not spoil the next.

import { load } from "#load";

import { type Diagnostic, SkslError } from "./diagnostic.js";
import { type Options, encode } from "./options.js";

type Glue = typeof import("#core");
/** `core` has what checking and editing need, and `full` has the rest. */
export type Part = "core" | "full";

// Bundlers find the files by these very expressions.
const parts: Record<Part, { file: () => URL; glue: () => Promise<Glue>; loaded?: Promise<Glue> }> = {
  core: { file: () => new URL("../wasm/core_bg.wasm", import.meta.url), glue: () => import("#core") },
  full: { file: () => new URL("../wasm/full_bg.wasm", import.meta.url), glue: () => import("#full") },
};

/** Says where `core_bg.wasm` and `full_bg.wasm` are, for a bundler that does not carry them along. */
export function locateWasm(locate: (name: string) => URL): void {
  for (const [name, part] of Object.entries(parts)) part.file = () => locate(`${name}_bg.wasm`);
}

function ready(name: Part): Promise<Glue> {
  const part = parts[name];
  const start = async () => {
    const [glue, module] = await Promise.all([part.glue(), load(part.file())]);
    await glue.default({ module_or_path: module });
    return glue;
  };
  return (part.loaded ??= start().catch((error: unknown) => {
    // The network may be back for the next call.
    delete part.loaded;
    throw error;
  }));
}

type Answer<T> = { value: T } | { message: string; diagnostics: Diagnostic[] };

/** The result of the function `name` of `crates/sksl-wasm`, and the bytes that go with it. */
export async function call<T>(part: Part, name: string, source: string, options: Options = {}): Promise<[T, Uint8Array]> {
  if (typeof source !== "string") throw new TypeError(`\`${name}\` takes the shader as a string`);
  const [json, files] = encode(options);
  const glue = await ready(part);
  let reply;
  try {
    reply = glue.call(name, source, json, files);
  } catch (trap) {
    glue.__wbg_reset_state();
    throw trapped(trap);
  }
  const [answer, bytes] = [JSON.parse(reply.json) as Answer<T>, reply.bytes];
  reply.free();
  if ("value" in answer) return [answer.value, bytes];
  throw new SkslError(answer.message, answer.diagnostics);
}

/** An engine gives WebAssembly less stack and memory than the command has, and a panic cannot be caught there. */
function trapped(trap: unknown): SkslError {
  const message = "this shader is too deep or too large for the WebAssembly build of skslc";
  const notes = ["help: the `skslc` command has more room", `note: the engine says: ${String(trap)}`];
  return new SkslError(message, [{ severity: "error", code: null, message, labels: [], notes, fixes: [] }]);
}
