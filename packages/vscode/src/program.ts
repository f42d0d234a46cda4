// Which program is started.
//
// Invariant: it is run by an absolute path, never through a shell, and is the extension's own or lies in no untrusted
// workspace. The system's own search is not used, since on Windows it tries the current folder first.

import { execFile } from "node:child_process";
import { chmodSync, existsSync, realpathSync, statSync } from "node:fs";
import path, { type PlatformPath } from "node:path";
import { promisify } from "node:util";

export interface Surroundings {
  /** The variable `PATH`. */
  searchPath: string;
  /** Those of the workspace. */
  folders: readonly string[];
  isTrusted: boolean;
}

/** A program that runs, or what is wrong and how to mend it. */
export type Found = { program: string } | { problem: string };

/** The program in the folder `bin` of the extension. If that fails here, one on the path may do. */
export async function ownProgram(extension: string, surroundings: Surroundings): Promise<Found> {
  const program = path.join(extension, "bin", process.platform === "win32" ? "skslc.exe" : "skslc");
  const failure = existsSync(program) ? await failureOf(makeExecutable(program)) : "it is missing";
  if (failure === undefined) return { program };
  const other = await findProgram("skslc", surroundings);
  if ("program" in other) return other;
  const platform = `${process.platform}-${process.arch}`;
  return {
    problem:
      `Shaders are not checked, because the extension's own skslc does not run here (${failure}). ` +
      `Install the extension's package for ${platform}, or set sksl.path to another skslc.`,
  };
}

/** The program that the setting `sksl.path` means. */
export async function findProgram(setting: string, surroundings: Surroundings): Promise<Found> {
  const because = (cause: string): Found => ({
    problem: `Shaders are not checked, because "${setting}" ${cause}. Correct sksl.path, or clear it to use the extension's own skslc.`,
  });
  const untrusted = surroundings.isTrusted ? [] : surroundings.folders;
  const files = candidates(setting, surroundings, path).filter((file) => existsSync(file) && statSync(file).isFile());
  const program = files.find((file) => !untrusted.some((folder) => liesIn(folder, file)));
  if (program === undefined) {
    return because(files.length > 0 ? "lies in a workspace that is not trusted" : "was not found");
  }
  const failure = await failureOf(program);
  return failure === undefined ? { program } : because(`does not run (${failure})`);
}

/** A package that was made or unpacked on Windows has lost the modes of its files. */
function makeExecutable(program: string): string {
  const { mode } = statSync(program);
  try {
    if ((mode & 0o111) !== 0o111) chmodSync(program, mode | 0o111);
  } catch {
    // The folder is read-only. Running the program shows whether that matters.
  }
  return program;
}

/** Why `program` does not run, if it does not. */
async function failureOf(program: string): Promise<string | undefined> {
  try {
    await promisify(execFile)(program, ["--version"], { cwd: path.dirname(program), timeout: 10_000 });
    return undefined;
  } catch (error) {
    // The system takes a program for another platform for a script, and the shell then quotes its bytes.
    const words = (error as Error).message.replace(/[\p{C}\s\ufffd]+/gu, " ");
    return words.slice(0, 300).trim();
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
