// All that a link or a draft holds. docs/playground.md describes it.
//
// Invariant: old links open for ever, so no field changes its meaning, and a new one has a default.

import type { Kind, Options } from "skslc";
import { type Settings, defaultSettings, readSettings } from "skslc-preview";

import { built } from "../built.js";

export interface State extends Settings {
  name: string;
  source: string;
  /** Empty if the source decides. */
  kind: Kind | "";
  /** Empty for the newest. */
  skia: string;
}

export const KINDS: Record<State["kind"], string> = {
  "": "Detect",
  shader: "Shader",
  "color-filter": "Colour filter",
  blender: "Blender",
  fragment: "Fragment",
  vertex: "Vertex",
  compute: "Compute",
  "mesh-vertex": "Mesh vertex",
  "mesh-fragment": "Mesh fragment",
};

export function newState(source: string, name = "shader"): State {
  return { name, source, kind: "", skia: "", ...defaultSettings() };
}

/** Throws if `json`, which anyone may have written, is not a state. */
export function readState(json: unknown): State {
  if (typeof json !== "object" || json === null) throw new Error("it holds no shader");
  const { name = "shader", source, kind = "", skia = "" } = json as Record<string, unknown>;
  if (typeof source !== "string") throw new Error("it holds no shader");
  if (typeof name !== "string") throw new Error('its "name" is not valid');
  if (typeof kind !== "string" || !Object.hasOwn(KINDS, kind)) throw new Error('its "kind" is not known here');
  const version = ["", ...built.androids, ...built.milestones].find((known) => known === skia);
  if (version === undefined) throw new Error('its "skia" is not known here');
  return { name, source, kind: kind as State["kind"], skia: version, ...readSettings(json) };
}

/** The name without what a file's name cannot hold. */
export function stemOf({ name }: Pick<State, "name">): string {
  return name.replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 60) || "shader";
}

export function optionsOf(state: Pick<State, "name" | "kind" | "skia">): Options {
  // This suffix says nothing of the kind, so that any shader can be pasted over any other.
  return { fileName: `${stemOf(state)}.sksl`, kind: state.kind || undefined, skia: state.skia || undefined };
}
