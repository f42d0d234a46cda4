import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";
import { gzipSync } from "node:zlib";

import { SkslError, applyFix, check, compile, format, probe, reflect, render, sanitize, stage, upgrade } from "skslc";
import { complete, hover, signatures, tokens } from "skslc/editor";

const effect = (body) => `half4 main(float2 p) { ${body} }`;
const PLAIN = effect("return half4(p, 0, 1);");
const codes = (diagnostics) => diagnostics.map((diagnostic) => diagnostic.code);

test("checking needs at most 700 KB", () => {
  const files = ["core.js", "core_bg.wasm"].map((name) => readFileSync(new URL(`../wasm/${name}`, import.meta.url)));
  const size = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(size <= 700_000, `${size} bytes`);
});

test("a fix applies after text in other scripts", async () => {
  const source = `// 光 🌈\r\nuniform half gain;\r\n${effect("return half4(gian);")}`;
  const [error] = await check(source);
  assert.equal(applyFix(source, error.fixes[0]), source.replace("gian", "gain"));
});

test("a byte-order mark and half a surrogate pair change nothing", async () => {
  const { output } = await compile(PLAIN);
  assert.deepEqual((await compile(`\ufeff${PLAIN} // \ud83c`, { files: { a: "\ud83c" } })).output, output);
});

test("includes, preludes, defines and children come from `files`", async () => {
  const files = {
    "lib/tone.sksl": '#include "../level.sksl"\nhalf tone() { return LEVEL * BASE; }',
    "./level.sksl": "const half LEVEL = 0.5;",
    "base.sksl": "const half BASE = 1;",
    "child.rts": effect("return half4(0.125);"),
  };
  const source = `#include "lib/tone.sksl"\nuniform shader below;\n${effect("return below.eval(p) * tone();")}`;
  const options = { files, preludes: ["base.sksl"], defines: { LEVEL: 2 }, children: { below: "child.rts" } };
  assert.match((await probe(source, { ...options, point: [0.5, 0.5] })).text, /result \(0.25, 0.25, 0.25, 0.25\)/);
  assert.equal(codes(await check(source, { files: { "other.sksl": "" } }))[0], "E0901");
  // Without any, it is what Skia says of that line.
  assert.equal(codes(await check(source))[0], "E0105");
});

test("a mistake in the options is thrown, with its name", async () => {
  const mistakes = [
    [{ knd: "shader" }, /unknown field `knd`/],
    [{ kind: "shadr" }, /`shadr`/],
    [{ allow: ["unusd"] }, /`unusd`/],
    [{ preludes: ["lost.sksl"] }, /`files` has no `lost.sksl`/],
  ];
  for (const [options, message] of mistakes) await assert.rejects(check(PLAIN, options), { message, diagnostics: [] });
  await assert.rejects(render(PLAIN, { uniforms: { lost: 1 } }), /no uniform `lost`/);
  await assert.rejects(render(PLAIN, { size: [0, 4] }), /at least 1/);
  await assert.rejects(check(new Uint8Array(4)), TypeError);
});

test("a shader's errors are thrown by the functions that give something else", async () => {
  for (const call of [compile, reflect, render, stage]) {
    const isRight = (error) => error instanceof SkslError && codes(error.diagnostics).join() === "E0201";
    await assert.rejects(call(effect("return lost;")), isRight);
  }
  await assert.rejects(format("half4 main("), SkslError);
});

test("deep nesting gives a diagnostic, and the next call works", async () => {
  const depth = 100_000;
  const deep = [
    effect(`return ${"(".repeat(depth)}p.xyxy${")".repeat(depth)};`),
    effect(`${"{".repeat(depth)}${"}".repeat(depth)} return p.xyxy;`),
    effect(`return ${"- ".repeat(depth)}p.xyxy;`),
    effect(`${"if (p.x > 0) ".repeat(depth)}; return p.xyxy;`),
  ];
  for (const source of deep) {
    assert.equal((await check(source))[0].severity, "error");
    await assert.rejects(compile(source), SkslError);
    assert.deepEqual(await check(PLAIN), []);
  }
});

test("a call that runs out of memory does not spoil the next", async () => {
  const source = `uniform shader image;\n${effect("return image.eval(p);")}`;
  await assert.rejects(render(source, { size: [16384, 16384] }), /too deep or too large/);
  assert.deepEqual((await render(source, { size: [4, 4] })).size, [4, 4]);
});

test("an endless shader is stopped", async () => {
  const source = `#version 300\n${effect("while (p.x > 0) p.y += 1; return p.xyxy;")}`;
  await assert.rejects(render(source, { size: [4, 4], budget: 1000 }), (error) => error.diagnostics.length === 1);
});

test("an image reaches its child", async () => {
  const { png } = await render(effect("return half4(1, 0, 0, 1);"), { size: [3, 2] });
  const source = `uniform shader image;\n${effect("return image.eval(p);")}`;
  assert.deepEqual((await render(source, { images: { image: png } })).png, png);
});

test("a finding's witness shows it again", async () => {
  const source = `uniform float reach;  // skslc: range(1, 9)\n${effect("return half4(sqrt(p.x - reach));")}`;
  const [{ code, witness }] = await sanitize(source, { size: [8, 8] });
  assert.equal(code, "undefined-result");
  assert.match((await probe(source, { size: [8, 8], ...witness })).text, /NaN/);
});

test("a stage says where each uniform is", async () => {
  const uniforms = "uniform float time;\nuniform half3 tint;  // skslc: default(1, 0.5, 0)\nuniform shader image;\n";
  const { text, controls, blocks, textures } = await stage(uniforms + effect("return image.eval(p) * tint.rgb1 * time;"), {
    size: [4, 2],
    time: 2,
  });
  const valuesOf = ({ block, components }) =>
    components.map(({ offset }) => new DataView(blocks[block].bytes.buffer).getFloat32(offset, true));
  assert.deepEqual(
    controls.map((control) => [control.name, control.usual, control.color, valuesOf(control)]),
    [
      ["time", "Time", false, [2]],
      ["tint", null, true, [1, 0.5, 0]],
    ],
  );
  assert.equal(textures[0].pixels.length, 4 * 2 * 4);
  for (const { uniform } of [...blocks, ...textures]) assert.ok(text.includes(` ${uniform}`), uniform);
});

test("Shadertoy is ported", async () => {
  const { text, diagnostics } = await upgrade("void mainImage(out vec4 c, in vec2 p) { c = vec4(sin(iTime)); }");
  assert.deepEqual([diagnostics, await check(text)], [[], []]);
});

test("an editor's places are indices of the string", async () => {
  const source = `// 光 🌈\nuniform half gain;\n${effect("return half4(mix(gain, 1, 0.5));")}`;
  const at = source.lastIndexOf("gain");
  const word = ({ start, end }) => source.slice(start, end);
  assert.deepEqual((await tokens(source)).filter((token) => token.class === "uniform").map(word), ["gain", "gain"]);
  assert.equal(word(await hover(source, at + 1)), "gain");
  assert.ok((await complete(source, at + 2)).words.some(({ label }) => label === "gain"));
  assert.match((await signatures(source, at)).signatures[0].label, /mix\(/);
});
