// Tells whether the last page of this tab crashed or was killed.
//
// Invariant: an open page has its name in the tab's storage, and holds the lock of that name. A copy of the tab
// inherits the name, but finds the lock held.

import { read, write } from "./work/storage.js";

const RUNNING = "skslc.running";

export async function hasCrashed(): Promise<boolean> {
  const [before, own] = [read("sessionStorage", RUNNING), String(Math.random())];
  write("sessionStorage", RUNNING, own);
  addEventListener("pageshow", () => write("sessionStorage", RUNNING, own));
  addEventListener("pagehide", () => write("sessionStorage", RUNNING));
  // A page that has come without HTTPS has no locks.
  const locks = isSecureContext ? navigator.locks : undefined;
  void locks?.request(own, () => new Promise(() => undefined)).catch(() => undefined);
  if (before === undefined) return false;
  const { held = [] } = (await locks?.query().catch(() => undefined)) ?? {};
  return !held.some(({ name }) => name === before);
}
