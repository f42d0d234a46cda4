// Tokenises SkSL with the library that VS Code itself uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const GRAMMAR = "syntaxes/sksl.tmLanguage.json";
const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
});

/** Each token's text with its innermost scope, and the number of constructs left open. */
async function tokenise(text: string): Promise<{ tokens: string[]; open: number }> {
  const grammar = await registry.loadGrammar("source.sksl");
  assert.ok(grammar);
  const tokens: string[] = [];
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, state);
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      tokens.push(`${line.slice(startIndex, endIndex).trim()} ${scopes.at(-1) ?? ""}`);
    }
    state = result.ruleStack;
  }
  return { tokens, open: state.depth - 1 };
}

const SAMPLE = `#version 300
#include "lib/noise.sksl"
/* if
   half4 */
struct Light { half3x3 turn; };
uniform shader image;
layout(color, binding = 2) uniform vec4 tint;
uniform samplerCubeArrayShadow lights; coherent uimage2D counts; centroid in float smooth;
half4 main(float2 halfway) { // return
    if (true) { return sample(counts, 2.0f) * image.eval(sk_FragCoord.xy * 1.5e-3 + .5) * float(0xFFu); }
}`;

void test("a sample gets its scopes", async () => {
  const { tokens } = await tokenise(SAMPLE);
  for (const expected of [
    "#version keyword.control.directive",
    '"lib/noise.sksl" string.quoted.double',
    "half4 comment.block",
    "// return comment.line.double-slash",
    "Light entity.name.type",
    "half3x3 storage.type",
    "shader storage.type",
    "vec4 storage.type",
    "float storage.type",
    "samplerCubeArrayShadow storage.type",
    "uimage2D storage.type",
    "uniform storage.modifier",
    "centroid storage.modifier",
    "smooth variable.other",
    "sample entity.name.function",
    "2.0f constant.numeric",
    "binding entity.other.attribute-name",
    "main entity.name.function",
    "eval entity.name.function",
    "halfway variable.other",
    "if keyword.control",
    "true constant.language",
    "sk_FragCoord variable.language",
    "xy variable.other.property",
    "1.5e-3 constant.numeric",
    ".5 constant.numeric",
    "0xFFu constant.numeric",
    "* keyword.operator",
  ]) {
    assert.ok(tokens.includes(`${expected}.sksl`), `no "${expected}" among:\n${tokens.join("\n")}`);
  }
});

void test("no example leaves a construct open, nor does a half-typed layout", async () => {
  const texts = readdirSync("../../shaders").map((name) => readFileSync(`../../shaders/${name}`, "utf8"));
  assert.ok(texts.length > 0);
  for (const text of [...texts, "layout(color uniform half4 tint;"]) {
    assert.equal((await tokenise(text)).open, 0, text);
  }
});
