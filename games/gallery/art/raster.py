"""A small painter: shapes are signed distances, and pictures are saved as PNG."""

import math
import struct
import zlib
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

Point = tuple[float, float]
Color = tuple[float, float, float, float]
Shape = Callable[[float, float], float]
Paint = Color | Callable[[float, float], Color]

CLEAR: Color = (0, 0, 0, 0)
WHITE: Color = (255, 255, 255, 255)


def rgb(code: int, alpha: float = 255) -> Color:
    return (code >> 16, code >> 8 & 255, code & 255, alpha)


def clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


def mix(a: Color, b: Color, t: float) -> Color:
    red, green, blue, alpha = (
        p + (q - p) * clamp(t) for p, q in zip(a, b, strict=True)
    )
    return (red, green, blue, alpha)


def ramp(codes: Sequence[int], t: float) -> Color:
    place = clamp(t) * (len(codes) - 1)
    index = min(int(place), len(codes) - 2)
    return mix(rgb(codes[index]), rgb(codes[index + 1]), place - index)


def chance(x: float, y: float, seed: int = 0) -> float:
    """A number from 0 to 1 that is always the same for one grid point."""
    bits = (int(x) * 374761393 + int(y) * 668265263 + seed * 2246822519) & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 1274126177 & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32


def noise(x: float, y: float, seed: int = 0, period: int = 1024) -> float:
    """Smooth noise from 0 to 1, which repeats every `period`."""
    column, row = math.floor(x), math.floor(y)
    u, v = (t * t * (3 - 2 * t) for t in (x - column, y - row))
    a, b, c, d = (
        chance((column + i) % period, (row + j) % period, seed)
        for j in (0, 1)
        for i in (0, 1)
    )
    return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v


def everywhere(_x: float, _y: float) -> float:
    return -1


def disc(cx: float, cy: float, radius: float) -> Shape:
    return lambda x, y: math.hypot(x - cx, y - cy) - radius


def box(cx: float, cy: float, width: float, height: float, radius: float = 0) -> Shape:
    def distance(x: float, y: float) -> float:
        dx, dy = abs(x - cx) - width / 2 + radius, abs(y - cy) - height / 2 + radius
        return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius

    return distance


def line(points: Sequence[Point], width: float) -> Shape:
    def to_segment(x: float, y: float, a: Point, b: Point) -> float:
        dx, dy = b[0] - a[0], b[1] - a[1]
        t = clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy))
        return math.hypot(x - a[0] - t * dx, y - a[1] - t * dy)

    return lambda x, y: (
        min(to_segment(x, y, a, b) for a, b in pairwise(points)) - width / 2
    )


def polygon(points: Sequence[Point]) -> Shape:
    closed = [*points, points[0]]
    edge = line(closed, 0)

    def distance(x: float, y: float) -> float:
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax)
            for (ax, ay), (bx, by) in pairwise(closed)
        )
        return edge(x, y) * (-1 if crossings % 2 else 1)

    return distance


def corners(cx: float, cy: float, radii: Sequence[float]) -> list[Point]:
    """Points evenly spread round a centre, from straight up."""
    angles = (math.tau * i / len(radii) for i in range(len(radii)))
    return [
        (cx + r * math.sin(a), cy - r * math.cos(a))
        for r, a in zip(radii, angles, strict=True)
    ]


def outline(shape: Shape, width: float) -> Shape:
    return lambda x, y: abs(shape(x, y)) - width / 2


def both(a: Shape, b: Shape) -> Shape:
    return lambda x, y: max(a(x, y), b(x, y))


class Picture:
    """RGBA pixels, with y down. `crisp` turns antialiasing off, for pixel art."""

    def __init__(self, width: int, height: int, crisp: bool = False) -> None:
        self.width, self.height, self.crisp = width, height, crisp
        self.rows = [[CLEAR] * width for _ in range(height)]

    def blend(self, x: int, y: int, color: Color, cover: float = 1) -> None:
        alpha, under = color[3] * cover, self.rows[y][x]
        total = alpha + under[3] * (1 - alpha / 255)
        if total > 0:
            self.rows[y][x] = (*mix(under, color, alpha / total)[:3], total)

    def fill(self, shape: Shape, paint: Paint) -> "Picture":
        for y in range(self.height):
            for x in range(self.width):
                distance = shape(x + 0.5, y + 0.5)
                cover = float(distance <= 0) if self.crisp else clamp(0.5 - distance)
                if cover > 0:
                    self.blend(
                        x,
                        y,
                        paint(x + 0.5, y + 0.5) if callable(paint) else paint,
                        cover,
                    )
        return self

    def paste(self, other: "Picture", left: int, top: int) -> "Picture":
        for y, row in enumerate(other.rows):
            for x, color in enumerate(row):
                self.blend(left + x, top + y, color)
        return self

    def save(self, path: Path) -> None:
        def chunk(kind: bytes, data: bytes) -> bytes:
            check = zlib.crc32(kind + data)
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", check)

        rows = (
            b"\0" + bytes(round(v) for color in row for v in color) for row in self.rows
        )
        path.write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + chunk(
                b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
            )
            + chunk(b"IDAT", zlib.compress(b"".join(rows), 9))
            + chunk(b"IEND", b"")
        )


def sheet(pictures: Sequence[Picture], columns: int) -> Picture:
    width, height = pictures[0].width, pictures[0].height
    whole = Picture(columns * width, math.ceil(len(pictures) / columns) * height)
    for index, picture in enumerate(pictures):
        whole.paste(picture, index % columns * width, index // columns * height)
    return whole
