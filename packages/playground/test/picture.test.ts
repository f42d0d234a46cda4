// The live picture beside that of `skslc render`, and what keeps it alive.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { assertAlike, close, link, paste, picture, pixelsOf, press, rendered, sample, says, visit } from "./browser.js";

const CLOCK = "uniform float time; half4 main(float2 p) { return half4(fract(time / 10), p / 100, 1); }";

await test("the samples look as the command draws them", () =>
  visit(link({ source: CLOCK }), async (page) => {
    const samples: Record<string, Record<string, number[]>> = {
      "ripple.rts": {},
      "aurora.rts": {},
      "stained_glass.rts": {},
      "julia.rts": {},
      "temple.rts": {},
      "halftone.rts": {},
      "burn.rts": { progress: [0.4] },
      "frosted_card.agsl": { cornerRadius: [8], blurRadius: [4], tint: [1, 1, 1, 0.2] },
      "film_grade.rtcf": { exposure: [0.3], strength: [1] },
      "watercolour.rtb": { wetness: [1] },
    };
    for (const [name, uniforms] of Object.entries(samples)) {
      await page.goto(link({ name, source: sample(name), uniforms, time: 1.5 }));
      await page.waitForFunction((name) => document.querySelector<HTMLInputElement>("#name")?.value === name, name);
      const args = Object.entries(uniforms).flatMap(([uniform, values]) => ["--uniform", `${uniform}=${values.join()}`]);
      // A GPU's `sin` is only close, which moves an edge here and there.
      assertAlike(await picture(page), rendered(sample(name), ["--time", "1.5", ...args]), 4, 0.02);
    }
  }));

await test("a fragment program gets the inputs of a flat sheet", () => {
  const source = `layout(location=0) in float3 normal; layout(location=2) in float2 uv; layout(location=3) flat in int id;
    void main() { sk_FragColor = half4(half2(uv), half(normal.z * sk_FragCoord.y / 64) + half(id), 1); }`;
  return visit(link({ source }), async (page) => {
    assertAlike(await picture(page), rendered(source));
  });
});

await test("time runs, pauses and is scrubbed, and an error keeps the picture", () =>
  visit(link({ source: CLOCK, playing: true }), async (page) => {
    await page.waitForFunction(() => Number(document.querySelector<HTMLInputElement>(".sk-transport [type=number]")?.value) > 0.2);
    await press(page, "Pause");
    await page.getByRole("slider", { name: "Time" }).fill("7");
    const expected = rendered(CLOCK, ["--time", "7"]);
    assertAlike(await picture(page), expected);
    await paste(page, CLOCK.replace("fract", "frcat"));
    await says(page, ".sk-message", "frcat");
    assertAlike(await pixelsOf(page), expected);
  }));

await test("sliders, the colour picker and the pointer set their uniforms", () => {
  const source = `uniform float2 pointer; uniform int steps; uniform float2x2 turn; layout(color) uniform half4 ink;
    uniform float radius; // skslc: range(5, 40) default(9)
    half4 main(float2 p) { return distance(turn * p, pointer) < radius ? ink : half4(half(steps) / 10, 0, 0, 1); }`;
  return visit(link({ source }), async (page) => {
    const radius = page.getByRole("slider", { name: "radius" });
    assert.deepEqual(await radius.evaluate(({ min, max, value }: HTMLInputElement) => [min, max, value]), ["5", "40", "9"]);
    await radius.press("End");
    await page.getByRole("slider", { name: "steps" }).press("ArrowRight");
    await page.locator("[type=color]").fill("#20c080");
    await page.locator(".sk-frame").scrollIntoViewIfNeeded();
    const box = (await page.locator(".sk-frame").boundingBox()) ?? assert.fail();
    await page.mouse.move(box.x + (box.width * 70.5) / 96, box.y + (box.height * 10.5) / 64);
    const uniforms = ["pointer=70.5,10.5", "steps=6", "turn=1,0,0,1", "ink=#20c080", "radius=40"];
    assertAlike(await picture(page), rendered(source, uniforms.flatMap((uniform) => ["--uniform", uniform])), 2, 0.001);
  });
});

await test("an image is dropped or chosen for a child, and survives a reload", () => {
  const source = "uniform shader image; half4 main(float2 p) { return image.eval(p * 0.8).bgra; }";
  const photo = PNG.sync.write(rendered(CLOCK, ["--size", "50x70"]));
  const expected = rendered(source, ["--size", "50x70", "--image", "image=photo.png"], { "photo.png": photo });
  return visit(link({ source }), async (page) => {
    await page.locator("[type=file]").setInputFiles({ name: "text.png", mimeType: "image/png", buffer: Buffer.from("text") });
    await says(page, ".sk-complaint", "not an image");
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "photo.png"));
      return transfer;
    }, [...photo]);
    await page.locator(".sk-frame canvas").dispatchEvent("drop", { dataTransfer });
    await page.getByRole("button", { name: "Remove" }).waitFor();
    assertAlike(await picture(page), expected);
    await page.reload();
    assertAlike(await picture(page), expected);
  });
});

await test("an endless shader is stopped, also when only a slider makes it so", () => {
  const source = `#version 300
    uniform float stride; // skslc: range(0, 1)
    half4 main(float2 p) { float x = 0; int n = 0; while (x < p.x) { x += stride; n++; } return half4(half(n) / 255, 0, 0, 1); }`;
  return visit(link({ source, size: [320, 200] }), async (page) => {
    const good = await picture(page);
    await page.getByRole("slider", { name: "stride" }).press("Home");
    await says(page, ".sk-message", "endless");
    assertAlike(await pixelsOf(page), good);
    await page.reload();
    await says(page, ".sk-message", "endless");
    await page.getByRole("slider", { name: "stride" }).press("End");
    assertAlike(await picture(page), rendered(source, ["--size", "320x200", "--uniform", "stride=1"]));
  });
});

await test("the picture comes back after the context was lost", () =>
  visit(link({ source: CLOCK }), async (page) => {
    await picture(page);
    const graphics = await page.locator(".sk-frame canvas").evaluateHandle((canvas: HTMLCanvasElement) => {
      const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
      extension?.loseContext();
      return extension;
    });
    await says(page, ".sk-message", "reset");
    await graphics.evaluate((extension) => extension?.restoreContext());
    assertAlike(await picture(page), rendered(CLOCK));
  }));

await test("after a crash the shader is drawn only on request", () =>
  visit(link({ source: CLOCK }), async (page) => {
    // A page that crashes is not told that it goes.
    await page.evaluate(() => {
      addEventListener("pagehide", sessionStorage.setItem.bind(sessionStorage, "skslc.running", ""));
    });
    await page.reload();
    await says(page, ".sk-message", "held back");
    await press(page, "Draw it");
    assertAlike(await picture(page), rendered(CLOCK));
  }));

await close();
