// A shader on the GPU, with its blocks and textures.
//
// Invariant: nothing here asks WebGL a question that makes the page wait for the GPU.

import { IS_TRIAL, SCALE, fragmentShader, hasLoops, vertexShader } from "./essl.js";
import type { Pair } from "./settings.js";
import type { Staged } from "./worker.js";

type Gl = WebGL2RenderingContext;

async function until(gl: Gl, isDone: () => unknown): Promise<void> {
  gl.flush();
  do {
    await new Promise((resolve) => setTimeout(resolve, 1));
    if (gl.isContextLost()) throw new Error("the browser has reset its graphics");
  } while (!isDone());
}

/** Waits until the GPU has done all that it was given. */
export async function finished(gl: Gl): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  await until(gl, () => fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
  gl.deleteSync(fence);
}

export class Program {
  readonly #program: WebGLProgram;
  readonly #buffers: WebGLBuffer[];
  readonly #textures: WebGLTexture[];
  #scale: WebGLUniformLocation | null = null;
  #isTrial: WebGLUniformLocation | null = null;
  readonly hasLoops: boolean;

  constructor(
    private readonly gl: Gl,
    readonly staged: Staged,
  ) {
    this.#program = gl.createProgram();
    this.#buffers = staged.blocks.map(() => gl.createBuffer());
    this.#textures = staged.textures.map(() => gl.createTexture());
    this.hasLoops = hasLoops(staged.text);
  }

  async link(): Promise<void> {
    const [gl, program, { text, inputs }] = [this.gl, this.#program, this.staged];
    const parallel = gl.getExtension("KHR_parallel_shader_compile");
    const texts = [[gl.VERTEX_SHADER, vertexShader(text, inputs)], [gl.FRAGMENT_SHADER, fragmentShader(text)]] as const;
    const shaders = texts.flatMap(([type, source]) => {
      const shader = gl.createShader(type);
      if (!shader) return [];
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      // It lives for as long as it is attached.
      gl.deleteShader(shader);
      return [shader];
    });
    gl.linkProgram(program);
    await (parallel ? until(gl, () => gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR)) : finished(gl));
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const log = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") || gl.getProgramInfoLog(program);
      throw new Error(`this browser's WebGL refuses the shader: ${log?.split("\n")[0] ?? ""}`);
    }
    this.#bind();
  }

  #bind(): void {
    const [gl, program] = [this.gl, this.#program];
    gl.useProgram(program);
    this.#scale = gl.getUniformLocation(program, SCALE);
    this.#isTrial = gl.getUniformLocation(program, IS_TRIAL);
    this.staged.blocks.forEach(({ uniform, bytes }, slot) => {
      const index = uniform === null ? gl.INVALID_INDEX : gl.getUniformBlockIndex(program, uniform);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, this.#buffers[slot] ?? null);
      // WebGL rounds a block's size up to that of a `vec4`.
      gl.bufferData(gl.UNIFORM_BUFFER, bytes.length + 16, gl.DYNAMIC_DRAW);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, slot);
    });
    this.staged.textures.forEach(({ uniform, size, pixels }, unit) => {
      if (uniform === null) return;
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, this.#textures[unit] ?? null);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, ...size, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
      gl.uniform1i(gl.getUniformLocation(program, uniform), unit);
    });
  }

  /** Sends the bytes of the blocks as they are now. */
  upload(): void {
    this.staged.blocks.forEach(({ bytes }, slot) => {
      this.gl.bindBuffer(this.gl.UNIFORM_BUFFER, this.#buffers[slot] ?? null);
      this.gl.bufferSubData(this.gl.UNIFORM_BUFFER, 0, bytes);
    });
  }

  /** Draws the whole picture into so many pixels. */
  draw([width, height]: Pair, isTrial = false): void {
    const { gl, staged } = this;
    gl.viewport(0, 0, width, height);
    gl.uniform4f(this.#scale, staged.size[0] / width, staged.size[1] / height, 1, 1);
    gl.uniform1i(this.#isTrial, Number(isTrial));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** Whether the loops of any pixel of a grid run out of rounds. */
  async isEndless(grid: Pair): Promise<boolean> {
    const { gl } = this;
    const query = gl.createQuery();
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    this.draw(grid, true);
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
    await until(gl, () => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE));
    const isEndless = Boolean(gl.getQueryParameter(query, gl.QUERY_RESULT));
    gl.deleteQuery(query);
    return isEndless;
  }

  delete(): void {
    this.gl.deleteProgram(this.#program);
    for (const buffer of this.#buffers) this.gl.deleteBuffer(buffer);
    for (const texture of this.#textures) this.gl.deleteTexture(texture);
  }
}
