// Errors and warnings, as `--message-format json` prints them.

/** `start` and `end` count bytes of UTF-8; {@link indexer} turns them into indices of a string. */
export interface Label {
  primary: boolean;
  message: string;
  file: string;
  start: number;
  end: number;
  /** Lines and columns count from 1, and columns count characters. */
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** Replaces some bytes of a file. */
export interface Edit {
  file: string;
  start: number;
  end: number;
  text: string;
}

export interface Fix {
  message: string;
  /** Whether it keeps the shader's meaning, and so can be applied unseen. */
  safe: boolean;
  edits: Edit[];
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** As in `E0201`, or the name of a lint. */
  code: string | null;
  message: string;
  labels: Label[];
  notes: string[];
  fixes: Fix[];
}

/** Why a function has no result. Without `diagnostics`, the mistake is in its options. */
export class SkslError extends Error {
  override name = "SkslError";

  constructor(
    message: string,
    readonly diagnostics: Diagnostic[],
  ) {
    super(message);
  }
}

/** Gives a function from a byte of `text` in UTF-8 to its index in the string. */
export function indexer(text: string): (byte: number) => number {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length === text.length) return (byte) => Math.min(byte, text.length);
  const indices = new Uint32Array(bytes.length + 1);
  let index = 0;
  bytes.forEach((byte, at) => {
    indices[at] = index;
    const continues = (byte & 0xc0) === 0x80;
    if (!continues) index += byte >= 0xf0 ? 2 : 1;
  });
  indices[bytes.length] = index;
  return (byte) => indices[byte] ?? index;
}

/** `text`, which is the file called `fileName`, after those edits of `fix` that are in it. */
export function applyFix(text: string, fix: Fix, fileName = "<source>"): string {
  const index = indexer(text);
  const edits = fix.edits.filter((edit) => edit.file === fileName).sort((a, b) => a.start - b.start);
  let [fixed, kept] = ["", 0];
  for (const edit of edits) {
    fixed += text.slice(kept, index(edit.start)) + edit.text;
    kept = index(edit.end);
  }
  return fixed + text.slice(kept);
}
