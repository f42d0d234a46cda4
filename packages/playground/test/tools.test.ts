// Sanitizing, probing and comparing precisions.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAlike, close, link, native, paste, picture, pixelsOf, press, rendered, says, visit } from "./browser.js";

const ROOT = "half4 main(float2 p) {\n    float root = sqrt(80 - p.x);\n    return half4(half3(root / 9), 1);\n}\n";

await test("a finding is marked on the picture, and its mark leads to the NaN", () =>
  visit(link({ source: ROOT }), async (page) => {
    await press(page, "Run sanitize");
    await says(page, "#sanitize li", "sqrt");
    await press(page, /^Finding 1/);
    await says(page, ".trace .error", "root = NaN");
    assert.ok(Number(await page.locator("#probe-x").inputValue()) > 80);
    await paste(page, ROOT.replace("80", "100"));
    assert.equal(await page.locator(".sk-marks > *").count(), 0);
    await page.getByRole("tab", { name: "Sanitize" }).click();
    await press(page, "Run sanitize");
    await says(page, "#sanitize", "Nothing found");
  }));

await test("a click probes its pixel as the command does", () =>
  visit(link({ source: ROOT }), async (page) => {
    await picture(page);
    const box = (await page.locator(".sk-frame").boundingBox()) ?? assert.fail();
    await page.mouse.click(box.x + (box.width * 30.5) / 96, box.y + (box.height * 12.5) / 64);
    await says(page, ".trace", "result");
    const [, ...lines] = native(ROOT, ["render", "--size", "96x64", "--probe", "30,12"]).toString().trimEnd().split("\n");
    const expected = lines.map((line) => line.replace(" | ", "").trim());
    assert.deepEqual((await page.locator(".trace div").allTextContents()).sort(), expected.sort());
  }));

await test("half is drawn beside float", () => {
  const source = "half4 main(float2 p) { half x = half(p.x) * 40.37; return half4(fract(x), 0, 0, 1); }";
  return visit(link({ source }), async (page) => {
    await page.getByRole("tab", { name: "float vs half" }).click();
    await press(page, "Compare");
    await says(page, "#precision", "of the pixels change visibly");
    assertAlike(await pixelsOf(page, "canvas[aria-label^=float]"), rendered(source), 0);
    assertAlike(await pixelsOf(page, "canvas[aria-label^=half]"), rendered(source, ["--precision", "half"]), 0);
  });
});

await test("a long job can be stopped, and the next one runs", () => {
  const source = "half4 main(float2 p) { for (int i = 0; i < 500; i++) p = sin(p.yx + 1); return half4(p, 0, 1); }";
  return visit(link({ source, size: [2048, 2048] }), async (page) => {
    await page.getByRole("tab", { name: "float vs half" }).click();
    await press(page, "Compare");
    await press(page, "Stop");
    await page.getByLabel("Size of the picture").selectOption("256 × 256");
    await paste(page, ROOT);
    await press(page, "Compare");
    await says(page, "#precision", "No pixel changes visibly");
  });
});

await close();
