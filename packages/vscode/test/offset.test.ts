// The place by which the preview remembers its shader.

import assert from "node:assert/strict";
import { test } from "node:test";

import { moved } from "../src/preview/offset";

/** The text around the `|` in `before` once each `[start, end, text]` has replaced a range. */
function edited(before: string, ...edits: [number, number, string][]): string {
  const changes = edits.map(([start, end, text]) => ({ rangeOffset: start, rangeLength: end - start, text }));
  const text = edits.reduce((old, [start, end, text]) => old.slice(0, start) + text + old.slice(end), before.replace("|", ""));
  const offset = moved(before.indexOf("|"), changes);
  return `${text.slice(0, offset)}|${text.slice(offset)}`;
}

void test("a place stays between the same characters", () => {
  assert.equal(edited("ab|cd", [0, 0, "😀\r\n"]), "😀\r\nab|cd");
  assert.equal(edited("ab|cd", [3, 4, "xyz"], [0, 2, ""]), "|cxyz");
  assert.equal(edited("ab|cd", [2, 2, "x"]), "ab|xcd");
});

void test("a place in a replaced range stays in what replaces it", () => {
  assert.equal(edited('"ab|cd"', [1, 5, ""]), '"|"');
  assert.equal(edited("ab|cd", [0, 4, "ABCDEF"]), "AB|CDEF");
});
