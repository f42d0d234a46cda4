// The packaged extension in a real editor. Each step goes on where the one before has stopped.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { Editor, until } from "./code-server";

const GLOW = `#include "lib/tint.sksl"
uniform float gain;  // skslc: range(0, 1) default(0.2)

half4 main(float2 p) {
    return half4(tint(), gian, 0.0, 1);
}
`;
const tint = (red: string) => `const half RED = 0;\nhalf tint() { return ${red}; }\n`;

const KOTLIN = `const val HEAD = "uniform float2 resolution;"
const val BLUE = 0.4

val halves = RuntimeShader("""
    $HEAD
    half4 main(float2 p) {
        return half4(step(0.5, p / resolution), $BLUE, 1);
    }
""")

val plain = RuntimeShader("half4 main(float2 p) { return half4(0.6, 0.6, 0, 1); }")
`;

/** Its name and its error look like markup. */
const MARKUP = "<i>&amp;.sksl";

const editor = new Editor();
const button = () => editor.page.getByRole("button", { name: "Open Preview to the Side" });
const status = () => editor.preview.locator("#status");
const shows = (...color: number[]) => until(() => editor.colorAt(), color);
const tab = (name: RegExp) => editor.page.getByRole("tab", { name });

before(() =>
  editor.start({
    "skslc.toml": "include-dirs = ['.']\n[defines]\nRED = 0.8\n",
    "lib/tint.sksl": tint("RED"),
    "glow.sksl": GLOW,
    "App.kt": KOTLIN,
    "App.cs": 'class App { const string S = @"half4 main(float2 p) { return half4(0, 0.4, 0.8, 1); }"; }\n',
    "effect.ts": "const green = 0.8;\nexport const effect = `half4 main(float2 p) { return half4(0, ${green}, 0, 1); }`;\n",
    [MARKUP]: '#include "<b>bold</b>"\nhalf4 main(float2 p) { return half4(1); }\n',
    "ripple.rts": readFileSync("../../shaders/ripple.rts", "utf8"),
  }),
);
after(() => editor.stop());

let unfinished: string | undefined;

function step(name: string, run: () => Promise<void>): void {
  void test(name, async () => {
    if (unfinished !== undefined) throw new Error(`this needs the step "${unfinished}"`);
    unfinished = name;
    await run().finally(() => editor.screenshot(name.replace(/\W+/g, "-")));
    unfinished = undefined;
  });
}

step("an error shows, and its fix is applied", async () => {
  const { page } = editor;
  await editor.open("glow.sksl");
  await page.locator(".squiggly-error").waitFor();
  await page.keyboard.press("F8");
  await page.locator(".marker-widget", { hasText: "unknown name `gian`" }).waitFor();
  await editor.screenshot("error");
  await page.keyboard.press("Escape");
  // The editor closes the menu when another extension starts meanwhile.
  const offered = page.locator(".action-widget .focused", { hasText: "gain" });
  await until(async () => {
    if (!(await offered.isVisible())) await page.keyboard.press("Control+.");
    await page.waitForTimeout(1000);
    return offered.isVisible();
  }, true);
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
  await page.keyboard.press("Control+s");
  await until(() => Promise.resolve(editor.saved("glow.sksl")), GLOW.replace("gian", "gain"));
});

step("the preview draws, with the project's include and define and the comment's default", async () => {
  await button().click();
  await shows(204, 51, 0);
  await tab(/Preview glow\.sksl/).waitFor();
});

step("it follows a control, an edit and a file on disk", async () => {
  await editor.preview.getByRole("slider", { name: "gain" }).press("End");
  await shows(204, 255, 0);
  await editor.replace("0.0", "0.4");
  await shows(204, 255, 102);
  editor.save("lib/tint.sksl", tint("RED / 4"));
  await shows(51, 255, 102);
});

step("an error keeps the picture, and leads to its place", async () => {
  await editor.replace("0.4", "lost");
  await status().getByText("unknown name `lost`").waitFor();
  assert.deepEqual(await editor.colorAt(), [51, 255, 102]);
  await editor.screenshot("last-good-picture");
  await editor.select("uniform");
  await status().getByRole("button", { name: "glow.sksl:5" }).click();
  await editor.page.getByText(/^Ln 5, .*\(4 selected\)/).waitFor();
  await editor.page.locator(".monaco-editor.focused").waitFor();
  await editor.page.keyboard.insertText("1");
  await shows(51, 255, 255);
  assert.equal(await status().textContent(), "");
});

step("it follows the cursor through the shaders of a Kotlin file", async () => {
  await editor.open("App.kt");
  await editor.select("0.6");
  await shows(153, 153, 0);
  await button().waitFor();
  await editor.select("step");
  await until(() => editor.colorAt(0.75, 0.25), [255, 0, 102]);
  await tab(/Preview App\.kt:4/).waitFor();
  // This is in no shader, and moves the one that is shown.
  await editor.replace("0.4", `0.8\n// ${"More text. ".repeat(30)}`);
  await until(() => editor.colorAt(0.25, 0.75), [0, 255, 204]);
  await tab(/Preview App\.kt:5/).waitFor();
});

step("it draws the shaders of C# and TypeScript", async () => {
  await editor.open("App.cs");
  await editor.select("return");
  await shows(0, 102, 204);
  await editor.open("effect.ts");
  await editor.select("return");
  await shows(0, 204, 0);
});

step("names and messages stay text", async () => {
  await editor.open(MARKUP);
  await status().getByRole("button", { name: `${MARKUP}:1` }).waitFor();
  assert.match((await status().textContent()) ?? "", /<b>bold<\/b>/);
  assert.equal(await editor.preview.locator("i, b").count(), 0);
  assert.ok(await editor.preview.locator(".sk-preview").isHidden(), "the picture is that of another shader");
});

step("it takes the colours of the theme", async () => {
  await editor.open("ripple.rts");
  await tab(/Preview ripple\.rts/).waitFor();
  await editor.preview.locator('.sk-preview[data-state="drawn"]').waitFor();
  await editor.screenshot("dark");
  const colors = () => editor.preview.locator(".sk-preview").evaluate((root) => getComputedStyle(root).color);
  assert.equal(await colors(), "rgb(204, 204, 204)");
  editor.configure({ "workbench.colorTheme": "Light Modern" });
  await until(colors, "rgb(59, 59, 59)");
});

step("the setting names another program, and without it the own one is back", async () => {
  editor.configure({ "sksl.path": "elsewhere" });
  await editor.page.locator(".notification-list-item", { hasText: '"elsewhere" was not found' }).waitFor();
  await status().getByText('"elsewhere" was not found').waitFor();
  editor.configure({});
  await editor.open("App.cs");
  await editor.select("return");
  await shows(0, 102, 204);
});

step("the preview comes back after a reload, and its policy has refused nothing", async () => {
  await editor.page.reload();
  // The editor may come back with an earlier tab in front.
  await editor.preview.locator(".sk-preview").waitFor({ state: "attached" });
  await editor.open("App.cs");
  await editor.select("return");
  await shows(0, 102, 204);
  assert.deepEqual(editor.refusals, []);
});
