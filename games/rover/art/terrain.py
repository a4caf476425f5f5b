"""Ground tiles: one for each way in which the surface crosses a cell."""

from random import Random
from typing import NamedTuple

from paint import Point, Sheet

CELL = 64
# How deep below the surface each band begins, and its colour.
STRATA = (
    (0, "#ffc98a"),
    (6, "#e8884e"),
    (20, "#b4543f"),
    (40, "#7c3640"),
    (62, "#4e2440"),
)


class Tile(NamedTuple):
    """The surface's height above the cell's bottom at each side, and a pattern of pebbles."""

    left: int
    right: int
    pebbles: int = 0


def tile_at(left: int, right: int, random: Random) -> Tile | None:
    if max(left, right) <= 0:
        return None
    if min(left, right) >= CELL + STRATA[-1][0]:
        return Tile(3 * CELL, 3 * CELL, random.randrange(24))
    return Tile(left, right)


def picture(tile: Tile) -> Sheet:
    sheet = Sheet(CELL, CELL)
    for depth, color in STRATA:
        left, right = CELL - tile.left + depth, CELL - tile.right + depth
        sheet.polygon([(0, left), (CELL, right), (CELL, 999), (0, 999)], color)
    random = Random(tile.pebbles)
    for _ in range(tile.pebbles % 2):
        x, y, size = (
            random.uniform(12, 52),
            random.uniform(10, 54),
            random.uniform(3, 10),
        )
        sheet.oval((x - size, y - size * 0.6, x + size, y + size * 0.6), "#5e2c44")
    return sheet


def outline(tile: Tile) -> list[Point]:
    """The solid part, from the cell's top left. It is empty for a tile that is all solid."""
    if min(tile.left, tile.right) >= CELL:
        return []
    rise = (tile.right - tile.left) / CELL
    crossings = [(level - tile.left) / rise for level in (0, CELL) if rise]
    stops = sorted({0, CELL, *(x for x in crossings if 0 < x < CELL)})
    heights = [(x, round(tile.left + rise * x, 3)) for x in stops]
    top = [(x, CELL - min(height, CELL)) for x, height in heights if height >= 0]
    corners = [
        (x, CELL) for x, height in ((CELL, tile.right), (0, tile.left)) if height > 0
    ]
    return [*top, *corners]
