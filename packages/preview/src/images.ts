// Takes in an image file.
//
// Invariant: what comes out is a PNG or a JPEG that is small enough for a link and for the browser's storage.

import { type Pair, toBase64 } from "./settings.js";

const MAX_SIDE = 800;
/** A PNG up to this size is kept bit for bit. */
const MAX_KEPT_BYTES = 200_000;

export async function readImage(file: File): Promise<{ base64: string; size: Pair }> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`the file "${file.name}" is not an image that this browser can read`);
  });
  const scale = Math.min(MAX_SIDE / Math.max(bitmap.width, bitmap.height), 1);
  const size = [bitmap.width, bitmap.height].map((side) => Math.max(Math.round(side * scale), 1)) as Pair;
  // A file's type comes from its name, which may be wrong.
  const isPng = (await file.slice(1, 4).text()) === "PNG";
  const small = scale === 1 && isPng && file.size <= MAX_KEPT_BYTES ? file : await encode(bitmap, size);
  return { base64: toBase64(new Uint8Array(await small.arrayBuffer())), size };
}

function encode(bitmap: ImageBitmap, size: Pair): Promise<Blob> {
  const canvas = new OffscreenCanvas(...size);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot scale an image");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, ...size);
  const isOpaque = context.getImageData(0, 0, ...size).data.every((byte, at) => at % 4 !== 3 || byte === 255);
  return canvas.convertToBlob({ type: isOpaque ? "image/jpeg" : "image/png", quality: 0.9 });
}
