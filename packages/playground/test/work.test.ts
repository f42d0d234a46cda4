// Links and drafts: nothing that a person has made is lost, and nothing in a link is trusted.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { assertAlike, close, link, paste, picture, press, sample, says, sourceOf, url, visit } from "./browser.js";

/** People have stored such links. Never change this one. */
const VERSION_1 =
  "#v1=eJxVT2FrwjAQ_SvHfVLInJa6QcQPca2CA8eUOobzQ7RpGpqmkrZzm_S_SyKD7cvd47177-4uaHgpkGKmbN0gwbpq7dERrVFZZUvIdMUbaFQpJvCfO-j2D1fnPBUWVMmlmHyYnOsshJIr0_PTAZz6cAErmtYa8GrPhcI9hOTmGohPrnun_kASn01g1J9AhwQLZVKkeFvhjiwUR4rcpLZS6d0odJz6EUh3QUhGD3uCLhtpQPCk-bcyEmnGdS3I71810gu6LUh3w8HjeN8R9Fd4wSOkqLazl_V5-LyQFWOMrTZJHifSwdiV2RN7dz2bHzdLB6JEx6_bdcjeVvK4iMLozGZfbM7G6rBdMG9ZrpNxbIullHI6xa67AmxMe94";
const MINE = "// mine\nuniform float red;\nhalf4 main(float2 p) { return half4(red, 0, 0, 1); }";
const OTHER = MINE.replace("mine", "other");

async function openDraft(page: Page, firstLine: string): Promise<void> {
  await press(page, "Examples & drafts");
  await page.locator("#drafts button", { hasText: firstLine }).click();
  await says(page, "#editor", firstLine);
}

await test("a link of version 1 opens with all its fields, and so does the link that is made of it", async () => {
  let shared = url + VERSION_1;
  for (let round = 0; round < 2; round++) {
    await visit(shared, async (page) => {
      const drawn = await picture(page);
      assert.deepEqual([drawn.width, drawn.height], [24, 16]);
      assertAlike(drawn, Object.assign(structuredClone(drawn), { data: Buffer.alloc(24 * 16 * 4, Buffer.from([128, 64, 191, 255])) }), 1);
      const choices = await Promise.all(["#name", "#kind", "#skia"].map((id) => page.locator(id).inputValue()));
      assert.deepEqual(choices, ["first", "shader", "android-14"]);
      await press(page, "Share");
      await says(page, "#link-status", "holds");
      shared = await page.locator("#link").inputValue();
    });
  }
});

await test("work survives a reload, a link, an example and a new tab", () =>
  visit(link({ source: "" }), async (page) => {
    await paste(page, MINE);
    await page.getByLabel("red value").fill("0.25");
    await page.reload();
    assert.equal(await page.getByLabel("red value").inputValue(), "0.25");
    await page.goto(link({ source: OTHER }));
    await says(page, "#editor", "other");
    await press(page, "Examples & drafts");
    await press(page, "ripple.rts");
    assert.equal(await sourceOf(page), sample("ripple.rts"));
    await openDraft(page, "// mine");
    const tab = await page.context().newPage();
    await tab.goto(url);
    assert.equal(await tab.getByLabel("red value").inputValue(), "0.25");
    assert.equal(await sourceOf(tab), MINE);
  }));

await test("two tabs that change one draft each keep their own, and deleting can be undone", () =>
  visit(link({ source: "" }), async (page) => {
    await paste(page, MINE);
    await page.reload();
    const tab = await page.context().newPage();
    await tab.goto(url);
    await says(tab, "#editor", "mine");
    await paste(tab, OTHER);
    await tab.reload();
    await paste(page, MINE.replace("mine", "later"));
    await press(page, "Examples & drafts");
    for (const name of ["Delete", "Undo", "Close"]) await press(page, name);
    await openDraft(page, "// other");
    await openDraft(page, "// later");
  }));

await test("a broken link says so, and leaves the work", () =>
  visit(link({ source: "" }), async (page) => {
    await paste(page, MINE);
    const broken = {
      "cut short": url + VERSION_1.slice(0, -5),
      newer: url + VERSION_1.replace("v1", "v2"),
      "not one": `${url}#section`,
      "no shader": link({}),
      '"size"': link({ source: "", size: [0, 1e9] }),
      '"skia"': link({ source: "", skia: "m1" }),
      "16 MB": link({ source: " ".repeat(17 << 20) }),
    };
    for (const [reason, address] of Object.entries(broken)) {
      await page.goto(address);
      await says(page, "#notice", reason);
    }
    await page.reload();
    await says(page, "#notice", "broken");
    await says(page, "#editor", "mine");
  }));

await test("text from a link stays text", () => {
  const markup = '<img src="x" id="injected">';
  const source = `// ${markup}\nuniform float a;\nhalf4 main(float2 p) { return (/* ${markup} */ float); }\n`;
  return visit(link({ name: markup, source, uniforms: { [markup]: [1] } }), async (page) => {
    await says(page, "#problems", "<img");
    await says(page, ".sk-message", "<img");
    await page.locator(".token-uniform").hover();
    await says(page, ".cm-tooltip-hover", "<img");
    await page.locator("#editor .cm-content").press("Enter");
    await press(page, "Examples & drafts");
    await says(page, "#drafts strong", markup);
    assert.equal(await page.locator("#injected").count(), 0);
  });
});

await test("a browser that keeps nothing says so", () =>
  visit(link({ source: "" }), async (page) => {
    await page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0");
    await paste(page, MINE);
    await says(page, "#notice", "cannot keep");
  }));

await test("a shader that is pasted over another keeps that one as a draft", () =>
  visit(url, async (page) => {
    const sources = ["half4 main(float2 p) { return half4(0.25); }", "half4 main(float2 p) { return half4(0.75); }"];
    for (const source of sources) await paste(page, source);
    await page.reload();
    const kept = await page.evaluate(() => Object.values(localStorage).join());
    for (const source of sources) assert.ok(kept.includes(source), kept);
  }));

await test("a slider makes a draft also where the pointer is followed", () => {
  const source = "uniform float2 mouse; uniform float gain; half4 main(float2 p) { return half4(mouse, gain, 1); }";
  return visit(link({ source }), async (page) => {
    await page.getByRole("spinbutton", { name: "gain value" }).fill("0.123");
    await page.reload();
    assert.match(await page.evaluate(() => Object.values(localStorage).join()), /"gain":\[0\.123\]/);
  });
});

await test("a copy of the tab is not taken for one that has crashed", () =>
  visit(link({ source: "half4 main(float2 p) { return half4(1); }" }), async (page) => {
    const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
    await copy.locator(".sk-preview[data-state=drawn]").waitFor();
  }));

await close();
