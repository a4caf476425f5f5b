"""The smooth pictures: landscapes, patterns and the parts of dials."""

import math
from functools import cache

from raster import (
    WHITE,
    Color,
    Picture,
    Shape,
    box,
    chance,
    clamp,
    corners,
    disc,
    everywhere,
    line,
    mix,
    noise,
    outline,
    polygon,
    ramp,
    rgb,
)

SUNSET = [0x2B2A68, 0x7A3E8E, 0xE4607A, 0xFFB36B]


def ridge(width: int, level: float, height: float, peaks: int, seed: int) -> Shape:
    """All that lies below a skyline, which repeats every `width`."""

    def jagged(place: float, count: int) -> float:
        before, after = (chance((int(place) + i) % count, count, seed) for i in (0, 1))
        return before + (after - before) * (place % 1)

    @cache
    def top(x: float) -> float:
        octaves = (jagged(x / width * peaks * n, peaks * n) / n for n in (1, 3, 11))
        return level - height * sum(octaves)

    return lambda x, y: (top(x) - y) * 0.8


def firs(width: int, level: float, height: float, count: int) -> Shape:
    """A row of trees on the ground, which repeats every `width`."""

    def tree(x: float, y: float, index: int) -> float:
        middle = (index + 0.8 * chance(index % count, 1)) * width / count
        tall = height * (0.45 + 0.55 * chance(index % count, 2))
        down = y - level + tall
        return abs(x - middle) - 0.15 * down - 0.42 * (max(down, 0) % (tall / 6))

    def distance(x: float, y: float) -> float:
        near = int(x / width * count)
        return min(level - y, *(tree(x, y, near + step) for step in (-1, 0, 1)))

    return distance


def postcard() -> Picture:
    """A sunset over a lake."""
    width, height, shore = 592, 392, 256
    picture = Picture(width, height).fill(
        everywhere, lambda _, y: ramp(SUNSET, y / 215)
    )
    for index in range(70):
        x, y = int(chance(index, 3) * width), int(chance(index, 4) * 90)
        picture.blend(x, y, WHITE, 1 - y / 90)
    sun = disc(340, 140, 52)
    picture.fill(
        everywhere, lambda x, y: rgb(0xFFD98A, 130 * math.exp(-abs(sun(x, y)) / 34))
    )
    picture.fill(sun, lambda _, y: ramp([0xFFF6C9, 0xFFC66B], (y - 90) / 100))
    picture.fill(
        ridge(width, 250, 82, 5, 5),
        lambda _, y: ramp([0x7B4391, 0xC9618A], y / 130 - 1),
    )
    picture.fill(
        ridge(width, 262, 50, 4, 11),
        lambda _, y: ramp([0x43307A, 0x70408A], y / 70 - 3),
    )
    picture.fill(firs(width, shore - 3, 40, 44), rgb(0x221C4E))
    for y in range(shore, height):
        depth = (y - shore) / (height - shore)
        for x in range(width):
            sway = (noise(x / 60, y / 2.5, 9) - 0.5) * (6 + 40 * depth)
            above = picture.rows[shore - 1 - int((y - shore) * 1.25)][
                int(x + sway) % width
            ]
            picture.rows[y][x] = mix(above, rgb(0x3A2470), 0.16 + 0.22 * depth)
    picture.fill(
        polygon([(132, 326), (204, 326), (192, 340), (142, 340)]), rgb(0x17143A)
    )
    picture.fill(polygon([(168, 262), (168, 321), (134, 321)]), rgb(0xFFF1DC))
    return picture.fill(polygon([(172, 274), (198, 321), (172, 321)]), rgb(0xFFC9A8))


def mountains() -> Picture:
    shape = ridge(960, 260, 180, 9, 5)
    return Picture(960, 330).fill(
        shape, lambda _, y: ramp([0x7B4391, 0xE8798A], y / 300)
    )


def hills() -> Picture:
    shape = ridge(960, 140, 95, 6, 11)
    return Picture(960, 220).fill(
        shape, lambda _, y: ramp([0x4B3382, 0x96508F], y / 220)
    )


def forest() -> Picture:
    return Picture(960, 170).fill(firs(960, 110, 105, 26), rgb(0x30265F))


def verge() -> Picture:
    picture = Picture(960, 260).fill(firs(960, 236, 235, 4), rgb(0x15122F))
    return picture.fill(ridge(960, 236, 22, 9, 2), rgb(0x15122F))


