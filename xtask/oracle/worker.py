"""Gives Skia's verdict on runtime effects, and draws them.

Each line of input is the JSON array `[kind, text, picture]`, whose last element is `null` or
a `Picture` to draw. Each line of output is `null` if Skia accepts that effect, and otherwise its
errors as a JSON string. The first line of output is `ready`.
If Skia crashes or hangs, the process ends without an answer, and the caller starts another.
"""

import json
import signal
import sys
from collections.abc import Callable
from typing import TypedDict

import skia  # type: ignore[import-untyped, import-not-found, unused-ignore]

PATIENCE_SECONDS = 20
DRAWING_SECONDS = 600

MAKERS: dict[str, Callable[[str], skia.RuntimeEffect]] = {
    "rts": skia.RuntimeEffect.MakeForShader,
    "rtcf": skia.RuntimeEffect.MakeForColorFilter,
    "rtb": skia.RuntimeEffect.MakeForBlender,
}


class Picture(TypedDict):
    """What to draw an effect with."""

    size: list[int]
    # The bytes of the uniforms, tightly packed.
    uniforms: list[int]
    # The name and the PNG file of each child shader. `sk_Input` is what a filter gets.
    images: list[list[str]]
    # The PNG file to write.
    output: str


def image_shader(path: str) -> skia.Shader:
    """An image at its own size, filtered linearly and clamped at its edges."""
    clamp, linear = skia.TileMode.kClamp, skia.SamplingOptions(skia.FilterMode.kLinear)
    return skia.Image.open(path).makeShader(clamp, clamp, linear)


def draw(kind: str, text: str, picture: Picture) -> None:
    """Draws a shader or a colour filter on the CPU, in floating point and in sRGB."""
    effect = MAKERS[kind](text)
    uniforms = skia.Data.MakeWithCopy(bytes(picture["uniforms"]))
    builder = skia.RuntimeShaderBuilder(effect, uniforms)
    paint = skia.Paint(BlendMode=skia.BlendMode.kSrc)
    images = {name: image_shader(path) for name, path in picture["images"]}
    if kind == "rtcf":
        paint.setShader(images.pop("sk_Input"))
    for name, image in images.items():
        builder.setChild(name, image)
    if kind == "rtcf":
        paint.setColorFilter(effect.makeColorFilter(uniforms, builder.children()))
    else:
        paint.setShader(builder.makeShader())

    width, height = picture["size"]
    srgb = skia.ColorSpace.MakeSRGB()
    info = skia.ImageInfo.Make(
        width, height, skia.kRGBA_F32_ColorType, skia.kPremul_AlphaType, srgb
    )
    surface = skia.Surface.MakeRaster(info)
    surface.getCanvas().drawPaint(paint)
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
