"""Gives Skia's verdict on runtime effects.

Each line of input is the JSON array `[kind, text]`. Each line of output is `null` if Skia accepts
that effect, and otherwise its errors as a JSON string. The first line of output is `ready`.
If Skia crashes or hangs, the process ends without an answer, and the caller starts another.
"""

import json
import signal
import sys
from collections.abc import Callable

import skia  # type: ignore[import-untyped, import-not-found, unused-ignore]

PATIENCE_SECONDS = 20

MAKERS: dict[str, Callable[[str], object]] = {
    "rts": skia.RuntimeEffect.MakeForShader,
    "rtcf": skia.RuntimeEffect.MakeForColorFilter,
    "rtb": skia.RuntimeEffect.MakeForBlender,
}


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
        kind, text = json.loads(line)
        signal.alarm(PATIENCE_SECONDS)
        answer = errors(kind, text)
        signal.alarm(0)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
