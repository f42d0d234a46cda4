// A shader's interface, as `skslc reflect` prints it. The manual's page on reflection explains each field.

import type { Kind } from "./options.js";

export interface Member {
  name: string;
  type: string;
  /** `null` for no array, and 0 for an unsized one. */
  array_length: number | null;
  inner_lengths: number[];
  color: boolean;
  half_precision: boolean;
  offset: number;
  size: number;
  /** Where it is in the tightly packed data that Skia takes. */
  skia_offset: number;
  skia_size: number;
  array_stride: number | null;
  matrix_stride: number | null;
  row_major: boolean;
  range: [number, number] | null;
  default: number[] | null;
  /** The fields of a struct. */
  members: Member[] | null;
}

export interface Block {
  name: string;
  layout: string;
  size: number;
  members: Member[];
}

/** Where a host finds a resource in the text of another language. */
export interface Target {
  name: string;
  slot: string;
}

export interface Binding {
  name: string;
  set: number;
  binding: number;
  kind: string;
  array_length: number | null;
  access: string;
  format: string | null;
  input_attachment_index: number | null;
  multisampled: boolean;
  texture: { dimension: string; array: boolean; sample_type: string } | null;
  comparison: boolean;
  block: Block | null;
  target: Target | null;
}

export interface Child {
  name: string;
  kind: "shader" | "color-filter" | "blender";
  index: number;
  texture_binding: number | null;
  sampler_binding: number | null;
}

export interface StageVariable {
  name: string;
  type: string;
  array_length: number | null;
  location: number | null;
  index: number | null;
  interpolation: string | null;
  builtin: boolean;
  members: Member[] | null;
}

export interface Reflection {
  kind: Kind;
  entry_point: string;
  uniforms: Member[];
  uniforms_size: number;
  uniforms_skia_size: number;
  children: Child[];
  bindings: Binding[];
  push_constants: (Block & { target: Target | null }) | null;
  inputs: StageVariable[];
  outputs: StageVariable[];
  workgroup_size: [number, number, number] | null;
  workgroup_size_ids: [number | null, number | null, number | null];
  specialization_constants: { name: string; id: number; type: string; default: number | boolean }[];
  extras: (Target & { kind: string })[];
}
