// `skslc/editor`: what an editor asks while someone types. Each function works on any text.
//
// Invariant: every place here is an index of a string, not a byte.

import { indexer } from "./diagnostic.js";
import { call } from "./engine.js";
import type { Options } from "./options.js";

export interface Range {
  start: number;
  end: number;
}

export type Class =
  | "variable"
  | "constant"
  | "uniform"
  | "parameter"
  | "field"
  | "function"
  | "method"
  | "struct"
  | "type"
  | "keyword"
  | "number"
  | "comment";

export interface Token extends Range {
  class: Class;
  declaration: boolean;
  builtin: boolean;
}

export interface Hover extends Range {
  /** A declaration, or a type and perhaps a value. */
  code: string;
  /** Markdown, as is each `docs` here. It may come from a comment in the shader. */
  docs: string | null;
}

/** Words that could replace a range, the nearest first. */
export interface Completions extends Range {
  words: { label: string; class: Class; detail: string; docs: string | null }[];
}

export interface Signatures {
  /** The ranges are in the label. */
  signatures: { label: string; parameters: Range[]; docs: string | null }[];
  /** The one that fits best. */
  active: number;
  /** The argument at the cursor. */
  argument: number;
}

/** The words, numbers and comments whose class is known, in order. */
export async function tokens(source: string, options: Options = {}): Promise<Token[]> {
  const [found] = await call<Token[]>("core", "tokens", source, options);
  return found.map(inIndicesOf(source));
}

export async function hover(source: string, at: number, options: Options = {}): Promise<Hover | null> {
  const found = await ask<Hover>("hover", source, at, options);
  return found && inIndicesOf(source)(found);
}

export async function complete(source: string, at: number, options: Options = {}): Promise<Completions | null> {
  const found = await ask<Completions>("complete", source, at, options);
  return found && inIndicesOf(source)(found);
}

/** The ways to make the innermost call around `at`. */
export async function signatures(source: string, at: number, options: Options = {}): Promise<Signatures | null> {
  const found = await ask<Signatures>("signatures", source, at, options);
  for (const signature of found?.signatures ?? []) {
    signature.parameters = signature.parameters.map(inIndicesOf(signature.label));
  }
  return found;
}

async function ask<T>(name: string, source: string, at: number, options: Options): Promise<T | null> {
  const request = { ...options, offset: new TextEncoder().encode(source.slice(0, at)).length };
  return (await call<T | null>("core", name, source, request))[0];
}

function inIndicesOf(text: string): <T extends Range>(bytes: T) => T {
  const index = indexer(text);
  return (bytes) => ({ ...bytes, start: index(bytes.start), end: index(bytes.end) });
}
