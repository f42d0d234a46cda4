// What a person has chosen for a picture.
//
// Invariant: it is plain JSON. The playground's links hold it, so no field may change its meaning.

export type Pair = [number, number];

export interface Settings {
  size: Pair;
  /** In seconds. */
  time: number;
  playing: boolean;
  /** The components of each uniform that has been changed. */
  uniforms: Record<string, number[]>;
  /** A PNG or a JPEG in Base64, for each child that has been given one. */
  images: Record<string, string>;
}

/** WebGL 2 promises textures of this side. */
const MAX_SIDE = 2048;

export function defaultSettings(): Settings {
  return { size: [640, 400], time: 0, playing: true, uniforms: {}, images: {} };
}

/** Settings from JSON that anyone may have written. A missing field has its default, and a wrong one throws. */
export function readSettings(json: object): Settings {
  const { size, time, playing, uniforms, images }: Record<keyof Settings, unknown> = { ...defaultSettings(), ...json };
  const isSide = (side: number) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE;
  const checks = {
    size: isNumbers(size) && size.length === 2 && size.every(isSide),
    time: isNumbers([time]),
    playing: typeof playing === "boolean",
    uniforms: isRecord(uniforms, isNumbers),
    images: isRecord(images, (image) => typeof image === "string" && isBase64(image)),
  };
  const wrong = Object.entries(checks).find(([, holds]) => !holds);
  if (wrong) throw new Error(`its "${wrong[0]}" is not valid`);
  return structuredClone({ size, time, playing, uniforms, images }) as Settings;
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((number) => Number.isFinite(number));
}

function isRecord(value: unknown, holds: (entry: unknown) => boolean): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value) && Object.values(value).every(holds);
}

function isBase64(text: string): boolean {
  try {
    return atob(text) !== "";
  } catch {
    return false;
  }
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
}
