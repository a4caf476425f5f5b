"""The level. Lengths are in tiles, from the lower left."""

from itertools import pairwise
from pathlib import Path

import scenery
import terrain
from pixels import Picture, chance
from tiles import TILE, XML, Grid, Tileset, collision, tile_layer

COLUMNS, ROWS = 82, 21
# The corners of the ground's surface.
GROUND = """
    0,3 14,3 18,5 21,5 25,3 34,3 34,4 43,4 43,7 48,7 48,1 58,1 58,7 68,7 68,12 82,12
"""
STAIRS = (32, 3)
# The left column, width and top of each.
LEDGES = [(8, 3, 5), (64, 3, 9), (65, 3, 11)]
SPIKES = [(27, 3), (28, 3), (72, 12)]
POND, WATER_LEVEL = range(48, 58), 5
TREES = [(1, 3), (18, 5), (35, 4), (59, 7), (78, 12)]
BUSHES = [(5, 3), (12, 3), (30, 3), (40, 4), (46, 7), (62, 7), (69, 12), (74, 12)]
COINS = """
    6.5,3.6 8.5,5.6 9.5,5.6 10.5,5.6 16,4.8 19.5,5.6 23,4.8 27,5.2 28,5.7 29,5.2
    42.4,6.6 51.5,7.6 53,7.6 54.5,7.6 65.5,9.6 66.5,11.6 72.5,14.4
"""
# The class, which names a prefab, and the place.
THINGS = [
    ("crate", 38.5, 4.5),
    ("checkpoint", 44.5, 7),
    ("lift", 49.5, 7),
    ("checkpoint", 63, 7),
    ("goal", 77, 12),
]


def points(text: str) -> list[tuple[float, float]]:
    pairs = (pair.split(",") for pair in text.split())
    return [(float(x), float(y)) for x, y in pairs]


def surface(x: float) -> float:
    """The ground's height in pixels, at an x in pixels."""
    corners = [(a * TILE, b * TILE) for a, b in points(GROUND)]
    for (left, start), (right, end) in pairwise(corners):
        if left <= x < right:
            return start + (end - start) * (x - left) / (right - left)
    raise ValueError(f"there is no ground at {x}")


def ground_layer(tileset: Tileset) -> Grid:
    heights = [round(surface(x + 0.5)) for x in range(COLUMNS * TILE)]
    picture = terrain.earth(heights, ROWS * TILE)
    shapes = {}
    for column in range(COLUMNS):
        left, right = (round(surface(column * TILE + x)) for x in (0, TILE - 0.01))
        if left != right:
            row = min(left, right) // TILE
            tops = [(TILE, right - row * TILE), (0, left - row * TILE)]
            shapes[column, row] = collision([(0, 0), (TILE, 0), *tops])
    column, row = STAIRS
    picture.paste(terrain.stairs(2 * TILE, 4, 4), column * TILE, row * TILE)
    for i, low in enumerate((4, 12)):
        treads = [(TILE, low + 4), (8, low + 4), (8, low), (0, low)]
        shapes[column + i, row] = collision([(0, 0), (TILE, 0), *treads])
    return tileset.cut(picture, shapes)


def ledge_layer(tileset: Tileset) -> Grid:
    picture = Picture(COLUMNS * TILE, ROWS * TILE)
    shapes: dict[tuple[int, int], str] = {}
    plank = collision([(0, 12), (TILE, 12), (TILE, TILE), (0, TILE)])
    for column, width, top in LEDGES:
        picture.paste(terrain.ledge(width), column * TILE, top * TILE - 6)
        shapes |= {(column + i, top - 1): plank for i in range(width)}
    return tileset.cut(picture, shapes)


def scenery_layer(tileset: Tileset) -> Grid:
    picture = Picture(COLUMNS * TILE, ROWS * TILE)
    for plant, places in ((scenery.tree(), TREES), (scenery.bush(), BUSHES)):
        for column, row in places:
            picture.paste(plant, column * TILE, row * TILE)
    for column, width, top in LEDGES:
        floor = round(surface(column * TILE))
        picture.paste(terrain.trestle(width, top * TILE - floor), column * TILE, floor)
    bare = {*POND, *(column for column, _ in SPIKES)}
    for column in set(range(COLUMNS)) - bare:
        level, kind = surface(column * TILE), int(chance(column) * 7)
        if level == surface(column * TILE + 8) and kind < 5:
            picture.paste(scenery.flowers(kind), column * TILE, round(level))
    return tileset.cut(picture, {})


def hazard_layer(tileset: Tileset) -> Grid:
    # The shapes are kinder than the pictures.
    sharp = collision([(2, 0), (14, 0), (14, 5), (2, 5)])
    wet = collision([(0, 0), (TILE, 0), (TILE, 6), (0, 6)])
    grid = dict.fromkeys(SPIKES, tileset.add(terrain.spikes(), sharp))
    waves = tileset.add_animated([terrain.water(i) for i in range(4)], 180, wet)
    deep = tileset.add(terrain.water(None))
    for column in POND:
        grid |= {(column, row): deep for row in range(1, WATER_LEVEL)}
        grid[column, WATER_LEVEL - 1] = waves
    return grid


def point(kind: str, name: str, x: float, y: float) -> str:
    place = f'x="{round(x * TILE)}" y="{round((ROWS - y) * TILE)}"'
    return f'name="{name}" type="{kind}" {place}><point/>'


def wall(column: int) -> str:
    height = 2 * ROWS * TILE
    return f'x="{column * TILE}" y="{-ROWS * TILE}" width="{TILE}" height="{height}">'


def write_map(folder: Path) -> None:
    tileset = Tileset()
    layers = {
        "scenery": scenery_layer(tileset),
        "ground": ground_layer(tileset),
        "ledges": ledge_layer(tileset),
        "hazards": hazard_layer(tileset),
    }
    coins = [point("coin", f"coin_{i}", *at) for i, at in enumerate(points(COINS), 1)]
    groups = {
        "walls": [wall(0), wall(COLUMNS - 1)],
        "markers": [point("", "start", 4.5, 3)],
        "things": [*(point(kind, kind, x, y) for kind, x, y in THINGS), *coins],
    }
    lines = [
        XML,
        (
            f'<map version="1.10" orientation="orthogonal" renderorder="right-down"'
            f' width="{COLUMNS}" height="{ROWS}" tilewidth="{TILE}" tileheight="{TILE}">'
        ),
        ' <tileset firstgid="1" source="tiles.tsx"/>',
    ]
    for i, (name, grid) in enumerate(layers.items(), 1):
        lines.append(
            f' <layer id="{i}" {tile_layer(name, grid, COLUMNS, ROWS)}</layer>'
        )
    count = 0
    for i, (name, objects) in enumerate(groups.items(), len(layers) + 1):
        lines.append(f' <objectgroup id="{i}" name="{name}">')
        for text in objects:
            count += 1
            lines.append(f'  <object id="{count}" {text}</object>')
        lines.append(" </objectgroup>")
    tileset.save(folder)
    (folder / "level.tmx").write_text("\n".join([*lines, "</map>\n"]))
