// What a page needs to draw a shader with WebGL 2.

import type { Diagnostic } from "./diagnostic.js";
import { call } from "./engine.js";
import type { DrawOptions } from "./options.js";

/** What a uniform's name and type say that it is. */
export type Usual =
  | "Resolution"
  | "ImageResolution"
  | "ChannelResolution"
  | "Time"
  | "TimeDelta"
  | "Frame"
  | "FrameRate"
  | "Flip";

/** A uniform that the options have not set. */
export interface Control {
  /** As `uniforms` takes it. */
  name: string;
  type: string;
  /** Its index in `blocks`. */
  block: number;
  /** Each has four bytes. Matrices go by columns. */
  components: { offset: number; scalar: "float" | "int" | "uint" | "bool" }[];
  usual: Usual | null;
  color: boolean;
  range: [number, number] | null;
  default: number[] | null;
}

/** A `uniform` is the name in the text, or `null` if the code does not use that resource. */
export interface Stage {
  /** A fragment shader in GLSL ES 3.00. It takes the row where `gl_FragCoord.y` is 0.5 for the top. */
  text: string;
  size: [number, number];
  /** Uniform blocks, filled in as `render` would for these options. */
  blocks: { uniform: string | null; bytes: Uint8Array }[];
  /** Premultiplied RGBA, by rows from the top. Filter it linearly, and clamp it at the edges. */
  textures: { name: string; uniform: string | null; size: [number, number]; pixels: Uint8Array }[];
  controls: Control[];
  warnings: Diagnostic[];
}

/** A {@link Stage} with ranges of the reply in place of bytes. */
interface Packed extends Omit<Stage, "blocks" | "textures"> {
  blocks: { uniform: string | null; bytes: [number, number] }[];
  textures: (Omit<Stage["textures"][number], "pixels"> & { pixels: [number, number] })[];
}

/** Prepares an effect or a fragment program for WebGL 2. */
export async function stage(source: string, options: DrawOptions = {}): Promise<Stage> {
  const [packed, bytes] = await call<Packed>("full", "stage", source, options);
  return {
    ...packed,
    blocks: packed.blocks.map((block) => ({ ...block, bytes: bytes.slice(...block.bytes) })),
    textures: packed.textures.map((texture) => ({ ...texture, pixels: bytes.subarray(...texture.pixels) })),
  };
}
