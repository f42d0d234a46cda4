// The worker that `compiler.ts` starts.
//
// Invariant: a job gets a `started` once the compiler is loaded, and one result.

import * as skslc from "skslc";

/** A stage, with what its `in` variables are called. */
export interface Staged extends skslc.Stage {
  inputs: skslc.StageVariable[];
}

/** An image for a child that the shader does not have just now is no error. */
async function stage(source: string, options: skslc.DrawOptions): Promise<Staged> {
  const { images = {}, ...plain } = options;
  let staged = await skslc.stage(source, plain);
  const known = Object.entries(images).filter(([name]) => staged.textures.some((texture) => texture.name === name));
  if (known.length > 0) staged = await skslc.stage(source, { ...plain, images: Object.fromEntries(known) });
  return { ...staged, inputs: (await skslc.reflect(source, plain)).inputs };
}

const { compile, reflect, upgrade, sanitize, render, probe } = skslc;
const functions = { stage, compile, reflect, upgrade, sanitize, render, probe };
export type Functions = typeof functions;

export interface Job {
  wasm: string;
  name: keyof Functions;
  source: string;
  options: skslc.Options;
}

export type Reply = { started: true } | { value: unknown } | { message: string; diagnostics: skslc.Diagnostic[] };

const reply: (message: Reply) => void = self.postMessage.bind(self);
let isLoaded = false;

async function run({ wasm, name, source, options }: Job): Promise<void> {
  try {
    if (!isLoaded) {
      skslc.locateWasm(() => new URL(wasm));
      await upgrade("");
      isLoaded = true;
    }
    reply({ started: true });
    const call = functions[name] as (source: string, options: skslc.Options) => Promise<unknown>;
    reply({ value: await call(source, options) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    reply({ message, diagnostics: error instanceof skslc.SkslError ? error.diagnostics : [] });
  }
}

self.onmessage = (event: MessageEvent<Job>) => void run(event.data);
