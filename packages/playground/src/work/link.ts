// The fragment of a link: `#v1=`, and then JSON, compressed by zlib, in Base64 for URLs.
//
// Invariant: a fragment of version 1 is read for ever. One that was cut or changed fails its checksum.

import { fromBase64, toBase64 } from "skslc-preview";

const MAX_JSON_BYTES = 16 << 20;

export async function encode(json: unknown): Promise<string> {
  const packed = new Blob([JSON.stringify(json)]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws why a fragment cannot be read. */
export async function decode(fragment: string): Promise<unknown> {
  const [, version, base64 = ""] = /^#v(\d+)(?:=|%3D)([\w-]*)/i.exec(fragment) ?? [];
  if (version === undefined) throw new Error("it is not one that the playground makes");
  if (version !== "1") throw new Error("it was made by a newer playground");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, next) {
      if ((size += bytes.length) > MAX_JSON_BYTES) throw new RangeError();
      next.enqueue(bytes);
    },
  });
  try {
    const packed = new Blob([fromBase64(base64.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    return await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  } catch {
    throw new Error(size > MAX_JSON_BYTES ? "it holds more than 16 MB" : "it was cut short or changed on its way");
  }
}
