// The decisions that are made before the server starts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { isSkslUnderSharedSuffix } from "../src/dialect";
import { findProblem } from "../src/program";

void test("SkSL is taken under a suffix that GLSL shares, and GLSL is left", () => {
  for (const path of ["../../shaders/pbr.frag", "../../shaders/pbr.vert"]) {
    assert.ok(isSkslUnderSharedSuffix(path, readFileSync(path, "utf8")), path);
  }
  const glsl = readFileSync("../../xtask/bench/twins/pbr.glsl", "utf8");
  assert.ok(!isSkslUnderSharedSuffix("pbr.frag", `// sk_FragColor\n/* sk_Position */\n${glsl}`));
  assert.ok(!isSkslUnderSharedSuffix("notes.txt", "sk_FragColor"));
});

void test("a missing program is named, with the setting that mends it", async () => {
  assert.match((await findProblem("./no such skslc")) ?? "", /"\.\/no such skslc" was not found.*sksl\.path/);
  assert.equal(await findProblem(process.execPath), undefined);
});
