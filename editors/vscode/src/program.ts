// Whether the configured program can be started.
//
// Invariant: it is run directly, never through a shell.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** What is wrong with `program` and how to mend it, or nothing if it runs in `folder`. */
export async function findProblem(program: string, folder?: string): Promise<string | undefined> {
  try {
    await promisify(execFile)(program, ["--version"], { cwd: folder, timeout: 10_000 });
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "was not found" : `does not run (${message.trim()})`;
    return `Shaders are not checked, because "${program}" ${cause}. Install skslc, or set sksl.path to it.`;
  }
}
