"""What the level is built of: earth, stairs, ledges, spikes and water."""

import math
from functools import cache

from pixels import EARTH, INK, LEAF, STONE, WHITE, WOOD, Picture, chance, drawn
from tiles import TILE

PEBBLE = 8
PATTERN = 32


@cache
def pebble(x: int, y: int) -> tuple[int, int, bool]:
    """The way to the middle of the pebble at a point, and whether that is in a crack."""
    ways = []
    for column in range(x // PEBBLE - 1, x // PEBBLE + 2):
        for row in range(y // PEBBLE - 1, y // PEBBLE + 2):
            seed = column % (PATTERN // PEBBLE), row % (PATTERN // PEBBLE)
            dx = column * PEBBLE + 1 + int(6 * chance(*seed, 1)) - x
            dy = row * PEBBLE + 1 + int(6 * chance(*seed, 2)) - y
            ways.append((math.hypot(dx, dy), dx, dy))
    (nearest, dx, dy), (second, _, _) = sorted(ways)[:2]
    return dx, dy, second - nearest < 1.1


def earth(surface: list[int], height: int) -> Picture:
    """Ground up to a height for each x: grass over pebbles that fade with depth."""

    @cache
    def depth(x: int, y: int) -> float:
        near = range(max(0, x - 30), min(len(surface), x + 31))
        return min(math.hypot(i - x, max(0, surface[i] - y)) for i in near)

    def color_at(x: int, y: int) -> int | None:
        below = surface[x] - 1 - y
        if below < 0:
            return None
        fringe = (4, 5, 6, 5, 4, 3, 4, 3)[x % 8]
        if below <= fringe:
            return LEAF[
                3 if below == 0 else 2 if below < fringe - 1 else fringe - below
            ]
        if min(surface[max(0, x - 1) : x + 2]) <= y:
            return INK
        dx, dy, crack = pebble(x % PATTERN, y % PATTERN)
        shade = max(1, 4 - int(depth(x + dx, y + dy) / 10))
        if crack or below <= fringe + 2:
            return EARTH[max(0, shade - 2)]
        return EARTH[shade + (shade > 2 and dx - dy > 2)]

    return Picture(len(surface), height).paint(color_at)


def stairs(width: int, rise: int, steps: int) -> Picture:
    whole = Picture(width, rise * steps)
    for step in range(steps):
        left, bottom = step * width // steps, step * rise
        for x in range(left, width, 8):
            whole.box(x, bottom, 8, rise, STONE[0]).box(x, bottom + 1, 7, 3, STONE[1])
        whole.box(left, bottom + rise - 1, width // steps, 1, STONE[3])
    return whole


def ledge(tiles: int) -> Picture:
    width = tiles * TILE - 2
    planks = Picture(width, 4).box(0, 0, width, 4, WOOD[2])
    planks.box(0, 3, width, 1, WOOD[3]).box(0, 0, width, 1, WOOD[1])
    for x in range(7, width, 8):
        planks.box(x, 0, 1, 4, WOOD[1])
    return planks.outlined(WOOD[0])


def trestle(tiles: int, height: int) -> Picture:
    whole = Picture(tiles * TILE, height)
    for x in (4, whole.width - 7):
        whole.box(x, 0, 3, height - 5, WOOD[0]).box(x, 0, 2, height - 8, WOOD[1])
    return whole


def spikes() -> Picture:
    rows = "..w... ..wl.. ..wl.. .wwld. .wlld. .wlld. wwlldd wllldd"
    spike = drawn(rows, {"w": STONE[3], "l": STONE[2], "d": STONE[1]}).outlined()
    return (
        Picture(TILE, TILE)
        .paste(spike, 0, -1)
        .paste(spike, 8, -1)
        .crop(0, 0, TILE, TILE)
    )


def water(phase: int | None) -> Picture:
    """The surface at a phase from 0 to 3, or with none the deep."""

    def color_at(x: int, y: int) -> int | None:
        if phase is None:
            return 0x3A7BC8 if y in (3, 11) and (x + y) % 16 < 4 else 0x2F66B5
        below = round(13 + 1.2 * math.sin((x / TILE + phase / 4) * math.tau)) - y
        if below < 0:
            return None
        if below < 4:
            return 0x6CCBEE if below else WHITE
        return 0x3F94D8 if y + (x + y) % 2 * 2 > 3 else 0x2F66B5

    return Picture(TILE, TILE).paint(color_at)
