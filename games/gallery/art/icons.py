"""The menu's icons: white, in one sheet, in the menu's order."""

import math

from raster import (
    WHITE,
    Picture,
    Shape,
    both,
    box,
    corners,
    disc,
    line,
    outline,
    polygon,
    rgb,
    sheet,
)

FAINT = rgb(0xFFFFFF, 100)


def icon(faint: list[Shape], solid: list[Shape]) -> Picture:
    """Shapes are on a grid of 48, and drawn at twice that."""
    picture = Picture(96, 96)

    def paint(shapes: list[Shape]) -> Shape:
        return lambda x, y: 2 * min(shape(x / 2, y / 2) for shape in shapes)

    return picture.fill(paint(faint), FAINT).fill(paint(solid), WHITE)


def wave(level: float) -> Shape:
    return line([(x, level + 3.5 * math.sin(x / 4.2)) for x in range(6, 44, 2)], 3.5)


def squares(parity: int, count: int, gap: float) -> list[Shape]:
    step = 39 / count
    return [
        box(4.5 + (i + 0.5) * step, 4.5 + (j + 0.5) * step, step - gap, step - gap, gap)
        for i in range(count)
        for j in range(count)
        if (i + j) % 2 == parity
    ]


def hexagon(x: float, y: float) -> Shape:
    return polygon(corners(x, y, [10.5] * 6))


def bars(*rows: tuple[float, float, float]) -> list[Shape]:
    """Lines of text, each from a left to a right at a height."""
    return [line([(left, y), (right, y)], 5) for left, right, y in rows]


def interface_icons() -> list[Picture]:
    frame = box(24, 24, 42, 38, 5)
    letter = [line([(8, 39), (19, 10), (30, 39)], 5), line([(12, 30), (26, 30)], 4)]
    pixels = [
        (0, 0),
        (1, 0),
        (2, 0),
        (0, 1),
        (2, 1),
        (0, 2),
        (1, 2),
        (2, 2),
        (0, 3),
        (2, 3),
    ]
    cross = [line([(10, 24), (20, 24)], 3.5), line([(15, 19), (15, 29)], 3.5)]
    pointer = polygon([(20, 18), (38, 31), (29, 33), (24, 41)])
    return [
        icon([box(24, 24, 44, 24, 12)], [disc(34, 24, 9)]),
        icon([frame], [box(13, 15, 14, 12, 2), box(35, 33, 14, 12, 2)]),
        icon(
            bars((6, 14, 24), (24, 42, 24)),
            bars((6, 22, 12), (32, 42, 12), (6, 26, 36)),
        ),
        icon([box(24, 24, 28, 44, 6)], [box(24, 25, 20, 28, 2)]),
        icon([disc(24, 24, 19)], [disc(24, 24, 10)]),
        icon(
            bars((6, 32, 9), (6, 32, 29), (6, 32, 39)),
            [*bars((6, 32, 19)), box(42, 16, 5, 20, 2.5)],
        ),
        icon(
            [box(5, 20, 6, 24, 2), box(43, 20, 6, 24, 2)],
            [box(24, 20, 26, 30, 3), disc(24, 42, 3)],
        ),
        icon([box(24, 24, 44, 26, 4)], [*bars((10, 24, 24)), box(32, 24, 3, 18)]),
        icon(
            [disc(24, 24, 21)],
            [outline(box(24, 23, 22, 12, 1), 3.5), box(24, 24, 3.5, 30)],
        ),
        icon(bars((6, 42, 12), (6, 42, 24)), [disc(x, 37, 3.5) for x in (14, 24, 34)]),
        icon(bars((30, 43, 14), (35, 43, 26), (39, 43, 38)), letter),
        icon([frame], [box(16 + 8 * x, 12 + 8 * y, 7.4, 7.4) for x, y in pixels]),
        icon([box(x, 32, 13, 13, 3) for x in (9, 24, 39)], [box(24, 17, 13, 13, 3)]),
        icon([box(24, 24, 44, 28, 13)], [*cross, disc(31, 27, 3), disc(37, 21, 3)]),
        icon([frame], [box(24, 9, 42, 8, 3), pointer]),
        icon(
            [box(14 + 10 * i, 39 - 5 * i, 10, 10 + 10 * i) for i in range(3)],
            [line([(5, 36), (36, 6)], 4)],
        ),
    ]


def icons() -> Picture:
    ring = outline(disc(24, 24, 16), 7)
    quarter = polygon([(24, 24), (24, 0), (48, 0), (48, 48), (4, 48)])
    eye = both(disc(24, 38, 26), disc(24, 10, 26))
    dots = [(14, 8), (21, 15), (28, 8), (35, 15), (7, 15), (14, 22), (28, 22)]
    heart = [*dots, (14, 15), (28, 15), (21, 22), (21, 29)]
    cloud = [disc(22, 16, 11), disc(33, 20, 8), box(24, 23, 40, 12, 6)]
    all_icons = [
        icon([disc(31, 18, 13)], [polygon([(4, 42), (19, 14), (34, 42)])]),
        icon(
            [box(18, 18, 28, 28, 4), disc(29, 29, 15)],
            [both(box(18, 18, 28, 28, 4), disc(29, 29, 15))],
        ),
        icon([ring], [both(ring, quarter)]),
        icon(squares(1, 2, 3), [polygon(corners(x, x, [10] * 4)) for x in (14, 34)]),
        icon(
            [disc(10, 12, 3), disc(39, 22, 3.5), disc(24, 6, 2.5), disc(9, 30, 2.5)],
            [disc(24, 35, 8), disc(18, 20, 4.5), disc(32, 12, 4)],
        ),
        icon(squares(1, 3, 2), squares(0, 3, 2)),
        icon([hexagon(14, 32), hexagon(34, 32)], [hexagon(24, 15)]),
        icon([polygon([(34, 24), (45, 15), (45, 33)])], [box(18, 24, 28, 24, 5)]),
        icon(
            [polygon([(12, 40), (30, 8), (46, 40)])],
            [polygon([(2, 40), (16, 20), (31, 40)])],
        ),
        icon([polygon([(3, 44), (27, 9), (39, 22)])], [disc(34, 15, 9)]),
        icon([box(20, 20, 32, 26, 4)], [box(32, 32, 24, 18, 3)]),
        icon([disc(24, 24, 19)], [polygon(corners(24, 24, [17, 5] * 4))]),
        icon([wave(12), wave(36)], [wave(24)]),
        icon([box(24, 24, 42, 42, 4)], [box(x + 3, y + 6, 7.2, 7.2) for x, y in heart]),
        icon([line([(8, y), (40, y)], 4) for y in (35, 43)], cloud),
        icon([eye], [disc(24, 24, 8)]),
        *interface_icons(),
    ]
    return sheet(all_icons, 4)
