"""Turns a function of a point into antialiased PNG files."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Rgb = tuple[float, float, float]
Rgba = tuple[float, float, float, float]
# Takes x and y from -1 to 1, y up. Colours run to 255, and alpha to 1.
Painter = Callable[[float, float], Rgba]
Rows = list[list[Rgba]]

CLEAR: Rgba = (0, 0, 0, 0)


def save(folder: Path, name: str, size: int, painter: Painter) -> None:
    """Writes a square picture, and its twin for dense screens."""
    steps = [(i + 0.5) / (2 * size) - 1 for i in range(4 * size)]
    dense = halve([[painter(x, -y) for x in steps] for y in steps])
    (folder / f"{name}@2x.png").write_bytes(png(dense))
    (folder / f"{name}.png").write_bytes(png(halve(dense)))


def halve(rows: Rows) -> Rows:
    starts = range(0, len(rows), 2)
    return [
        [mean(rows[y][x : x + 2] + rows[y + 1][x : x + 2]) for x in starts]
        for y in starts
    ]


def mean(samples: list[Rgba]) -> Rgba:
    alpha = sum(sample[3] for sample in samples)
    if alpha == 0:
        return CLEAR
    r, g, b = (sum(s[i] * s[3] for s in samples) / alpha for i in range(3))
    return r, g, b, alpha / len(samples)


def png(rows: Rows) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        check = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + check

    lines = b"".join(
        b"\0" + bytes(round(v) for r, g, b, a in row for v in (r, g, b, a * 255))
        for row in rows
    )
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows), len(rows), 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(lines, 9))
        + chunk(b"IEND", b"")
    )
