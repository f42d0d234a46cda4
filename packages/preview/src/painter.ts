// Draws frames on a canvas without stalling the GPU, which the whole browser shares.
//
// Invariant: the GPU has one piece of work at a time, sized by how long the last took, and a shader with loops is
// first tried on a few pixels. The canvas changes only to a complete frame.

import { MAX_ROUNDS } from "./essl.js";
import { Program, finished } from "./program.js";
import type { Pair } from "./settings.js";
import type { Staged } from "./worker.js";

/** What one piece of work may take. */
const PIECE_MS = 50;
const FIRST_PIECE_PIXELS = 2048;
const TRIAL_GRID: Pair = [12, 12];
/** A draft is drawn at the first of these that fits into one piece. */
const SCALES = [1, 0.7, 0.5, 0.35];

export class Painter {
  #program?: Program;
  #piecePixels = FIRST_PIECE_PIXELS;
  /** Of the next draft. It outlasts a program, since the next is most often much the same. */
  #scale = 0.5;
  #target?: { frame: WebGLFramebuffer; pixels: WebGLRenderbuffer };

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Drops what belonged to a context that was lost. */
  forget(): void {
    this.#program = this.#target = undefined;
  }

  blank(): void {
    // A canvas that is given a size is cleared.
    Object.assign(this.gl.canvas, { width: 0, height: 0 });
  }

  /** Draws the blocks' present bytes, unless `isStale` turns true. Gives the share of the full resolution. */
  async paint(staged: Staged, isDraft: boolean, isStale: () => boolean): Promise<number | undefined> {
    const { gl } = this;
    const program = await this.#load(staged);
    const scale = isDraft ? this.#scale : 1;
    const [width, height] = staged.size.map((side) => Math.ceil(side * scale)) as Pair;
    this.#aim(Math.max(width, TRIAL_GRID[0]), Math.max(height, TRIAL_GRID[1]));
    program.upload();
    if (program.hasLoops && (await program.isEndless(TRIAL_GRID))) {
      throw new Error(`a loop may be endless: it was stopped after ${MAX_ROUNDS.toLocaleString("en")} rounds in one pixel`);
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (let row = 0; row < height; ) {
      const rows = Math.min(Math.ceil(this.#piecePixels / width), height - row);
      await this.#drawRows(program, [width, height], row, rows);
      if (isStale()) return undefined;
      row += rows;
    }
    this.#present([width, height]);
    const fits = (share: number) => staged.size[0] * staged.size[1] * share ** 2 <= this.#piecePixels;
    this.#scale = SCALES.find(fits) ?? Math.min(...SCALES);
    return scale;
  }

  async #load(staged: Staged): Promise<Program> {
    if (this.#program?.staged === staged) return this.#program;
    this.#program?.delete();
    this.#piecePixels = FIRST_PIECE_PIXELS;
    const program = (this.#program = new Program(this.gl, staged));
    await program.link();
    return program;
  }

  /** Directs drawing to a hidden picture of this size. */
  #aim(width: number, height: number): void {
    const { gl } = this;
    const { frame, pixels } = (this.#target ??= { frame: gl.createFramebuffer(), pixels: gl.createRenderbuffer() });
    gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
    gl.bindRenderbuffer(gl.RENDERBUFFER, pixels);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixels);
  }

  async #drawRows(program: Program, size: Pair, row: number, rows: number): Promise<void> {
    const { gl } = this;
    const start = performance.now();
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, row, size[0], rows);
    program.draw(size);
    gl.disable(gl.SCISSOR_TEST);
    await finished(gl);
    const room = PIECE_MS / (performance.now() - start);
    const fitting = size[0] * rows * Math.min(room, 4);
    // Waiting costs some time itself, so a small piece that was in time says nothing against a larger one.
    this.#piecePixels = room < 1 ? Math.max(fitting, this.#piecePixels / 2) : Math.max(fitting, this.#piecePixels);
  }

  #present([width, height]: Pair): void {
    const { gl } = this;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    // A shader's first row is the top, and that of a canvas is the bottom.
    gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }
}
