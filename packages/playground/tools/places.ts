// Where the scripts read and write.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const REPOSITORY = resolve(PACKAGE, "../..");

/** `--licences` names a file with those of the crates in the WebAssembly modules. */
export const options = parseArgs({ options: { outdir: { type: "string" }, licences: { type: "string" } } }).values;
/** The static folder. The tests and the benchmark take the default. */
export const outdir = resolve(options.outdir ?? resolve(PACKAGE, "dist"));
