// Draws the generated bindings of probe.sksl in three releases of CanvasKit, and checks every pixel.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { load } from "../load.mjs";
import { Filter } from "./src/generated/filter.js";
import { source as largeSource } from "./src/generated/large.js";
import { Probe, type ProbeUniforms, source } from "./src/generated/probe.js";
import { StringBindings } from "./src/generated/string.js";

assert.equal(source, readFileSync("shaders/probe.sksl", "utf8"));
assert.equal(largeSource, readFileSync("shaders/large.sksl", "utf8"));
assert.deepEqual([new Filter().setGlow(1, 2, 3).values, new StringBindings().values], [[1, 2, 3], []]);
assert.throws(() => new Probe().setTurn([1, 2, 3]), RangeError);

// React Native Skia's type for the `uniforms` of a `<Shader>` must take the generated one.
type Uniform = number | Float32Array | readonly Uniform[];
export const asUniforms = (values: ProbeUniforms): { [name: string]: Uniform } => values;

const probe = new Probe()
  .setTime(0.2)
  .setTime_(0.4, 0.6)
  .set_(0.8, 0, 0.2)
  .setSteps(1)
  .setCell(3, 4)
  .setTint(0.4, 0.2, 0.8, 1)
  .setTurn([0, 0.6, 0.8, 0.4])
  .setPoints(Float32Array.from({ length: 18 }, (_, at) => (at - 15) / 5))
  .setOne([1])
  .set__proto__(0.6)
  .setConstructor(0.2);
/** The red, green and blue of each column, in fifths. */
const expected = ["123", "401", "134", "214", "342", "125", "310", "500", "005"];

// m100 has another `makeShaderWithChildren`.
for (const milestone of ["m111", "m120", "m153"]) {
  const kit = await load(milestone);
  const effect = kit.RuntimeEffect.Make(source, (errors) => assert.fail(errors));
  const surface = kit.MakeSurface(expected.length, 1);
  assert(effect && surface);
  const plain = (color: Float32Array) => kit.Shader.MakeColor(color, kit.ColorSpace.SRGB);
  const paint = new kit.Paint();
  paint.setShader(probe.makeShader(effect, { delete: plain(kit.BLUE), values: plain(kit.RED) }));
  surface.getCanvas().drawPaint(paint);
  const pixels = surface.getCanvas().readPixels(0, 0, { ...surface.imageInfo(), colorSpace: kit.ColorSpace.SRGB });
  assert(pixels);
  const columns = expected.map((_, x) => Array.from(pixels.slice(4 * x, 4 * x + 3), (byte) => byte / 51).join(""));
  assert.deepEqual(columns, expected, milestone);
}
console.log("CanvasKit draws the right picture");
