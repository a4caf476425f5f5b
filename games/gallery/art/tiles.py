"""The pixel art: tilesets and characters."""

import math

from raster import (
    CLEAR,
    Color,
    Picture,
    box,
    chance,
    corners,
    disc,
    everywhere,
    line,
    mix,
    polygon,
    rgb,
    sheet,
)

SHADOW = rgb(0x10202C, 70)
INK = 0x1B1B33

# Where things lie in the island's sheet. Each terrain has a tile for every set of corners.
SAND, GRASS, SEA, TREE, FIR, ROCK, FLOWERS, HOUSE, FLOOR, WALL = (
    0,
    16,
    32,
    36,
    37,
    38,
    39,
    40,
    41,
    42,
)


def tile() -> Picture:
    return Picture(16, 16, crisp=True)


def terrain(filled: int, bands: list[tuple[float, Color]], speck: int) -> Picture:
    """`filled` has a bit for each corner; each band starts where that much of them is felt."""

    def color(x: float, y: float) -> Color:
        u, v = x / 16, y / 16
        weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v]
        level = sum(weight for bit, weight in enumerate(weights) if filled >> bit & 1)
        level += 0.04 * math.sin(math.tau * u) * math.cos(math.tau * v)
        if level > bands[-1][0] and chance(x, y, speck) < 0.05:
            return rgb(speck)
        return next((color for start, color in reversed(bands) if level > start), CLEAR)

    return tile().fill(everywhere, color)


def sea(frame: int) -> Picture:
    picture = tile().fill(everywhere, rgb(0x2F7FC4))
    for x, y, phase in [(2, 3, 0), (9, 11, 2)]:
        step = (frame + phase) % 4
        picture.fill(
            box(x + step / 2 + 1, y + 0.5, [1, 3, 4, 2][step], 1), rgb(0x5FAEE3)
        )
    return picture


def things() -> list[Picture]:
    tree = (
        tile().fill(box(8, 14, 12, 4, 2), SHADOW).fill(box(8, 12, 2, 6), rgb(0x6B4428))
    )
    tree.fill(disc(8, 6, 6.2), rgb(0x1F6B45)).fill(disc(7.3, 5.2, 4.8), rgb(0x2F9450))
    tree.fill(disc(6, 4, 2.2), rgb(0x6CC767))
    fir = (
        tile().fill(box(8, 14, 12, 4, 2), SHADOW).fill(box(8, 13, 2, 4), rgb(0x6B4428))
    )
    for top, code in [(4, 0x17564A), (0, 0x23795A)]:
        fir.fill(
            polygon([(8, top - 1), (13 + top / 2, top + 9), (3 - top / 2, top + 9)]),
            rgb(code),
        )
    rock = (
        tile()
        .fill(box(8, 13, 14, 4, 2), SHADOW)
        .fill(box(8, 9, 12, 10, 4), rgb(0x69708A))
    )
    rock.fill(box(7, 7.5, 9, 6, 3), rgb(0x9AA3B8))
    flowers = tile()
    for x, y, code in [
        (3.5, 4.5, 0xFFFFFF),
        (11.5, 7.5, 0xFF8FB1),
        (6.5, 12.5, 0xFFFFFF),
    ]:
        flowers.fill(disc(x, y, 1), rgb(code)).fill(disc(x, y, 0.5), rgb(0xFFC857))
    house = (
        tile().fill(box(8, 14, 16, 4, 2), SHADOW).fill(box(8, 11, 12, 8), rgb(0xF4E4C1))
    )
    house.fill(polygon([(3, 1), (13, 1), (16, 8), (0, 8)]), rgb(0xD1504A))
    house.fill(box(8, 7.5, 16, 1), rgb(0x93323E)).fill(
        box(5.5, 12.5, 3, 5), rgb(0x6B4428)
    )
    house.fill(box(11, 11, 2, 2), rgb(0x2F7FC4))
    return [tree, fir, rock, flowers, house]


