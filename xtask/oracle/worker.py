"""Gives Skia's verdict on runtime effects, and draws them.

Each line of input is the JSON array `[kind, text, picture]`, whose last element is `null` or
a `Picture` to draw. Each line of output is `null` if Skia accepts that effect, and otherwise its
errors as a JSON string. The first line of output is `ready`.
If Skia crashes or hangs, the process ends without an answer, and the caller starts another.
"""

import json
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NotRequired, TypedDict

import skia  # type: ignore[import-untyped, import-not-found, unused-ignore]

PATIENCE_SECONDS = 20
DRAWING_SECONDS = 600

MAKERS: dict[str, Callable[[str], skia.RuntimeEffect]] = {
    "rts": skia.RuntimeEffect.MakeForShader,
    "rtcf": skia.RuntimeEffect.MakeForColorFilter,
    "rtb": skia.RuntimeEffect.MakeForBlender,
}


class Inputs(TypedDict):
    """What an effect is given."""

    # The bytes of the uniforms, tightly packed.
    uniforms: list[int]
    # The name and the PNG file of each child shader. `sk_Input` is what a filter gets.
    images: list[list[str]]
    # The name, the kind, the text and the inputs of each child that is another effect.
    effects: NotRequired[list[tuple[str, str, str, "Inputs"]]]


class Picture(Inputs):
    """What to draw an effect with."""

    size: list[int]
    # The PNG file to write.
    output: str
    # How often to draw, and the JSON file for the seconds that each time takes.
    timing: NotRequired[tuple[int, str]]


def image_shader(path: str) -> skia.Shader:
    """An image at its own size, filtered linearly and clamped at its edges."""
    clamp, linear = skia.TileMode.kClamp, skia.SamplingOptions(skia.FilterMode.kLinear)
    return skia.Image.open(path).makeShader(clamp, clamp, linear)


def instance(kind: str, text: str, inputs: Inputs) -> skia.Shader | skia.ColorFilter:
    """A shader or a colour filter with its uniforms and its children."""
    effect = MAKERS[kind](text)
    uniforms = skia.Data.MakeWithCopy(bytes(inputs["uniforms"]))
    builder = skia.RuntimeShaderBuilder(effect, uniforms)
    for name, path in inputs["images"]:
        if name != "sk_Input":
            builder.setChild(name, image_shader(path))
    for name, child_kind, child_text, child_inputs in inputs.get("effects", []):
        builder.setChild(name, instance(child_kind, child_text, child_inputs))
    if kind == "rtcf":
        return effect.makeColorFilter(uniforms, builder.children())
    return builder.makeShader()


def draw(kind: str, text: str, picture: Picture) -> None:
    """Draws a shader or a colour filter on the CPU, in floating point and in sRGB."""
    paint = skia.Paint(BlendMode=skia.BlendMode.kSrc)
    if kind == "rtcf":
        files = {name: path for name, path in picture["images"]}
        paint.setShader(image_shader(files["sk_Input"]))
        paint.setColorFilter(instance(kind, text, picture))
    else:
        paint.setShader(instance(kind, text, picture))

    width, height = picture["size"]
    srgb = skia.ColorSpace.MakeSRGB()
    info = skia.ImageInfo.Make(
        width, height, skia.kRGBA_F32_ColorType, skia.kPremul_AlphaType, srgb
    )
    surface = skia.Surface.MakeRaster(info)
    rounds, report = picture.get("timing", (1, ""))
    seconds = []
    for _ in range(rounds):
        start = time.perf_counter()
        surface.getCanvas().drawPaint(paint)
        seconds.append(time.perf_counter() - start)
    if report:
        Path(report).write_text(json.dumps(seconds))
    straight = surface.makeImageSnapshot().convert(
        skia.kRGBA_8888_ColorType, skia.kUnpremul_AlphaType, srgb
    )
    straight.save(picture["output"], skia.kPNG)


def errors(kind: str, text: str) -> str | None:
    """What Skia has against an effect, if anything."""
    try:
        MAKERS[kind](text)
    except RuntimeError as error:
        return str(error)
    return None


def main() -> None:
    """Answers until the input ends."""
    print("ready", flush=True)
    for line in sys.stdin:
        kind, text, picture = json.loads(line)
        signal.alarm(PATIENCE_SECONDS)
        answer = errors(kind, text)
        if picture is not None and answer is None:
            signal.alarm(DRAWING_SECONDS)
            draw(kind, text, picture)
        signal.alarm(0)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
