// Decides what the page shows, and sees that it is kept.
//
// Invariant: the work is saved before anything takes its place, and a link is in the address bar only while it is
// that of the work.

import { messageOf } from "skslc-preview";

import { built } from "../built.js";
import { clearNotice, copy, counted, find, notify, onClick } from "../page.js";
import { type Shown, drafts, remember, saveDraft, shownAs, shownBefore } from "./drafts.js";
import { offerLibrary } from "./library.js";
import { decode, encode } from "./link.js";
import { type State, newState, readState } from "./state.js";

export interface Workspace {
  read(): State;
  load(state: State): void;
}

const SAVE_MS = 300;
/** Chat programs cut longer links. */
const LONG_LINK = 8000;

export class Keeper {
  #shown?: Shown;
  #isUnsaved = false;
  #timer?: number;

  constructor(private readonly workspace: Workspace) {
    offerLibrary(this.#open.bind(this));
    onClick("#share", () => this.#share());
    find("#open", HTMLElement).addEventListener("click", () => this.#save(), { capture: true });
    addEventListener("hashchange", () => void this.#openLink());
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("beforeunload", (event) => {
      if (!this.#save()) event.preventDefault();
    });
  }

  /** Opens the link; or else what the tab showed, the last draft, or the first shader. */
  async start(): Promise<void> {
    const before = shownBefore();
    if (location.hash !== before?.link && (await this.#openLink())) return;
    const last = drafts()[0];
    this.#show(before ?? (last ? shownAs(last) : { state: newState(built.starter, "ribbons") }));
  }

  /** Says that a person has changed something worth a draft. */
  changed(): void {
    this.#isUnsaved = true;
    if (this.#shown?.link !== undefined) this.#setLink(undefined);
    this.#timer ??= window.setTimeout(() => this.#save(), SAVE_MS);
  }

  /** Leaves the draft as it is, so that the next change starts another. */
  branch(): void {
    if (this.#save() && this.#shown) this.#shown.draft = undefined;
  }

  #save(): boolean {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#shown) return true;
    this.#shown.state = this.workspace.read();
    this.#isUnsaved &&= !saveDraft(this.#shown);
    remember(this.#shown);
    if (this.#isUnsaved) notify("This browser cannot keep your changes. Delete some drafts, or keep a link from Share.");
    return !this.#isUnsaved;
  }

  #open(shown: Shown): void {
    if (!this.#save() && !confirm("This browser could not keep your changes. Open the other shader anyway?")) return;
    clearNotice();
    this.#show(shown);
  }

  #show(shown: Shown): void {
    this.#shown = shown;
    this.#isUnsaved = false;
    this.#setLink(shown.link);
    this.workspace.load(shown.state);
    remember(shown);
  }

  async #openLink(): Promise<boolean> {
    const link = location.hash;
    if (link === "") return false;
    try {
      this.#open({ state: readState(await decode(link)), link });
      return true;
    } catch (error) {
      notify(`This link is broken. ${messageOf(error)} Your own work is untouched.`);
      return false;
    }
  }

  #setLink(link: string | undefined): void {
    if (this.#shown) this.#shown.link = link;
    history.replaceState(null, "", location.pathname + location.search + (link ?? ""));
  }

  async #share(): Promise<void> {
    this.#setLink(await encode(this.workspace.read()));
    this.#save();
    const [field, status, { href }] = [find("#link", HTMLInputElement), find("#link-status", HTMLElement), location];
    field.value = href;
    status.textContent = "";
    find("#sharing", HTMLDialogElement).showModal();
    field.select();
    const length = href.length > LONG_LINK ? ` With ${counted(href.length, "character")}, some programs will cut it.` : "";
    const copied = (await copy(href)) ? "Copied. " : "";
    status.textContent = `${copied}The link itself holds the shader, its values and its images.${length}`;
  }
}
