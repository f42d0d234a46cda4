// Keeps work: each draft under a key of its own for all tabs, and what this tab shows for its next reload.
//
// Invariant: a draft is overwritten only by the tab that has seen its last version, and is removed only on request.
// What was opened becomes a draft with its first change.

import { type State, readState } from "./state.js";
import { keys, read, write } from "./storage.js";

export interface Draft {
  key: string;
  /** When, in milliseconds. It also tells its versions apart. */
  saved: number;
  state: State;
}

/** What a tab shows. */
export interface Shown {
  state: State;
  draft?: Omit<Draft, "state">;
  /** The fragment in the address bar, if this has come from it or gone into it. */
  link?: string;
}

const PREFIX = "skslc.draft.";
const SHOWN = "skslc.shown";

function parse(text = ""): { state: State } | undefined {
  try {
    const stored = JSON.parse(text) as { state: unknown };
    return { ...stored, state: readState(stored.state) };
  } catch {
    return undefined;
  }
}

function draftAt(key: string): Draft | undefined {
  const draft = parse(read("localStorage", key)) as Draft | undefined;
  return draft && { ...draft, key };
}

/** The newest first. */
export function drafts(): Draft[] {
  const found = keys("localStorage").flatMap((key) => (key.startsWith(PREFIX) && draftAt(key)) || []);
  return found.sort((a, b) => b.saved - a.saved);
}

export function shownAs({ key, saved, state }: Draft): Shown {
  return { state, draft: { key, saved } };
}

export function shownBefore(): Shown | undefined {
  return parse(read("sessionStorage", SHOWN));
}

export function remember(shown: Shown): void {
  // An older version must not come back in place of the draft.
  if (!write("sessionStorage", SHOWN, JSON.stringify(shown))) write("sessionStorage", SHOWN);
}

/** Gives whether the browser has taken it. */
export function saveDraft(shown: Shown): boolean {
  const own = shown.draft && draftAt(shown.draft.key)?.saved === shown.draft.saved ? shown.draft : undefined;
  const saved = Math.max(Date.now(), (own?.saved ?? 0) + 1);
  const key = own?.key ?? PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  const isSaved = putDraft({ key, saved, state: shown.state });
  if (isSaved) shown.draft = { key, saved };
  return isSaved;
}

export function putDraft({ key, saved, state }: Draft): boolean {
  return write("localStorage", key, JSON.stringify({ saved, state }));
}

export function removeDraft({ key }: Draft): void {
  write("localStorage", key);
}
