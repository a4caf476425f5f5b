"""Plants, and the layers of the distance, which repeat."""

import math

from pixels import GOLD, LEAF, RED, WHITE, WOOD, Picture, chance, drawn

WIDTH, HEIGHT = 384, 216
SKY = (0xFFE9C4, 0xDDF0DC, 0xB9E6EA, 0x9AD7F0, 0x82C5F0, 0x6FB2EC)


def foliage(whole: Picture, clumps: list[tuple[int, int, int]]) -> Picture:
    """Adds balls of leaves, back to front, lit from the upper left."""

    def color_at(x: int, y: int) -> int | None:
        ragged = chance(x // 2, y // 2)
        for cx, cy, radius in reversed(clumps):
            if math.hypot(x - cx, y - cy) < radius - ragged * 1.5:
                light = 1.7 + ((y - cy) * 1.3 - (x - cx) * 0.6) / radius
                return LEAF[max(0, min(3, int(light + ragged * 0.7)))]
        return None

    return whole.paint(color_at)


def tree() -> Picture:
    trunk = Picture(48, 64).box(21, 0, 7, 34, WOOD[0]).box(22, 0, 3, 22, WOOD[1])
    trunk.box(19, 0, 11, 2, WOOD[0]).box(20, 0, 3, 3, WOOD[1])
    clumps = [
        (24, 50, 13),
        (13, 43, 11),
        (35, 43, 11),
        (11, 33, 10),
        (37, 33, 10),
        (24, 36, 12),
    ]
    return foliage(trunk, clumps)


def bush() -> Picture:
    return foliage(Picture(32, 16), [(16, 4, 10), (7, 1, 7), (25, 1, 7)])


def flowers(seed: int) -> Picture:
    petal = (WHITE, RED[1], GOLD[2])[seed % 3]
    colors = {"p": petal, "y": GOLD[1], "g": LEAF[2], "d": LEAF[1]}
    bloom = drawn(".p. pyp .p. .d. gd.", colors)
    tuft = drawn("..g.. g.g.g .gdg.", colors)
    whole = Picture(16, 16).paste(tuft, 1 + seed % 3 * 2, 0)
    return whole.paste(bloom, 11, 0) if seed < 3 else whole


def sky() -> Picture:
    def color_at(x: int, y: int) -> int:
        band = (y - 50 + (x + y) % 2 * 4) // 28
        return SKY[max(0, min(len(SKY) - 1, band))]

    return Picture(WIDTH, HEIGHT).paint(color_at)


def clouds() -> Picture:
    puffs = [
        (left + i * 10, base, radius)
        for left, base, radii in (
            (30, 30, (5, 10, 14, 9, 10, 5)),
            (170, 8, (5, 9, 7, 4)),
            (270, 42, (4, 8, 12, 10, 6)),
        )
        for i, radius in enumerate(radii)
    ]

    def color_at(x: int, y: int) -> int | None:
        for cx, base, radius in puffs:
            if y >= base and math.hypot(x - cx, (y - base - 1) * 1.15) < radius + 2:
                return 0xFFFFFF if y - base > 2 + math.sin(x / 4) else 0xD8ECF8
        return None

    return Picture(WIDTH, 64).paint(color_at)


def mountains() -> Picture:
    peaks = [(130, 122), (330, 128), (50, 152), (225, 164)]

    def color_at(x: int, y: int) -> int | None:
        for middle, top in peaks:
            across = (x - middle + WIDTH // 2) % WIDTH - WIDTH // 2
            if y < top - abs(across) * 0.85 + math.sin(across / 5) * 1.5:
                lit = across < abs((top - y) % 20 - 10) - 10 + (top - y) / 4
                if y > 132 + abs(across % 10 - 5):
                    return 0xF6FAFF if lit else 0xC3D6F0
                return 0xA3BFE0 if lit else 0x8AA6D4
        return None

    return Picture(WIDTH, 168).paint(color_at)


def forest(level: int, size: int, color: int, lit: int) -> Picture:
    """Pines of about `size` on hills of about `level`."""

    def ground(x: int) -> int:
        turn = x / WIDTH * math.tau
        return round(level + 7 * math.sin(2 * turn + level) + 4 * math.sin(3 * turn))

    whole = Picture(WIDTH, level + 2 * size + 12)
    whole.paint(lambda x, y: color if y < ground(x) else None)
    for x in range(0, WIDTH, size // 3):
        height = int(size * (0.6 + 0.8 * chance(x, level)))
        for down in range(height if chance(level, x) < 0.7 else 0):
            half = down // 4 + down % 5 // 2
            for across in range(-half, half + 1):
                place = (x + across) % WIDTH, ground(x) + height - down - 5
                sunny = across < 1 - half // 2 and down < height - 6
                whole.pixels[place] = lit if sunny else color
    return whole
