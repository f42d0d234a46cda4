// The options of the functions, named after the flags of the command.

export type Kind =
  | "shader"
  | "color-filter"
  | "blender"
  | "fragment"
  | "vertex"
  | "compute"
  | "mesh-vertex"
  | "mesh-fragment";

export interface Options {
  /** Names the source in diagnostics. Its suffix can give the kind, and `.agsl` adds Android's rules. */
  fileName?: string;
  /** Without it, the file's name and the source decide. */
  kind?: Kind;
  /** The oldest Skia that has to load the shader, as in `m120` or `android-13`. */
  skia?: string;
  /** Names of lints, or of the groups `unused` and `warnings`. */
  allow?: string[];
  warn?: string[];
  deny?: string[];
  /** Other values for global constants. */
  defines?: Record<string, string | number | boolean>;
  /** Texts by their paths. `#include` and the next three options find their files here. */
  files?: Record<string, string>;
  /** Paths of the files that stand before the source. */
  preludes?: string[];
  /** For each child that is to be fused in, the path of its effect. */
  children?: Record<string, string>;
  /** The path of the other program of a mesh. */
  meshPartner?: string;
  targetEnv?: "vulkan1.0" | "vulkan1.1" | "vulkan1.2" | "vulkan1.3" | "webgpu";
  optLevel?: 0 | 1;
  inline?: boolean;
  debugInfo?: boolean;
  strip?: boolean;
  rtFlip?: boolean;
  rtFlipOffset?: number;
  sharpen?: boolean;
  highPrecision?: boolean;
}

export type Language = "wgsl" | "metal" | "hlsl" | "glsl" | "essl";
export type TextFormat = Language | "spvasm" | "sksl" | "kotlin" | "typescript" | "csharp";

export interface CompileOptions extends Options {
  /** `spv` by default. */
  emit?: "spv" | TextFormat;
  /** Shortens the SkSL that is written, alone or in bindings. */
  minify?: boolean;
  /** The package of Kotlin's bindings, or the namespace of those for C#. */
  package?: string;
}

export interface DrawOptions extends Options {
  /** Width and height. Without it the first image decides, or else it is 512 by 512. */
  size?: [number, number];
  /** A string is read as `--uniform` reads it, so it can be a colour such as `#ff8000`. */
  uniforms?: Record<string, number | boolean | number[] | string>;
  /** The bytes of a PNG or a JPEG for each child or sampler. The others get a test picture. */
  images?: Record<string, Uint8Array>;
  /** In seconds. */
  time?: number;
  /** `half` rounds as a phone's GPU may. */
  precision?: "full" | "half";
  /** How many rounds loops may make before the shader counts as endless. */
  budget?: number;
}

/** Options as `crates/sksl-wasm/src/request.rs` reads them, and the bytes of their images. */
export function encode(options: DrawOptions): [json: string, files: Uint8Array] {
  const { defines, files, children, uniforms, images = {}, ...plain } = options;
  const pairs = (record: object = {}) => Object.entries(record).map(([name, value]) => [name, String(value)]);
  const bytes = new Uint8Array(Object.values(images).reduce((sum, image) => sum + image.length, 0));
  let end = 0;
  const ranges = Object.entries(images).map(([name, image]) => {
    bytes.set(image, end);
    return [name, { start: end, end: (end += image.length) }];
  });
  const lists = { defines: pairs(defines), files: pairs(files), children: pairs(children), uniforms: pairs(uniforms) };
  // JSON.stringify writes half a surrogate pair as an escape that no other language reads.
  const whole = (_: string, value: unknown) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
  return [JSON.stringify({ ...plain, ...lists, images: ranges }, whole), bytes];
}
