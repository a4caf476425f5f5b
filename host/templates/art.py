"""Makes the game template's pictures and its sound: python3 host/templates/art.py

The output is committed, so this is needed only to change it.
"""

import math
import struct
import wave
import zlib
from collections.abc import Callable
from pathlib import Path

ASSETS = Path(__file__).resolve().parent / "game" / "assets"

# A shader gives red, green, blue and alpha from 0 to 1, at a point from the picture's middle.
Pixel = tuple[float, float, float, float]
Shader = Callable[[float, float], Pixel]


def clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def depth(x: float, y: float, width: float, height: float, radius: float) -> float:
    """How far a point lies inside a box with round corners."""
    dx, dy = abs(x) - width / 2 + radius, abs(y) - height / 2 + radius
    return radius - math.hypot(max(dx, 0), max(dy, 0)) - min(max(dx, dy), 0)


def brick(x: float, y: float) -> Pixel:
    inside = depth(x, y, 67, 23, 5)
    rim = clamp(2.5 - inside) * (0.2 if y > 0 else -0.14)
    gloss = 0.1 * clamp(depth(x, y - 5, 58, 5, 2.5))
    level = 0.8 + 0.008 * y + rim + gloss
    return level, level, level, inside + 0.5


def paddle(x: float, y: float) -> Pixel:
    light = 0.86 + 0.022 * y
    cap = clamp(abs(x) - 36)
    seam = 1 - 0.6 * clamp(1.5 - abs(abs(x) - 36))
    red, green = 1 - 0.68 * cap, 1 - 0.2 * cap
    level = light * seam
    return red * level, green * level, level * 1.1, depth(x, y, 111, 17, 8.5) + 0.5


def ball(x: float, y: float) -> Pixel:
    shade = math.hypot(x + 2, y - 3) / 12
    return 1.1 - 0.5 * shade, 1.1 - 0.25 * shade, 1, 8 - math.hypot(x, y)


def glow(x: float, y: float) -> Pixel:
    return 1, 1, 1, clamp(1 - math.hypot(x, y) / 63) ** 2.5


def save(name: str, width: int, height: int, scale: int, shader: Shader) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    rows = bytearray()
    for row in range(height * scale):
        rows.append(0)
        for column in range(width * scale):
            pixel = shader(
                (column + 0.5) / scale - width / 2, height / 2 - (row + 0.5) / scale
            )
            rows.extend(round(255 * clamp(level)) for level in pixel)
    header = struct.pack(">IIBBBBB", width * scale, height * scale, 8, 6, 0, 0, 0)
    body = (
        chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(rows, 9))
        + chunk(b"IEND", b"")
    )
    (ASSETS / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + body)


def save_blip() -> None:
    rate = 22050
    times = (frame / rate for frame in range(rate // 8))
    levels = (
        math.sin(math.tau * 660 * t) * min(t * 500, 1) * math.exp(-45 * t)
        for t in times
    )
    with wave.open(str(ASSETS / "blip.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(
            b"".join(struct.pack("<h", round(12000 * level)) for level in levels)
        )


def main() -> None:
    for shader, width, height in ((brick, 68, 24), (paddle, 112, 18), (ball, 16, 16)):
        save(shader.__name__, width, height, 1, shader)
        save(f"{shader.__name__}@2x", width, height, 2, shader)
    save("glow", 128, 128, 1, glow)
    save_blip()


if __name__ == "__main__":
    main()
