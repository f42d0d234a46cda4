// Which program is started.
//
// Invariant: it is run by an absolute path, never through a shell, and lies in no untrusted
// workspace. The system's own search is not used, since on Windows it tries the current folder first.

import { execFile } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import path, { type PlatformPath } from "node:path";
import { promisify } from "node:util";

export interface Surroundings {
  /** The variable `PATH`. */
  searchPath: string;
  /** Those of the workspace. */
  folders: readonly string[];
  isTrusted: boolean;
}

/** The program that the setting `sksl.path` means, or what is wrong and how to mend it. */
export async function findProgram(
  setting: string,
  surroundings: Surroundings,
): Promise<{ program: string } | { problem: string }> {
  const because = (cause: string): { problem: string } => ({
    problem: `Shaders are not checked, because "${setting}" ${cause}. Install skslc, or set sksl.path to it.`,
  });
  const untrusted = surroundings.isTrusted ? [] : surroundings.folders;
  const files = candidates(setting, surroundings, path).filter((file) => existsSync(file) && statSync(file).isFile());
  const program = files.find((file) => !untrusted.some((folder) => liesIn(folder, file)));
  if (program === undefined) {
    return because(files.length > 0 ? "lies in a workspace that is not trusted" : "was not found");
  }
  try {
    await promisify(execFile)(program, ["--version"], { cwd: path.dirname(program), timeout: 10_000 });
    return { program };
  } catch (error) {
    return because(`does not run (${(error as Error).message.trim()})`);
  }
}

/** The absolute paths that `setting` may mean, in order, by the rules of one platform. */
export function candidates(setting: string, { searchPath, folders }: Surroundings, rules: PlatformPath): string[] {
  const isWindows = rules.sep === "\\";
  // On Windows, `\bin` and `C:bin` depend on the current drive and its folder.
  const isAbsolute = (file: string): boolean => (isWindows ? /^([a-z]:[\\/]|[\\/]{2})/i : /^\//).test(file);
  const file = isWindows && !/\.exe$/i.test(setting) ? `${setting}.exe` : setting;
  if (rules.parse(file).root !== "") return [file].filter(isAbsolute);
  const searched = searchPath.split(rules.delimiter).map((folder) => (isWindows ? folder.replaceAll('"', "") : folder));
  const bases = rules.basename(file) === file ? searched : folders.slice(0, 1);
  return bases.filter(isAbsolute).map((base) => rules.join(base, file));
}

/** Whether `file`, or any folder on the way to it, is in `folder` once links are followed. */
function liesIn(folder: string, file: string): boolean {
  if (!existsSync(folder)) return false;
  const route = path.relative(realpathSync.native(folder), realpathSync.native(file));
  const isInside = !path.isAbsolute(route) && route.split(path.sep)[0] !== "..";
  return isInside || (path.dirname(file) !== file && liesIn(folder, path.dirname(file)));
}