def balloon() -> Picture:
    def stripe(x: float, y: float) -> Color:
        bulge = max(math.sqrt(max(44**2 - (y - 46) ** 2, 1)), 30 * clamp((y - 46) / 30))
        band = math.floor((x - 48) / bulge * 2.5 + 0.5)
        return mix(
            rgb(0xFFF1DC if band % 2 else 0x3FD0C9), rgb(0x2B2A68), (x + y - 90) / 220
        )

    picture = Picture(96, 136).fill(
        line([(38, 98), (41, 120), (55, 120), (58, 98)], 1.5), WHITE
    )
    picture.fill(polygon([(14, 74), (82, 74), (58, 102), (38, 102)]), stripe)
    return picture.fill(disc(48, 46, 44), stripe).fill(
        box(48, 125, 22, 15, 3), rgb(0x8A5236)
    )


def panel() -> Picture:
    return Picture(32, 32).fill(box(16, 16, 32, 32, 8), WHITE)


def glow() -> Picture:
    def fading(x: float, y: float) -> Color:
        within = clamp(-disc(64, 64, 63)(x, y) / 48)
        return (255, 255, 255, 255 * within * within * (3 - 2 * within))

    return Picture(128, 128).fill(everywhere, fading)


def star() -> Picture:
    shape = polygon(corners(80, 87, [74, 35] * 5))
    return Picture(160, 160).fill(
        lambda x, y: shape(x, y) - 5, lambda _, y: ramp([0xFFF0A8, 0xFFA53D], y / 160)
    )


def ring() -> Picture:
    def hue(x: float, y: float) -> Color:
        return ramp(
            [0x3FD0C9, 0x6C8CFF, 0xFF6B9A], math.atan2(x - 80, 80 - y) / math.tau % 1
        )

    return Picture(160, 160).fill(outline(disc(80, 80, 66), 24), hue)


def bar() -> Picture:
    def striped(x: float, y: float) -> Color:
        return mix(
            ramp([0xFF6B6B, 0xFFC857, 0x5FDC8B], x / 240),
            WHITE,
            0.2 * ((x + y) % 24 < 12),
        )

    return Picture(240, 32).fill(box(120, 16, 240, 32, 16), striped)


def scales() -> Picture:
    """Overlapping waves, which tile."""
    picture = Picture(64, 32)
    for row in range(4):
        for column in range(-1, 2):
            x, y = 64 * column + 32 * (row % 2), 16 * row
            for radius, code in [
                (32, 0xD8F6F2),
                (29, 0x2A7FB8),
                (22, 0x7FDAD8),
                (19, 0x23609F),
            ]:
                picture.fill(disc(x, y, radius), rgb(code))
            picture.fill(outline(disc(x, y, 10), 3), rgb(0x3FD0C9))
    return picture


def chevrons() -> Picture:
    picture = Picture(48, 48).fill(everywhere, rgb(0x2A2F45))
    return picture.fill(line([(14, 8), (32, 24), (14, 40)], 9), rgb(0xFFC857))


def window() -> Picture:
    """A frame with ornaments in its corners, for nine slices."""
    picture = Picture(72, 72).fill(box(36, 36, 66, 66, 12), rgb(0x35306E))
    picture.fill(outline(box(36, 36, 64, 64, 11), 3), rgb(0xFFC857))
    for x in (11, 61):
        for y in (11, 61):
            picture.fill(polygon(corners(x, y, [11] * 4)), rgb(0xFFC857))
            picture.fill(disc(x, y, 3.5), rgb(0xFF6B9A))
    return picture


def clouds() -> Picture:
    """Grey noise, which tiles."""

    def grey(x: float, y: float) -> Color:
        level = (
            sum(noise(x / 128 * n, y / 128 * n, n, n) * 4 / n for n in (4, 8, 16, 32))
            / 1.875
        )
        return mix(rgb(0), WHITE, (level - 0.5) * 1.7 + 0.5)

    return Picture(128, 128).fill(everywhere, grey)


def rays() -> Picture:
    """Detail too fine to survive being drawn small."""

    def ray(x: float, y: float) -> Color:
        turn = math.atan2(y - 256, x - 256) / math.tau % 1
        return rgb(0x7FF0E8 if turn * 90 % 1 < 0.5 else 0x14172A)

    return Picture(512, 512).fill(disc(256, 256, 250), ray)
