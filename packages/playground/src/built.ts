// What `tools/build.ts` gathers from the repository and the compiler.

export interface Example {
  file: string;
  source: string;
  /** The URL of its picture, if it has one. */
  picture?: string;
  uniforms: Record<string, number[]>;
}

export interface Built {
  examples: Example[];
  /** The values of `--skia`. */
  androids: string[];
  milestones: string[];
  /** The shader of a first visit. */
  starter: string;
}

declare const BUILT: Built;
export const built = BUILT;
