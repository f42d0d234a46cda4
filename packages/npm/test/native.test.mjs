// The API against the binary that the variable SKSLC names, on every sample shader.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { test } from "node:test";
import { URL, fileURLToPath } from "node:url";

import * as api from "skslc";

const binary = process.env.SKSLC;
assert.ok(binary, "set SKSLC to the path of the binary");
process.chdir(fileURLToPath(new URL("../../..", import.meta.url)));

const SUFFIXES = /\.(sksl|agsl|rts|rtcf|rtb|frag|vert|compute|mvert|mfrag)$/;
const under = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => SUFFIXES.test(name))
    .map((name) => path.join(folder, name).replaceAll(path.sep, "/"));
const examples = under("shaders");
const samples = [...examples, ...under("tests")];
const files = Object.fromEntries(samples.map((name) => [name, readFileSync(name, "utf8")]));

function native(...args) {
  const { status, stdout, stderr } = spawnSync(binary, [...args, "--message-format=json"], {
    maxBuffer: 1 << 28,
  });
  const lines = stderr.toString().split("\n").filter(Boolean);
  return { status, stdout, diagnostics: lines.map((line) => JSON.parse(line)).filter((found) => found.code) };
}

/** The result of a call, or its error. */
const settled = (call) => call.catch((error) => (error instanceof api.SkslError ? error : Promise.reject(error)));

test("diagnostics and SPIR-V", async () => {
  assert.ok(samples.length > 200);
  for (const name of samples) {
    const [ours, theirs] = [await settled(api.compile(files[name], { fileName: name })), native(name, "-o", "-")];
    assert.deepEqual(ours.warnings ?? ours.diagnostics, theirs.diagnostics, name);
    assert.deepEqual(ours.output ?? new Uint8Array(), new Uint8Array(theirs.stdout), name);
    assert.deepEqual(await api.check(files[name], { fileName: name }), native("check", name).diagnostics, name);
  }
});

test("the other formats, reflection and formatting", async () => {
  for (const name of examples) {
    for (const emit of ["spvasm", "wgsl", "metal", "hlsl", "glsl", "essl", "sksl", "kotlin", "typescript", "csharp"]) {
      const ours = await settled(api.compile(files[name], { fileName: name, emit }));
      assert.equal(ours.output ?? "", native(name, "--emit", emit, "-o", "-").stdout.toString(), `${name} ${emit}`);
    }
    const reflection = await settled(api.reflect(files[name], { fileName: name }));
    const printed = native("reflect", name).stdout.toString();
    assert.deepEqual(reflection instanceof Error ? "" : reflection, printed && JSON.parse(printed), name);
    const input = files[name].replace(/^ +/gm, "");
    assert.equal(await api.format(input), spawnSync(binary, ["fmt", "-"], { input }).stdout.toString(), name);
  }
});

test("pictures and findings", async () => {
  for (const name of examples.filter((name) => /\.rt(s|cf|b)$/.test(name))) {
    const { png } = await api.render(files[name], { fileName: name, size: [48, 32], time: 1.5 });
    const theirs = native("render", name, "--device=cpu", "--size=48x32", "--time=1.5", "-o", "-");
    assert.deepEqual(png, new Uint8Array(theirs.stdout), name);
  }
  for (const name of under("docs/hunt")) {
    const findings = await api.sanitize(readFileSync(name, "utf8"), { fileName: name });
    findings.forEach((finding) => delete finding.witness);
    assert.deepEqual(findings, native("sanitize", name).diagnostics, name);
  }
});
