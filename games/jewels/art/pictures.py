"""The jewels and their setting. Each kind has its own outline as well as its colour."""

import math
from pathlib import Path

from raster import CLEAR, Painter, Rgb, Rgba, save

Outline = list[tuple[float, float]]

LIGHT = math.radians(125)
TABLE = 0.54
RIM = 0.94


def ring(corners: int, turn: float, rx: float, ry: float) -> Outline:
    angles = [math.radians(turn + 360 * i / corners) for i in range(corners)]
    return [(rx * math.cos(a), ry * math.sin(a)) for a in angles]


def cushion(x: float, y: float, cut: float) -> Outline:
    half = [(x, y - cut), (x - cut, y), (cut - x, y), (-x, y - cut)]
    return half + [(-px, -py) for px, py in half]


TRILLION = [
    (0.9, -0.4),
    (0.13, 0.96),
    (-0.13, 0.96),
    (-0.9, -0.4),
    (-0.76, -0.6),
    (0.76, -0.6),
]
BRILLIANT = [(0.92, 0.18), (0.52, 0.64), (-0.52, 0.64), (-0.92, 0.18), (0.0, -0.98)]

# The colour, the outline anticlockwise, and how far it is lifted to sit in the middle.
JEWELS: dict[str, tuple[Rgb, Outline, float]] = {
    "ruby": ((240, 42, 78), cushion(0.76, 0.76, 0.24), 0),
    "amber": ((255, 140, 30), ring(6, 90, 0.9, 0.9), 0),
    "citrine": ((255, 220, 50), ring(4, 0, 0.82, 0.94), 0),
    "emerald": ((30, 208, 112), ring(10, 18, 0.86, 0.86), 0),
    "sapphire": ((48, 150, 255), BRILLIANT, 0.14),
    "amethyst": ((196, 84, 250), TRILLION, -0.16),
}


def shade(color: Rgb, light: float) -> Rgba:
    """Towards white above 0, and towards black below."""
    light = max(-1, min(1, light))
    r, g, b = (c + (255 - c if light > 0 else c) * light for c in color)
    return r, g, b, 1


def jewel(color: Rgb, outline: Outline, lift: float) -> Painter:
    edges = list(zip(outline, outline[1:] + outline[:1], strict=True))
    # A point's product with one of these is 0 in the middle and 1 on that edge.
    normals = [
        ((by - ay) / (ax * by - ay * bx), (ax - bx) / (ax * by - ay * bx))
        for (ax, ay), (bx, by) in edges
    ]

    def paint(x: float, y: float) -> Rgba:
        y -= lift
        depth, edge = max((x * nx + y * ny, i) for i, (nx, ny) in enumerate(normals))
        if depth > 1:
            return CLEAR
        if depth > RIM:
            return shade(color, -0.55)
        nx, ny = normals[edge]
        facing = math.cos(math.atan2(ny, nx) - LIGHT)
        gleam = 1.1 * star((x + 0.26) * 2.6, (y - 0.3) * 2.6)[3]
        if depth < TABLE - 0.035:
            streak = 0.16 if -0.08 < y - x < 0.2 else 0
            return shade(color, 0.08 + 0.3 * (y - 0.5 * x) + streak + gleam)
        if depth < TABLE:
            return shade(color, 0.45 + 0.3 * facing + gleam)
        (ax, ay), (bx, by) = edges[edge]
        along = math.dist((x / depth, y / depth), (ax, ay)) / math.dist(
            (ax, ay), (bx, by)
        )
        in_kite = abs(2 * along - 1) < (depth - TABLE) / (RIM - TABLE)
        return shade(color, 0.4 * facing + (0.06 if in_kite else -0.1) + gleam)

    return paint


def star(x: float, y: float) -> Rgba:
    rays = 1 - abs(x) ** 0.6 - abs(y) ** 0.6
    return 255, 255, 255, min(1, max(0, 2.2 * rays) + 0.35 * glow(x, y)[3])


def glow(x: float, y: float) -> Rgba:
    return 255, 255, 255, max(0, 1 - math.hypot(x, y)) ** 2


def outside_square(x: float, y: float, radius: float) -> float:
    """The distance from a square with round corners that fills the picture."""
    dx, dy = abs(x) - 1 + radius, abs(y) - 1 + radius
    return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius


def panel(x: float, y: float) -> Rgba:
    distance = outside_square(x, y, 0.7)
    if distance > 0:
        return CLEAR
    return (150, 124, 220, 1) if distance > -0.08 else (17, 12, 44, 0.94)


def cursor(x: float, y: float) -> Rgba:
    distance = outside_square(x, y, 0.3)
    if distance > 0:
        return CLEAR
    return 255, 255, 255, 1 if distance > -0.08 else 0.16


def squares(x: float, y: float) -> Rgba:
    return 170, 150, 255, 0.13 if x * y > 0 else 0.05


def write_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (color, outline, lift) in JEWELS.items():
        save(folder, name, 66, jewel(color, outline, lift))
    save(folder, "star", 32, star)
    save(folder, "glow", 64, glow)
    save(folder, "panel", 48, panel)
    save(folder, "cursor", 70, cursor)
    save(folder, "squares", 140, squares)
