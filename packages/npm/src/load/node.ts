import { readFile } from "node:fs/promises";

export async function load(file: URL): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(file));
}
