// Draws a shader with `half` in 32 and in 16 bits, and shows where the two differ.

import { element } from "skslc-preview";

import { type Bench, type Outcome, Panel } from "./panel.js";

/** Of 255. Rounding the result alone moves a channel by less. */
const VISIBLE = 3;

export function comparer(bench: Bench): Panel {
  const panel: Panel = new Panel("precision", bench.places, () =>
    panel.run(async (compiler) => {
      const { source, options } = await bench.moment();
      const draw = async (precision: "full" | "half") => decode((await compiler.call("render", source, { ...options, precision })).png);
      return compare(await draw("full"), await draw("half"));
    }),
  );
  return panel;
}

async function decode(png: Uint8Array): Promise<ImageData> {
  const bitmap = await createImageBitmap(new Blob([png]));
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  if (!context) throw new Error("this browser cannot read a picture");
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

function compare(full: ImageData, half: ImageData): Outcome {
  const map = new ImageData(full.width, full.height);
  let [differing, largest] = [0, 0];
  for (let at = 0; at < map.data.length; at += 4) {
    let gap = 0;
    for (let byte = at; byte < at + 4; byte++) gap = Math.max(gap, Math.abs((full.data[byte] ?? 0) - (half.data[byte] ?? 0)));
    largest = Math.max(largest, gap);
    if (gap >= VISIBLE) differing++;
    map.data.set([gap * 32, gap * 6, gap * 2, 255], at);
  }
  const share = (differing / (full.width * full.height)).toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
  const verdict = differing > 0 ? `${share} of the pixels change visibly` : "No pixel changes visibly";
  const figures = [figure(full, "float: 32 bits"), figure(half, "half: 16 bits"), figure(map, "The difference, amplified")];
  return [`${verdict}. The largest difference is ${String(largest)} of 255.`, ...figures];
}

function figure(image: ImageData, caption: string): HTMLElement {
  const canvas = element("canvas", { width: String(image.width), height: String(image.height), role: "img", "aria-label": caption });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return element("figure", {}, canvas, element("figcaption", {}, caption));
}
