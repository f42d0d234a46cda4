// Writing a shader: what the editor shows and does, and the tabs of the output.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { assertAlike, close, link, native, paste, picture, press, rendered, sample, says, sourceOf, url, visit } from "./browser.js";

const PLAIN = "uniform float amount;\nhalf4 main(float2 p) {\n    return half4(amount, 0, 0, 1);\n}\n";
const TOY = `void mainImage(out vec4 color, in vec2 at) {
    color = vec4(at / iResolution.xy, step(10., distance(at, iMouse.xy)), 1.);
}`;

await test("an error is underlined where it is, and its fix mends it", () =>
  visit(link({ source: PLAIN }), async (page) => {
    await says(page, ".token-uniform", "amount");
    await says(page, ".token-keyword", "return");
    const wide = `// größer 🎨\n${PLAIN}`;
    await paste(page, wide.replace("(amount", "(amuont"));
    await says(page, "#problems", "amuont");
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "amuont");
    await press(page, /^Fix/);
    await says(page, "#verdict", "No problems");
    assert.equal(await sourceOf(page), wide);
    await page.keyboard.press("ControlOrMeta+z");
    await says(page, "#verdict", "1 error");
    await page.keyboard.press("ControlOrMeta+.");
    await says(page, "#verdict", "No problems");
  }));

await test("typing indents, completes and shows the signature, and hover explains", () =>
  visit(link({ source: PLAIN }), async (page) => {
    await page.locator(".cm-line").nth(1).click();
    await page.keyboard.type("\nif (p.x > 1) {\nreturn half4(smooths");
    await page.getByRole("option", { name: /^smoothstep/ }).click();
    await page.keyboard.type("(0, ");
    await says(page, ".card strong", "edge1");
    assert.match(await sourceOf(page), /\n {4}if \(p.x > 1\) \{\n {8}return half4\(smoothstep\(0, \)\)\n {4}\}\n {4}return/);
    await page.locator(".token-uniform").first().hover();
    await says(page, ".cm-tooltip-hover", "uniform float amount");
  }));

await test("formatting gives the one style, and says when it cannot", () =>
  visit(link({ source: PLAIN.replaceAll("    ", "").replaceAll(", ", ",") }), async (page) => {
    await press(page, "Format");
    await says(page, ".cm-line", "amount, 0");
    assert.equal(await sourceOf(page), PLAIN);
    await paste(page, "half4 main(");
    await says(page, "#verdict", "error");
    await press(page, "Format");
    await says(page, "#verdict", "syntax errors");
  }));

await test("pasted GLSL is ported on request, and its pointer has y pointing up", () =>
  visit(link({ source: PLAIN }), async (page) => {
    await paste(page, TOY);
    await says(page, "#port", "GLSL");
    assert.equal(await sourceOf(page), TOY);
    await press(page, "Port to SkSL");
    await page.getByRole("group", { name: "iMouse" }).waitFor();
    const box = (await page.locator(".sk-frame").boundingBox()) ?? assert.fail();
    await page.mouse.move(box.x + (box.width * 20.5) / 96, box.y + (box.height * 12.5) / 64);
    assertAlike(await picture(page), rendered(await sourceOf(page), ["--uniform", "iMouse=20.5,51.5,0,0"]));
  }));

await test("the oldest Skia and the kind decide what is reported", () =>
  visit(link({ source: sample("temple.rts").replace(/.*allow-file.*/, ""), size: [8, 8] }), async (page) => {
    await says(page, "#verdict", /No problems|warning/);
    await page.getByLabel("Runs on").selectOption("android-13");
    await says(page, "#verdict", "error");
    await page.getByLabel("Runs on").selectOption("m140");
    await says(page, "#verdict", "No problems");
    await page.getByLabel("Kind").selectOption("blender");
    await says(page, "#verdict", "error");
  }));

await test("each tab gives the file that the command writes", () =>
  visit(link({ source: PLAIN }), async (page) => {
    const emits = { "SPIR-V": "spv", WGSL: "wgsl", Metal: "metal", HLSL: "hlsl", GLSL: "glsl", "GLSL ES": "essl", Kotlin: "kotlin", TypeScript: "typescript", "C#": "csharp" };
    for (const [name, emit] of Object.entries(emits)) {
      await page.getByRole("tab", { name, exact: true }).click();
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
      assert.deepEqual(await readFile(await download.path()), native(PLAIN, ["--emit", emit, "-o", "-"]), name);
    }
    for (const [name, text] of Object.entries({ "SPIR-V": "OpEntryPoint", Minified: "half4 main(", Reflection: '"amount"' })) {
      await page.getByRole("tab", { name }).click();
      await says(page, "#output-text", text);
    }
  }));

await test("the keyboard reaches the tabs and leaves the editor", () =>
  visit(link({ source: PLAIN }), async (page) => {
    await page.getByRole("button", { name: "Share" }).press("Tab");
    await page.keyboard.press("ArrowRight");
    await says(page, "#output-text", "OpEntryPoint");
    for (const key of ["Home", "Tab", "Tab"]) await page.keyboard.press(key);
    assert.equal(await sourceOf(page), `    ${PLAIN}`);
    for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator(":focus").textContent(), "Format");
  }));

await test("a phone needs no scrolling sideways, and the colours follow the system and the button", () =>
  visit(url, async (page) => {
    await page.getByRole("slider", { name: "sway" }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
    assert.equal(await scheme(), "dark");
    await press(page, /light and dark/);
    await page.reload();
    assert.equal(await scheme(), "light");
  }, { viewport: { width: 360, height: 700 }, colorScheme: "dark" }));

await close();
