#!/usr/bin/env node
// The `skslc` command: runs the native binary, which npm has installed from this platform's optional package.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";

/** As the command's own, when it cannot start on what it was given. */
const CANNOT_RUN = 2;
const binaryPackage = `skslc-${process.platform}-${process.arch}`;

function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(CANNOT_RUN);
}

function binary(): string {
  try {
    return createRequire(import.meta.url).resolve(`${binaryPackage}/skslc${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(`the command is in the package \`${binaryPackage}\`; install that beside \`skslc\``);
  }
}

const path = binary();
const child = spawn(path, process.argv.slice(2), { stdio: "inherit" });
// An editor or a task runner stops only this process.
const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
for (const signal of signals) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`cannot start \`${path}\`: ${error.message}`));
child.on("exit", (status, signal) => {
  if (signal === null) process.exit(status);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
