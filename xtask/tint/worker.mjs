// Compiles WGSL with Tint, through Dawn's null backend, which needs no GPU.
//
// Each shader on the standard input ends with a zero byte. Its answer is Tint's errors, and is empty if
// Tint accepts it. That stands between two zero bytes on the standard output, where Dawn logs warnings
// too. The worker ends when its input does.

import { stdin, stdout, exit } from "node:process";
import { create } from "webgpu";

const END = "\0";

/**
 * A device with the features that our WGSL may ask a host for.
 * @param {GPU} gpu
 * @returns {Promise<GPUDevice>}
 */
async function openDevice(gpu) {
  const adapter = await gpu.requestAdapter();
  if (adapter === null) {
    throw new Error("Dawn has no null backend");
  }
  return adapter.requestDevice({ requiredFeatures: ["dual-source-blending", "clip-distances", "primitive-index", "texture-formats-tier1", "texture-formats-tier2"] });
}

/**
 * Why Tint refuses `code`, or nothing.
 * @param {GPUDevice} device
 * @param {string} code
 * @returns {Promise<string>}
 */
async function errorsIn(device, code) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  // Some limits are met only in a pipeline, and only that of a compute shader needs nothing else.
  if (code.includes("@compute")) {
    device.createComputePipeline({ layout: "auto", compute: { module } });
  }
  const error = await device.popErrorScope();
  return error?.message ?? "";
}

/**
 * The shaders of the input, as each becomes complete.
 * @param {AsyncIterable<string>} chunks
 * @returns {AsyncGenerator<string>}
 */
async function* shadersIn(chunks) {
  let shader = "";
  for await (const chunk of chunks) {
    const [rest = "", ...starts] = chunk.split(END);
    shader += rest;
    for (const start of starts) {
      yield shader;
      shader = start;
    }
  }
}

// Exported so that it is never collected: Dawn's devices die with it.
export const gpu = create(["backend=null"]);
const device = await openDevice(gpu);
// A lost device reports no errors, which would read as acceptance.
void device.lost.then((loss) => {
  throw new Error(`Dawn has lost its device: ${loss.message}`);
});
for await (const shader of shadersIn(stdin.setEncoding("utf8"))) {
  stdout.write(END + (await errorsIn(device, shader)) + END);
}
exit(0);
