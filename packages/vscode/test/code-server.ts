// A real editor with the packaged extension: code-server, seen through Chromium.
//
// Invariant: it has a home folder of its own and no `skslc` on its path, and the browser reaches only that server.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium, type FrameLocator, type Page } from "playwright-core";

/** In milliseconds, when a step counts as hung. */
const PATIENCE = 60_000;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "typescript.disableAutomaticTypeAcquisition": true,
};

function variable(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`${name} is not set; run \`cargo xtask vsix --try\``);
  return value;
}

/** Waits until `look` gives `wanted`. */
export async function until<T>(look: () => Promise<T>, wanted: T): Promise<void> {
  const end = Date.now() + PATIENCE;
  for (let seen = await look(); !isDeepStrictEqual(seen, wanted); seen = await look()) {
    if (Date.now() > end) throw new Error(`wanted ${JSON.stringify(wanted)}, and last saw ${JSON.stringify(seen)}`);
    await setTimeout(200);
  }
}

export class Editor {
  /** What the content security policy of a preview has refused. */
  readonly refusals: string[] = [];
  readonly #cleanups: (() => unknown)[] = [];
  readonly #home = mkdtempSync(join(tmpdir(), "sksl-editor-"));
  page!: Page;

  /** Installs the extension, and opens a folder with `files`. */
  async start(files: Record<string, string>): Promise<void> {
    this.#cleanups.push(() => {
      rmSync(this.#home, { recursive: true, maxRetries: 5 });
    });
    for (const [name, text] of Object.entries(files)) this.save(name, text);
    this.#write(join("data", "User", "settings.json"), JSON.stringify(SETTINGS));
    this.configure({});
    const address = await this.#serve();
    const browser = await chromium.launch({
      executablePath: variable("CHROMIUM"),
      args: ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.#cleanups.push(() => browser.close());
    this.page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    this.page.setDefaultTimeout(PATIENCE);
    this.page.on("console", (message) => {
      const isOurs = /dist\/webview|^blob:/.test(message.location().url);
      if (isOurs && message.text().includes("Content Security Policy")) this.refusals.push(message.text());
    });
    await this.page.goto(`${address}?folder=${encodeURIComponent(join(this.#home, "app"))}`);
    await this.page.getByRole("treeitem").first().waitFor();
  }

  async #serve(): Promise<string> {
    const program = variable("CODE_SERVER");
    const folders = [dirname(program), ...variable("PATH").split(delimiter)];
    const PATH = folders.filter((folder) => !existsSync(join(folder, "skslc"))).join(delimiter);
    const env = { PATH, HOME: this.#home, EXTENSIONS_GALLERY: "{}" };
    const data = ["--user-data-dir", join(this.#home, "data")];
    execFileSync(program, [...data, "--install-extension", variable("VSIX")], { env });
    const quiet = ["telemetry", "update-check", "workspace-trust", "proxy"].map((what) => `--disable-${what}`);
    const flags = [...data, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"];
    const server = spawn(program, flags, { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(server, "exit");
    this.#cleanups.push(async () => {
      // Its group has the extension host and the language server too.
      if (server.pid !== undefined && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
      await ended;
    });
    for await (const line of createInterface(server.stdout)) {
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (address !== undefined) {
        setImmediate(() => server.stdout.resume());
        return address;
      }
    }
    throw new Error("code-server has ended without listening");
  }

  async stop(): Promise<void> {
    for (const cleanup of this.#cleanups.reverse()) await cleanup();
  }

  /** Writes a file of the folder on disk. */
  save(name: string, text: string): void {
    this.#write(join("app", name), text);
  }

  saved(name: string): string {
    return readFileSync(join(this.#home, "app", name), "utf8");
  }

  /** Replaces the folder's settings. code-server does not watch the user's. */
  configure(settings: Record<string, unknown>): void {
    this.save(join(".vscode", "settings.json"), JSON.stringify(settings));
  }

  #write(name: string, text: string): void {
    const file = join(this.#home, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  /** Opens a file at the top of the folder, in the first group of editors. */
  async open(name: string): Promise<void> {
    await this.page.locator(".editor-group-container").first().click({ position: { x: 200, y: 500 } });
    await this.page.getByRole("treeitem", { name }).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${encodeURIComponent(name)}"]`).waitFor();
  }

  /** Selects the first `text` of the file in the first group. */
  async select(text: string): Promise<void> {
    const { keyboard } = this.page;
    await this.page.locator(".editor-group-container .view-lines").first().click({ position: { x: 1, y: 5 }, force: true });
    await keyboard.press("Control+Home");
    await keyboard.press("Control+f");
    await this.page.getByRole("textbox", { name: "Find", exact: true }).fill(text);
    await this.page.locator(".matchesCount", { hasText: /^1 of/ }).waitFor();
    await keyboard.press("Escape");
  }

  async replace(old: string, text: string): Promise<void> {
    await this.select(old);
    await this.page.keyboard.insertText(text);
  }

  get preview(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  /** The red, green and blue of the picture, at fractions of its width and height. */
  colorAt(x = 0.5, y = 0.5): Promise<number[]> {
    const read = (canvas: HTMLCanvasElement, at: { x: number; y: number }) => {
      const pixel = new OffscreenCanvas(1, 1).getContext("2d");
      // It has no size before its first picture.
      if (canvas.width > 0) pixel?.drawImage(canvas, -Math.floor(canvas.width * at.x), -Math.floor(canvas.height * at.y));
      return Array.from(pixel?.getImageData(0, 0, 1, 1).data.subarray(0, 3) ?? []);
    };
    return this.preview.locator(".sk-preview canvas").first().evaluate(read, { x, y });
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: join(variable("SCREENSHOTS"), `${name}.png`) });
  }
}
