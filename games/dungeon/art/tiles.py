"""The map's tiles. A picture may be several tiles large."""

import numpy as np
from creatures import skull
from paint import (
    BONE,
    GOLD,
    INK,
    WHITE,
    Field,
    Sheet,
    edge,
    moved,
    overlap,
    ramp,
    rgb,
    union,
)

TILE = 48
HALF = TILE / 2
MORTAR = 0x564C60
NEIGHBOURS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)]

Block = tuple[float, float, float, float]
PAVINGS: list[list[Block]] = [
    [(0, 0, 48, 48)],
    [(0, 12, 48, 24), (-12, -12, 24, 24), (12, -12, 24, 24)],
    [(-12, 0, 24, 48), (12, 12, 24, 24), (12, -12, 24, 24)],
    [(0, 0, 48, 48)],
    [(x, y, 24, 24) for x in (-12, 12) for y in (-12, 12)],
    [(0, 12, 48, 24), (0, -12, 48, 24)],
]


def stone(s: Sheet, shape: Field, color: Field, seed: int) -> None:
    s.fill(shape, color * (1 + 0.018 * np.round(s.noise(14, seed)))[..., None])
    s.fill(overlap(shape, -moved(shape, 0.8, -1.3)), WHITE, 0.16)
    s.fill(overlap(shape, -moved(shape, -0.8, 1.6)), INK, 0.2)


def floor(seed: int) -> Sheet:
    s, random = Sheet(TILE, TILE), np.random.default_rng(seed)
    s.fill(s.box(0, 0, 99, 99), 0x70646C)
    for x, y, width, height in PAVINGS[seed % len(PAVINGS)]:
        shape = s.box(x, y, width - 1.8, height - 1.8, 3.5) + 0.22 * s.noise(9, seed)
        color = rgb(0xB0A29C) * random.uniform(0.92, 1.06) + random.normal(0, 0.004, 3)
        stone(s, shape, color, seed)
    return s


def bricks(seed: int) -> Sheet:
    """The face of a wall."""
    s, random = Sheet(TILE, TILE), np.random.default_rng(seed)
    s.fill(s.box(0, 0, 99, 99), 0x2C2440)
    for row, y in enumerate((18, 6, -6, -18)):
        for x in (-24, 0, 24) if row % 2 else (-12, 12):
            # A brick that goes on in the next tile has the same shade in all.
            shade = 1 if abs(x) == HALF else random.uniform(0.85, 1.15)
            stone(s, s.box(x, y, 22.4, 10.4, 2), rgb(0x9880A0) * shade, seed)
    s.blend(np.interp(s.y, [-24, 4, 17, 24], [0.4, 0, 0, 0.55]), INK)
    return s


def roof(sides: int) -> Sheet:
    """The top of a wall. A bit of `sides` for each neighbour gives it a rim there."""
    s = Sheet(TILE, TILE)
    s.fill(s.box(0, 0, 99, 99), 0x645878)
    for x, y, width, height in PAVINGS[4]:
        stone(s, s.box(x, y, width - 1.5, height - 1.5, 3), rgb(0x8478A0), 2)
    near = [s.box(TILE * x, TILE * y, TILE, TILE) for x, y in NEIGHBOURS]
    near = [shape for bit, shape in enumerate(near) if sides >> bit & 1]
    if near:
        reach = union(*near)
        s.glow(reach - 14, INK, 4, 0.4)
        stone(s, overlap(reach - 14, 1.4 - reach), rgb(0xCCC0D0), 3)
        joints = union(edge(np.abs(s.x) - 7, 1), edge(np.abs(s.y) - 7, 1))
        s.fill(overlap(joints, reach - 14), MORTAR, 0.7)
        s.fill(reach - 1.4, INK)
    return s


def shade(sides: int) -> Sheet:
    """The shadow on the floor of the walls that the bits of `sides` stand for."""
    s = Sheet(TILE, TILE)
    near = [s.box(TILE * x, TILE * y, TILE, TILE) for x, y in NEIGHBOURS]
    s.glow(
        union(*(it for bit, it in enumerate(near) if sides >> bit & 1)), INK, 24, 0.55
    )
    return s


