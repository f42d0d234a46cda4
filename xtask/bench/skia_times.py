"""Times Skia's `RuntimeEffect`.

Each line of input is the JSON array `[kind, text]`, and each line of output the seconds that
making that effect once has taken.
"""

import json
import sys
import time

import skia  # type: ignore[import-untyped, import-not-found, unused-ignore]

MAKERS = {
    "shader": skia.RuntimeEffect.MakeForShader,
    "color-filter": skia.RuntimeEffect.MakeForColorFilter,
    "blender": skia.RuntimeEffect.MakeForBlender,
}

for line in sys.stdin:
    kind, text = json.loads(line)
    start = time.perf_counter()
    MAKERS[kind](text)
    print(time.perf_counter() - start, flush=True)
