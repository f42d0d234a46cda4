// Chromium on the built folder, which is served from a sub-folder of a host.
//
// Invariant: a test fails on any error of its page, and on any request beyond that folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { deflateSync } from "node:zlib";

import { type BrowserContextOptions, type Page, chromium } from "playwright-core";
import { PNG } from "pngjs";

import type { State } from "../src/work/state.js";
import { REPOSITORY } from "../tools/places.js";
import { serve } from "../tools/server.js";

/** Only a page that hangs takes this long. */
const PATIENCE_MS = 120_000;

function executable(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("Chromium is not on PATH; CHROMIUM can name it");
}

const { server, url } = await serve(0, "/some/folder/");
const browser = await chromium.launch({ executablePath: executable(), args: ["--enable-unsafe-swiftshader"] });
export { url };

export async function close(): Promise<void> {
  await browser.close();
  server.close();
}

/** A small picture that stands still, unless `state` says otherwise. */
export function link(state: Partial<State>): string {
  return `${url}#v1=${deflateSync(JSON.stringify({ size: [96, 64], playing: false, ...state })).toString("base64url")}`;
}

/** Runs `use` on a page of a new profile, once that has checked its shader. */
export async function visit(address: string, use: (page: Page) => Promise<void>, options?: BrowserContextOptions): Promise<void> {
  const context = await browser.newContext(options);
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  try {
    const page = await context.newPage();
    await page.goto(address);
    await page.locator("#verdict[class]").waitFor();
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export function sample(file: string): string {
  return readFileSync(join(REPOSITORY, "shaders", file), "utf8");
}

export async function says(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).first().click();
}

/** Replaces the whole source, as pasting does. */
export async function paste(page: Page, source: string): Promise<void> {
  await page.locator("#editor .cm-content").press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

/** The lines that the editor has on the screen. */
export async function sourceOf(page: Page): Promise<string> {
  return (await page.locator("#editor .cm-line").allTextContents()).join("\n");
}

export async function pixelsOf(page: Page, canvas = ".sk-frame canvas"): Promise<PNG> {
  const data = await page.locator(canvas).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  return PNG.sync.read(Buffer.from(data.replace(/.*,/, ""), "base64"));
}

export async function picture(page: Page): Promise<PNG> {
  await page.locator(".sk-preview[data-state=drawn]").waitFor();
  return pixelsOf(page);
}

/** What the command that SKSLC names prints, in a folder where `shader.sksl` holds `source`. */
export function native(source: string, args: string[], files: Record<string, Buffer> = {}): Buffer {
  const command = process.env.SKSLC ?? assert.fail("SKSLC has to name the native binary");
  const cwd = mkdtempSync(join(tmpdir(), "playground-"));
  try {
    for (const [name, content] of Object.entries({ ...files, "shader.sksl": source })) writeFileSync(join(cwd, name), content);
    return execFileSync(command, [...args, "shader.sksl"], { cwd, stdio: "pipe" });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function rendered(source: string, args: string[] = [], files?: Record<string, Buffer>): PNG {
  const size = args.includes("--size") ? [] : ["--size", "96x64"];
  return PNG.sync.read(native(source, ["render", "--device", "cpu", "-o", "-", ...size, ...args], files));
}

/** No channel is further off than `tolerance`, but for a `share` of them. */
export function assertAlike(actual: PNG, expected: PNG, tolerance = 2, share = 0): void {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const off = actual.data.filter((byte, at) => Math.abs(byte - (expected.data[at] ?? 0)) > tolerance).length;
  assert.ok(off <= share * actual.data.length, `${String(off)} of ${String(actual.data.length)} channels differ`);
}