def litter(kind: int) -> Sheet:
    s, random = Sheet(TILE, TILE), np.random.default_rng(kind)
    if kind == 0:
        bone = [
            s.circle(x, y, 2.2) for x, y in ((2, -15), (4, -17), (17, -6), (19, -9))
        ]
        s.part(union(s.line([(3, -16), (18, -7.5)], 2.6), *bone), BONE, 1, 0.8)
        skull(s, -7, 3, INK)
        s.pixels *= 0.7
    elif kind == 1:
        crack = s.line([(-17, 15), (-8, 7), (-9, 0), (3, -5), (7, -16)], 2.2, 0.3)
        s.fill(union(crack, s.line([(-8, 7), (2, 9), (11, 4)], 1.4, 0.2)), MORTAR)
    elif kind == 2:
        for x, y, size in random.uniform((-16, -16, 2), (16, 16, 4.5), (5, 3)):
            s.part(s.ellipse(x, y, size, size * 0.75), 0xB8ACB0, 1.5, 0.6)
    else:
        moss = s.circle(0, 0, 12) + 3 * s.noise(9, kind) + 1.2 * s.noise(3, kind)
        s.fill(overlap(moss, s.circle(0, 0, 23)), 0x5E9460, 0.55)
        for x, y in random.uniform(-10, 10, (3, 2)):
            blades = [
                s.line([(x + i, y), (x + 3.5 * i, y + 7 - abs(i))], 2, 0.2)
                for i in (-1, 0, 1)
            ]
            s.part(union(*blades), 0x8CCC68, 0, 0.4)
    return s


def banner() -> Sheet:
    s = Sheet(TILE, TILE)
    cloth = s.polygon([(-12, 19), (12, 19), (12, -12), (0, -21), (-12, -12)])
    s.part(cloth, 0xC8304E)
    s.fill(edge(cloth + 3, 1.1), GOLD)
    s.fill(s.polygon([(0, 10), (5, 1), (0, -8), (-5, 1)]), GOLD)
    s.part(s.line([(-16, 19), (16, 19)], 2.6), GOLD, 1, 1)
    return s


def carpet(end: int) -> Sheet:
    """A piece of a runner, two tiles wide, that ends on its left (-1) or right (1)."""
    s = Sheet(TILE, 2 * TILE)
    cloth = s.box(-end * 82, 0, 200, 76, 2)
    s.fill(cloth - 1.2, INK, 0.7)
    s.fill(cloth, 0xB03848)
    s.fill(edge(cloth + 6, 3), 0xD8A048)
    s.fill(cloth + 11, 0x982C40)
    diamond = (np.abs(s.x) + np.abs(s.y) - 15) / 2**0.5
    s.fill(overlap(union(edge(diamond, 1.5), diamond + 7), cloth + 11), 0xC8784C)
    return s


def dais() -> Sheet:
    s = Sheet(4 * TILE, 4 * TILE)
    s.glow(s.circle(0, 0, 88), INK, 8, 0.7)
    s.fill(s.circle(0, 0, 90), MORTAR)
    radius, turn = s.circle(0, 0, 0), np.arctan2(s.y, s.x)
    for middle, width, count, color in ((78, 20, 20, 0xCCC0BC), (54, 24, 12, 0x9C94B4)):
        joints = 1 - np.abs(np.sin(turn * count / 2)) * radius * 2 / count
        stone(s, overlap(edge(radius - middle, width), joints), rgb(color), count)
    stone(s, radius - 40, rgb(0x6C648C), 1)
    turns = np.arange(16) * np.pi / 8
    rays = [
        (r * np.sin(a), r * np.cos(a))
        for a, r in zip(turns, [35, 14, 25, 14] * 4, strict=True)
    ]
    s.fill(
        union(edge(s.polygon(rays), 2), edge(radius - 66.5, 2), radius - 6), 0xE0B060
    )
    return s


def pool(phase: float) -> Sheet:
    s = Sheet(3 * TILE, 2 * TILE)
    hole = s.box(0, 0, 124, 76, 12)
    kerb = overlap(hole - 8.5, -hole)
    s.part(kerb, 0xB0A0B4, 2)
    joints = union(
        edge((s.x + 12) % 24 - 12, 1) + (np.abs(s.y) < 36) * 9,
        edge(np.abs(s.y) - 12, 1),
    )
    s.fill(overlap(kerb, joints), MORTAR)
    s.fill(hole, 0x70302C)
    heat = s.noise(20, 1) + 0.45 * (
        np.cos(phase) * s.noise(17, 2) + np.sin(phase) * s.noise(17, 3)
    )
    lava = overlap(hole, moved(hole, 0, -9))
    colors = ramp(
        np.abs(heat),
        {0.08: 0xFFEE90, 0.25: 0xFFB030, 0.7: 0xFF7018, 1.3: 0xE83C10, 1.45: 0x9C2418},
    )
    s.fill(lava, colors)
    s.fill(overlap(edge(lava, 3), hole), 0xFFD060, 0.7)
    return s
