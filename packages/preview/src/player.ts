// Decides when a frame is drawn, and moves the time on.
//
// Invariant: at most one frame is under way. A picture at rest ends at full resolution, and then costs nothing.

import { Painter } from "./painter.js";
import type { Settings } from "./settings.js";
import { fillBlocks, followsTime } from "./uniforms.js";
import type { Staged } from "./worker.js";

export interface Viewer {
  settings(): Settings;
  /** A frame is on the canvas. `isFinal` is false for a draft that a better one will follow. */
  painted(isFinal: boolean): void;
  failed(error: unknown): void;
}

/** After a longer gap, as in a hidden tab, the time goes on from where it was. */
const MAX_STEP_MS = 2000;

export class Player {
  readonly #painter?: Painter;
  #staged?: Staged;
  /** Counts the changes, and how many of them the canvas shows. */
  #changes = 0;
  #painted = 0;
  #isRunning = false;
  /** A shader that may have cost the context is given it again only once. */
  #suspect?: Staged;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly viewer: Viewer,
  ) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
    if (gl) this.#painter = new Painter(gl);
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for it back.
      event.preventDefault();
      viewer.failed(new Error("the browser has reset its graphics"));
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#painter?.forget();
      if (this.#suspect !== this.#staged) this.redraw();
      this.#suspect = this.#staged;
    });
  }

  play(staged: Staged): void {
    this.#staged = staged;
    this.redraw();
  }

  stop(): void {
    this.#staged = undefined;
    this.#painter?.blank();
  }

  /** Says that the settings have changed. */
  redraw(): void {
    this.#changes++;
    if (this.#isRunning) return;
    this.#isRunning = true;
    void this.#run();
  }

  async #run(): Promise<void> {
    let before: number | undefined;
    for (let goesOn = true; goesOn; ) {
      const now = await new Promise(requestAnimationFrame);
      const [staged, changes, settings] = [this.#staged, this.#changes, this.viewer.settings()];
      if (!staged) break;
      const moves = settings.playing && followsTime(staged);
      if (moves) settings.time += Math.min(now - (before ?? now), MAX_STEP_MS) / 1000;
      before = moves ? now : undefined;
      try {
        goesOn = await this.#paint(staged, settings, moves);
      } catch (error) {
        goesOn = false;
        if (changes === this.#changes) this.viewer.failed(error);
      }
      goesOn ||= changes !== this.#changes;
    }
    this.#isRunning = false;
  }

  /** Gives whether another frame has to follow. */
  async #paint(staged: Staged, settings: Settings, moves: boolean): Promise<boolean> {
    if (!this.#painter) throw new Error("the live picture needs WebGL 2, which this browser does not offer");
    const changes = this.#changes;
    const isDraft = moves || changes !== this.#painted;
    // A draft outlasts a moved slider, or dragging would show nothing.
    const isStale = () => (isDraft ? staged !== this.#staged : changes !== this.#changes);
    fillBlocks(staged, settings);
    const scale = await this.#painter.paint(staged, isDraft, isStale);
    if (scale === undefined) return true;
    this.#painted = changes;
    this.viewer.painted(changes === this.#changes && (moves || scale === 1));
    return moves || scale < 1;
  }
}
