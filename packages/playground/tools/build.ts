// Writes the static folder: `npm run build -- --outdir=DIR`.
//
// Invariant: every URL in it is relative, so it works from any folder of any host.

import { copyFile, mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { check } from "skslc";

import type { Example } from "../src/built.js";
import { PACKAGE, REPOSITORY, options, outdir } from "./places.js";

/** The shaders of `shaders/`, first those of the README's gallery, with its pictures and its values. */
async function examples(): Promise<Example[]> {
  const commands = (await readFile(join(REPOSITORY, "docs/gallery/pictures.txt"), "utf8")).split("\n");
  const found = [];
  for (const file of await readdir(join(REPOSITORY, "shaders"))) {
    const place = commands.findIndex((line) => line.startsWith(`shaders/${file} `));
    const command = commands[place] ?? "";
    const picture = /-o docs\/(\S+)/.exec(command)?.[1];
    if (picture) await copyFile(join(REPOSITORY, "docs", picture), join(outdir, picture));
    const given = Array.from(command.matchAll(/--uniform (\w+)=(\S+)/g), ([, name = "", values = ""]) => {
      return [name, values.split(",").map(Number)] as const;
    });
    const source = await readFile(join(REPOSITORY, "shaders", file), "utf8");
    found.push({ place: picture ? place : commands.length, file, source, picture, uniforms: Object.fromEntries(given) });
  }
  return found.sort((a, b) => a.place - b.place);
}

/** Those of some likely names that the compiler takes. */
async function versions(prefix: string, first: number, last: number): Promise<string[]> {
  const names = Array.from({ length: last - first + 1 }, (_, index) => prefix + String(first + index));
  const known = await Promise.all(names.map((skia) => check("", { skia }).then(() => [skia], () => [])));
  return known.flat();
}

/** Our licences, and those of the packages in the bundle. */
async function licences(inputs: string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const files = [
    ...["LICENSE-MIT", "LICENSE-APACHE"].map((file) => ({ name: "skslc", path: join(REPOSITORY, file) })),
    ...Array.from(folders, (folder) => ({ name: folder.replace(/.*node_modules\//, ""), path: join(PACKAGE, folder, "LICENSE") })),
  ];
  const texts = files.map(async ({ name, path }) => `---- ${name} ----\n\n${await readFile(path, "utf8")}\n`);
  return (await Promise.all(texts)).join("");
}

await mkdir(join(outdir, "gallery"), { recursive: true });
const built = {
  examples: await examples(),
  androids: await versions("android-", 13, 99),
  milestones: await versions("m", 100, 299),
  starter: await readFile(join(PACKAGE, "src/starter.sksl"), "utf8"),
};
const { metafile } = await build({
  absWorkingDir: PACKAGE,
  entryPoints: { main: "src/main.ts", style: "src/style.css", worker: "skslc-preview/worker" },
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  target: ["es2022"],
  // The page says where the modules are.
  define: { "import.meta.url": '""', BUILT: JSON.stringify(built) },
});
for (const file of ["index.html", "icon.svg"]) await copyFile(join(PACKAGE, "src", file), join(outdir, file));
for (const file of ["core_bg.wasm", "full_bg.wasm"]) {
  await copyFile(fileURLToPath(import.meta.resolve(`skslc/wasm/${file}`)), join(outdir, file));
}
const ofCrates = options.licences === undefined ? "" : await readFile(options.licences, "utf8");
await writeFile(join(outdir, "licences.txt"), (await licences(Object.keys(metafile.inputs))) + ofCrates);