def masonry(length: int, height: int, stone: int, mortar: int) -> Picture:
    def color(x: float, y: float) -> Color:
        row = y // height
        along = (x + row % 2 * length // 2) % 16
        if y % height < 1 or along % length < 1:
            return rgb(mortar)
        shade = 0.2 * chance(along // length, row) + 0.08 * chance(x, y, 5)
        return mix(rgb(stone), rgb(mortar), shade + 0.25 * (y % height > 2))

    return tile().fill(everywhere, color)


def island() -> Picture:
    shore = [
        (0.12, rgb(0x7FDAE8, 110)),
        (0.36, rgb(0xE9FBFF)),
        (0.45, rgb(0xD9B877)),
        (0.56, rgb(0xF2DA9B)),
    ]
    turf = [(0.42, rgb(0x3E9448)), (0.52, rgb(0x6DBF59))]
    tiles = [terrain(filled, shore, 0xE3C685) for filled in range(16)]
    tiles += [terrain(filled, turf, 0x5BAE50) for filled in range(16)]
    tiles += [*map(sea, range(4)), *things()]
    return sheet(
        [*tiles, masonry(16, 8, 0xC9B08C, 0x85705C), masonry(8, 4, 0x6F76A3, 0x2E3052)],
        8,
    )


# Water, sand, grass and forest.
GROUNDS = [0x3F97DA, 0xF2DA9B, 0x6DBF59, 0x3E9448]


def block(kind: int) -> Picture:
    """A diamond of 32 by 16 on a plinth, in a tile of 32 by 40."""
    top, picture = 19 if kind == 0 else 16, Picture(32, 40, crisp=True)
    side = rgb(GROUNDS[0] if kind == 0 else 0xA8734A)
    for edge, shade in [(0, 0.2), (32, 0.45)]:
        face = polygon([(edge, top + 8), (16, top + 16), (16, 40), (edge, 32)])
        picture.fill(face, mix(side, rgb(INK), shade))
    diamond = polygon([(16, top), (32, top + 8), (16, top + 16), (0, top + 8)])
    ground = rgb(GROUNDS[kind])
    picture.fill(
        diamond, lambda x, y: mix(ground, rgb(INK), 0.14 * (diamond(x, y) > -1))
    )
    return picture.paste(things()[1], 8, 11) if kind == 3 else picture


def hexagon(kind: int) -> Picture:
    shape = polygon([(14, 0), (28, 8), (28, 24), (14, 32), (0, 24), (0, 8)])
    ground = rgb(GROUNDS[kind])
    picture = Picture(28, 32, crisp=True)
    picture.fill(shape, lambda x, y: mix(ground, rgb(INK), 0.22 * (shape(x, y) > -1)))
    if kind == 0:
        picture.fill(
            line([(8, 16), (11, 14), (14, 16), (17, 14), (20, 16)], 1), rgb(0x8FD0F2)
        )
    return picture.paste(things()[0], 6, 8) if kind == 3 else picture


def character(cloak: int, shade: int) -> Picture:
    rows = [
        ".......##.......",
        "......#cc#......",
        ".....#cccs#.....",
        "....#ccccss#....",
        "..##yyyyyyyy##..",
        ".#cccccccccsss#.",
        "..###ffffff###..",
        "....#f#ff#f#....",
        "....#ffffff#....",
        "...#cwwwwwws#...",
        "..#fccwwwwssf#..",
        "..##cccwwcss##..",
        "...#ccccccss#...",
        "...#ccccccss#...",
        "...##########...",
        "....##....##....",
    ]
    colors = {
        "#": INK,
        "c": cloak,
        "s": shade,
        "y": 0xFFC857,
        "f": 0xFFCFA8,
        "w": 0xFFFFFF,
    }
    picture = tile()
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in colors:
                picture.blend(x, y, rgb(colors[letter]))
    return picture


def gem() -> Picture:
    picture = tile().fill(polygon(corners(8, 8, [8] * 4)), rgb(INK))
    picture.fill(polygon(corners(8, 8, [6.5] * 4)), rgb(0x19C8E8))
    return picture.fill(polygon([(8, 2), (8, 8), (2, 8)]), rgb(0xC9FAFF))
