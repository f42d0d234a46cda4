// The two texts of a WebGL program, from the fragment shader that the compiler wrote.
//
// Invariant: a pixel's loops end after `MAX_ROUNDS`, and the shader sees the coordinates of the full picture at any
// resolution. The added names start with `sk_`, which the compiler reserves.

import type { StageVariable } from "skslc";

export const MAX_ROUNDS = 100_000;
/** A `vec4` that multiplies `gl_FragCoord`. */
export const SCALE = "sk_LiveScale";
/** A `bool`. If set, only the pixels that run out of rounds are drawn; if not, only the others. */
export const IS_TRIAL = "sk_LiveIsTrial";

/** The one form in which the compiler writes a loop. */
const LOOP = /\bwhile ?\(true\)/g;
const INPUT = /^((?:smooth |flat |centroid )*)in (?:highp )?(\w+) (\w+_location(\d+));$/gm;

export function hasLoops(text: string): boolean {
  return text.search(LOOP) >= 0;
}

export function fragmentShader(text: string): string {
  const declarations = `uniform highp vec4 ${SCALE}; uniform bool ${IS_TRIAL}; highp int sk_LiveRounds = ${String(MAX_ROUNDS)};`;
  const guard = hasLoops(text) ? `if (${IS_TRIAL} == (sk_LiveRounds >= 0)) discard;` : "";
  return text
    .replace(/^precision /m, `${declarations}\n$&`)
    .replace(LOOP, "while (sk_LiveRounds-- > 0)")
    .replace(/\bgl_FragCoord\b/g, `($& * ${SCALE})`)
    .replace(/^void main\(\)/m, "void sk_LiveMain()")
    .concat(`void main() { sk_LiveMain(); ${guard} }\n`);
}

/** One triangle over the picture, which gives a fragment program the inputs that `skslc render` does. */
export function vertexShader(fragment: string, inputs: StageVariable[]): string {
  const outputs = Array.from(fragment.matchAll(INPUT), ([, qualifiers = "", type = "", name = "", location]) => {
    const value = inputValue(inputs.find((input) => input.location === Number(location))?.name ?? "", type, qualifiers);
    return { declaration: `${qualifiers}out ${type} ${name};`, assignment: `${name} = ${type}(vec4(${value}));` };
  });
  return `#version 300 es
    ${outputs.map((output) => output.declaration).join("\n")}
    void main() {
      vec2 uv = vec2(gl_VertexID & 2, (gl_VertexID & 1) * 2);
      gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
      ${outputs.map((output) => output.assignment).join("\n")}
    }`;
}

function inputValue(name: string, type: string, qualifiers: string): string {
  if (!/^(float|vec)/.test(type)) return "0";
  if (/[34]$/.test(type)) {
    if (/bitangent/i.test(name)) return "0, 1, 0, 0";
    if (/tangent/i.test(name)) return "1, 0, 0, 1";
    if (/normal/i.test(name)) return "0, 0, 1, 0";
  }
  return qualifiers.includes("flat") ? "0, 0, 1, 1" : "uv, 1, 1";
}
