// What each uniform is for, which values it takes, and its bytes.
//
// Invariant: what `valuesOf` gives is both what is drawn and what the evaluator is told.

import type { Control, Stage } from "skslc";

import type { Pair, Settings } from "./settings.js";

/** As `skslc render` counts frames. */
const FRAMES_A_SECOND = 30;
const POINTER = /^(?:.*\.)?_*[iu]?_*(?:mouse|pointer|touch|cursor)_*(?:pos|position|point)?$/i;
/** For colours without a default, so that no two next to each other are alike. */
const PALETTE = [[1, 0.4, 0.2], [0.2, 0.4, 1], [0.2, 0.8, 0.6], [1, 0.8, 0.2]];

/** The uniforms that a person sets. The others follow the picture's size or the time. */
export function adjustable(stage: Stage): Control[] {
  return stage.controls.filter((control) => control.usual === null);
}

export function followsTime(stage: Stage): boolean {
  return stage.controls.some(({ usual }) => usual === "Time" || usual === "Frame");
}

export function isPointer({ name, components, range }: Control): boolean {
  return POINTER.test(name) && components.length >= 2 && components.length <= 4 && range === null;
}

/** A port from GLSL turns the picture over in its `main`, and takes the pointer with y pointing up. */
export function pointsUp(source: string): boolean {
  return /resolution\.y\s*-\s*\w+\.y/i.test(source);
}

export function isWhole(control: Control, index: number): boolean {
  return control.components[index]?.scalar !== "float";
}

/** Where the slider of a component starts and ends. */
export function rangeOf(control: Control, index: number, size: Pair): Pair {
  if (control.range) return control.range;
  if (isPointer(control)) return [0, size[index % 2] ?? 1];
  return isWhole(control, index) ? [0, 10] : [0, 1];
}

/** What was chosen, or the default, or else a value that is likelier to show something than zero. */
export function valuesOf(control: Control, stage: Stage, settings: Settings): number[] {
  const count = control.components.length;
  const chosen = Object.hasOwn(settings.uniforms, control.name) ? settings.uniforms[control.name] : undefined;
  const side = Number(/(\d)x\1$/.exec(control.type)?.[1]);
  const guess = (index: number) => {
    if (control.color) return PALETTE[adjustable(stage).indexOf(control) % PALETTE.length]?.[index] ?? 1;
    if (side) return Number((index % side ** 2) % (side + 1) === 0);
    if (isPointer(control) && index >= 2) return 0;
    const [least, most] = rangeOf(control, index, stage.size);
    return control.components[index]?.scalar === "bool" ? 0 : (least + most) / 2;
  };
  return control.components.map((_, index) => {
    const value = (chosen?.length === count ? chosen[index] : (control.default?.[index] ?? control.default?.[0])) ?? guess(index);
    return isWhole(control, index) ? Math.round(value) : value;
  });
}

/** Brings the bytes of the blocks up to date. */
export function fillBlocks(stage: Stage, settings: Settings): void {
  for (const control of stage.controls) {
    const bytes = stage.blocks[control.block]?.bytes;
    if (!bytes) continue;
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    let values: number[] = [];
    if (control.usual === null) values = valuesOf(control, stage, settings);
    else if (control.usual === "Time") values = [settings.time];
    else if (control.usual === "Frame") values = [Math.round(settings.time * FRAMES_A_SECOND)];
    control.components.forEach(({ offset, scalar }, index) => {
      const value = values[index];
      if (value === undefined) return;
      if (scalar === "float") view.setFloat32(offset, value, true);
      else view.setInt32(offset, value, true);
    });
  }
}
