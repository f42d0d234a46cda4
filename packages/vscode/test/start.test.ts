// The decisions that are made before the server starts.

import assert from "node:assert/strict";
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, posix, win32 } from "node:path";
import { test, type TestContext } from "node:test";

import { isSkslUnderSharedSuffix } from "../src/dialect";
import { candidates, findProgram, ownProgram } from "../src/program";

function temporaryFolder(context: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "sksl-"));
  context.after(() => {
    rmSync(folder, { recursive: true });
  });
  return folder;
}

void test("SkSL is taken under a suffix that GLSL shares, and GLSL is left", () => {
  for (const path of ["../../shaders/pbr.frag", "../../shaders/pbr.vert"]) {
    assert.ok(isSkslUnderSharedSuffix(path, readFileSync(path, "utf8")), path);
  }
  const glsl = readFileSync("../../xtask/bench/twins/pbr.glsl", "utf8");
  assert.ok(!isSkslUnderSharedSuffix("pbr.frag", `// sk_FragColor\n/* sk_Position */\n${glsl}`));
  assert.ok(!isSkslUnderSharedSuffix("notes.txt", "sk_FragColor"));
});

void test("a missing program is named, with the setting that mends it", async () => {
  const nowhere = { searchPath: "", folders: [], isTrusted: true };
  assert.match(JSON.stringify(await findProgram("no such skslc", nowhere)), /no such skslc.* was not found.*sksl\.path/);
  assert.deepEqual(await findProgram(process.execPath, nowhere), { program: process.execPath });
});

void test("no path that is tried depends on the current folder or drive", () => {
  const searchPath = String.raw`;.;bin;C:bin;\bin;"C:\My Tools";\\host\share`;
  const windows = { searchPath, folders: [String.raw`D:\repo`], isTrusted: true };
  const found = [String.raw`C:\My Tools\skslc.exe`, String.raw`\\host\share\skslc.exe`];
  assert.deepEqual(candidates("skslc", windows, win32), found);
  assert.deepEqual(candidates("skslc.exe", windows, win32), found);
  assert.deepEqual(candidates("out/skslc", windows, win32), [String.raw`D:\repo\out\skslc.exe`]);
  assert.deepEqual(candidates("C:skslc", windows, win32), []);
  const unix = { searchPath: ":.:bin:/usr/bin", folders: [], isTrusted: true };
  assert.deepEqual(candidates("skslc", unix, posix), ["/usr/bin/skslc"]);
  assert.deepEqual(candidates("./skslc", unix, posix), []);
});

void test("a program in the workspace is taken only once that is trusted", async (context) => {
  const folder = temporaryFolder(context);
  const name = basename(process.execPath);
  const own = join(folder, "bin", name);
  mkdirSync(dirname(own));
  copyFileSync(process.execPath, own);
  const searchPath = [dirname(own), dirname(process.execPath)].join(delimiter);
  const untrusted = { searchPath, folders: [folder], isTrusted: false };
  assert.deepEqual(await findProgram(name, untrusted), { program: process.execPath });
  for (const setting of [own, join("bin", name)]) {
    assert.match(JSON.stringify(await findProgram(setting, untrusted)), /problem.*not trusted/);
    assert.deepEqual(await findProgram(setting, { ...untrusted, isTrusted: true }), { program: own });
  }
});

void test("the extension's own program comes first, and one on the path stands in if that does not run", async (context) => {
  const [extension, tools] = [temporaryFolder(context), temporaryFolder(context)];
  const name = process.platform === "win32" ? "skslc.exe" : "skslc";
  const [own, other] = [join(extension, "bin", name), join(tools, name)];
  // A home folder that is opened without trust holds the extension too.
  const nowhere = { searchPath: "", folders: [extension], isTrusted: false };
  const withTools = { ...nowhere, searchPath: tools };
  assert.match(JSON.stringify(await ownProgram(extension, nowhere)), /problem.*is missing/);

  mkdirSync(dirname(own));
  for (const copy of [own, other]) copyFileSync(process.execPath, copy);
  chmodSync(own, 0o644);
  assert.deepEqual(await ownProgram(extension, withTools), { program: own });

  // The start of a program for another processor.
  writeFileSync(own, Buffer.from("7f454c46020101000000000000000000020016000100000028290a", "hex"));
  assert.deepEqual(await ownProgram(extension, withTools), { program: other });
  const advice = `does not run here.*package for ${process.platform}-${process.arch}.*sksl\\.path`;
  assert.match(JSON.stringify(await ownProgram(extension, nowhere)), new RegExp(advice));
});
