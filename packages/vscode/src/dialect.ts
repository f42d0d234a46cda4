// Tells SkSL from GLSL in the files whose suffixes both use.
//
// Invariant: only words that GLSL does not have count, and comments do not.

/** Whether a `.frag`, `.vert` or `.comp` file is SkSL. Any other file is not judged to be. */
export function isSkslUnderSharedSuffix(path: string, text: string): boolean {
  if (!/\.(frag|vert|comp)$/.test(path)) return false;
  const code = text.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, " ");
  return /\bsk_[A-Z]|\b(half4|float4)\s+main\s*\(/.test(code);
}
