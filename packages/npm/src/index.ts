// The compiler as WebAssembly, for Node.js and browsers.
//
// Invariant: a function gives what the command of its name gives. One without a result throws a `SkslError`.

import { type Diagnostic, SkslError } from "./diagnostic.js";
import { call } from "./engine.js";
import type { CompileOptions, DrawOptions, Language, Options, TextFormat } from "./options.js";
import type { Reflection } from "./reflection.js";

export * from "./diagnostic.js";
export { locateWasm } from "./engine.js";
export type { CompileOptions, DrawOptions, Kind, Language, Options, TextFormat } from "./options.js";
export type * from "./reflection.js";
export * from "./stage.js";

export interface Compiled<Output> {
  output: Output;
  warnings: Diagnostic[];
}

export interface Upgraded {
  text: string;
  /** The message of each fix that was applied. */
  fixes: string[];
  /** What the port has dropped or renamed. */
  notes: string[];
  /** What is left, in `text`. */
  diagnostics: Diagnostic[];
}

export interface Finding extends Diagnostic {
  /** With these added to the options, `probe` shows it again. It is absent from what needed no run. */
  witness?: { point: [number, number]; uniforms: Record<string, string>; precision: "full" | "half" } | null;
}

export interface Picture {
  png: Uint8Array;
  size: [number, number];
  /** What the options left out, which may explain an unexpected picture. */
  notes: string[];
  warnings: Diagnostic[];
}

export interface Probe {
  /** Each assignment and return, with its line and its value. */
  text: string;
  /** The error of a run that did not end. */
  diagnostics: Diagnostic[];
}

/** The errors and warnings of a shader, in source order. */
export function check(source: string, options: Options = {}): Promise<Diagnostic[]> {
  return diagnosed(call<Diagnostic[]>("core", "check", source, options));
}

/** SPIR-V, or the text that `emit` names. */
export function compile(source: string, options?: CompileOptions & { emit?: "spv" }): Promise<Compiled<Uint8Array>>;
export function compile(source: string, options: CompileOptions & { emit: TextFormat }): Promise<Compiled<string>>;
export function compile(source: string, options?: CompileOptions): Promise<Compiled<Uint8Array | string>>;
export async function compile(source: string, options: CompileOptions = {}): Promise<Compiled<Uint8Array | string>> {
  const [{ output, warnings }, bytes] = await call<Compiled<string | undefined>>("full", "compile", source, options);
  return { output: output ?? bytes, warnings };
}

/** The interface of a shader, with the names and slots of the language that `emit` names. */
export async function reflect(source: string, options: Options & { emit?: Language } = {}): Promise<Reflection> {
  const [json] = await call<string>("full", "reflect", source, options);
  return JSON.parse(json) as Reflection;
}

/** A shader in the one style. Only syntax errors keep it from that. */
export async function format(source: string, options: Options = {}): Promise<string> {
  return (await call<string>("core", "format", source, options))[0];
}

/** Ports GLSL, Shadertoy or older SkSL. */
export async function upgrade(source: string, options: Options = {}): Promise<Upgraded> {
  return (await call<Upgraded>("full", "upgrade", source, options))[0];
}

/** Runs a shader, and gives its errors and what will go wrong on a device. */
export function sanitize(source: string, options: DrawOptions = {}): Promise<Finding[]> {
  return diagnosed(call<Finding[]>("full", "sanitize", source, options));
}

/** Draws a shader on the CPU. */
export async function render(source: string, options: DrawOptions = {}): Promise<Picture> {
  const [picture, png] = await call<Omit<Picture, "png">>("full", "render", source, options);
  return { ...picture, png };
}

/** What a shader does at `point`. The centre of the top left pixel is `[0.5, 0.5]`. */
export async function probe(source: string, options: DrawOptions & { point: [number, number] }): Promise<Probe> {
  return (await call<Probe>("full", "probe", source, options))[0];
}

/** Where diagnostics are the result, a shader that stops the compiler is no exception. */
async function diagnosed(reply: Promise<[Diagnostic[], Uint8Array]>): Promise<Diagnostic[]> {
  try {
    return (await reply)[0];
  } catch (error) {
    if (error instanceof SkslError && error.diagnostics.length > 0) return error.diagnostics;
    throw error;
  }
}
