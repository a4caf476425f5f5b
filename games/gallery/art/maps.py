"""The TMX files."""

import math
from collections.abc import Callable

import tiles
from raster import chance, noise

HEADER = '<?xml version="1.0" encoding="UTF-8"?>\n'
COLUMNS, ROWS = 60, 34


def layer(
    name: str, columns: int, rows: int, tile: Callable[[int, int], int | None]
) -> str:
    """`tile` gives a cell's place in the tileset, or None."""
    cells = ([tile(x, y) for x in range(columns)] for y in range(rows))
    csv = ",\n".join(
        ",".join("0" if t is None else str(t + 1) for t in row) for row in cells
    )
    return (
        f' <layer name="{name}" width="{columns}" height="{rows}">\n'
        f'  <data encoding="csv">\n{csv}\n</data>\n </layer>\n'
    )


def tmx(attributes: str, columns: int, rows: int, body: str) -> str:
    return f'{HEADER}<map version="1.10" {attributes} width="{columns}" height="{rows}">\n{body}</map>\n'


def orthogonal(columns: int, rows: int, layers: str) -> str:
    tileset = ' <tileset firstgid="1" source="land.tsx"/>\n'
    return tmx(
        'orientation="orthogonal" tilewidth="16" tileheight="16"',
        columns,
        rows,
        tileset + layers,
    )


def land_tileset() -> str:
    frames = "".join(
        f'   <frame tileid="{tiles.SEA + i}" duration="250"/>\n' for i in range(4)
    )
    return (
        f'{HEADER}<tileset name="land" tilewidth="16" tileheight="16" tilecount="48" columns="8">\n'
        ' <image source="../art/pixel/land.png" width="128" height="96"/>\n'
        f' <tile id="{tiles.SEA}">\n  <animation>\n{frames}  </animation>\n </tile>\n</tileset>\n'
    )


def trail(angle: float) -> tuple[float, float]:
    """A point of the path round the island's lake, in cells."""
    reach = 1 + 0.12 * math.sin(3 * angle)
    return (30 + 16 * reach * math.sin(angle), 17 + 7.5 * reach * math.cos(angle))


def island() -> str:
    path = [trail(math.tau * step / 160) for step in range(160)]

    def from_path(x: float, y: float) -> float:
        return min(math.dist((x, y), point) for point in path)

    def height(x: int, y: int) -> float:
        return 3.4 + 4.4 * noise(x / 4.5, y / 4.5, 3) - from_path(x, y)

    def terrain(first: int, level: float) -> Callable[[int, int], int | None]:
        def tile(x: int, y: int) -> int | None:
            filled = sum(
                (height(x + bit % 2, y + bit // 2) > level) << bit for bit in range(4)
            )
            return first + filled if filled else None

        return tile

    grass = terrain(tiles.GRASS, 1.9)

    def thing(x: int, y: int) -> int | None:
        luck, woods = chance(x, y, 8), noise(x / 5, y / 5, 6)
        if grass(x, y) != tiles.GRASS + 15:
            return None
        if from_path(x + 0.5, y + 0.5) > 1.1:
            if woods > 0.45 and luck < 0.8:
                return tiles.FIR if woods > 0.68 else tiles.TREE
            if luck < 0.2:
                return tiles.HOUSE if luck < 0.11 else tiles.ROCK
        return tiles.FLOWERS if luck > 0.88 else None

    points = " ".join(f"{16 * x:.0f},{16 * y:.0f}" for x, y in path[::4])
    return orthogonal(
        COLUMNS,
        ROWS,
        layer("sea", COLUMNS, ROWS, lambda _x, _y: tiles.SEA)
        + layer("sand", COLUMNS, ROWS, terrain(tiles.SAND, 0.6))
        + layer("grass", COLUMNS, ROWS, grass)
        + layer("things", COLUMNS, ROWS, thing)
        + ' <objectgroup name="routes" color="#ffffff">\n  <object id="1" name="patrol" x="0" y="0">\n'
        + f'   <polygon points="{points}"/>\n  </object>\n </objectgroup>\n',
    )


def dungeon() -> str:
    columns, rows = 30, 15
    walls = [(0, 0, 30, 1), (0, 14, 30, 1), (0, 1, 1, 13), (29, 1, 1, 13)]
    walls += [(5, 4, 2, 2), (5, 9, 2, 2), (11, 1, 1, 3), (11, 11, 1, 3), (11, 7, 1, 1)]
    walls += [
        (15, 4, 1, 1),
        (15, 10, 1, 1),
        (19, 6, 2, 3),
        (24, 4, 5, 1),
        (24, 10, 1, 4),
    ]

    def stone(x: int, y: int) -> int | None:
        is_wall = any(
            0 <= x - left < w and 0 <= y - top < h for left, top, w, h in walls
        )
        return tiles.WALL if is_wall else None

    objects = "".join(
        f'  <object id="{index}" x="{16 * x}" y="{16 * y}" width="{16 * w}" height="{16 * h}"/>\n'
        for index, (x, y, w, h) in enumerate(walls, 1)
    )
    floor = layer("floor", columns, rows, lambda _x, _y: tiles.FLOOR)
    stones = layer("stones", columns, rows, stone)
    return orthogonal(
        columns,
        rows,
        f'{floor}{stones} <objectgroup name="walls">\n{objects} </objectgroup>\n',
    )


def islet(attributes: str, columns: int, rows: int, tileset: str) -> str:
    def tile(x: int, y: int) -> int:
        across, down = (x + 0.5) / columns - 0.5, (y + 0.5) / rows - 0.5
        level = 4.6 - 9 * math.hypot(across, down) + 1.6 * (chance(x, y, rows) - 0.6)
        return min(3, max(0, int(level)))

    return tmx(
        attributes, columns, rows, tileset + layer("ground", columns, rows, tile)
    )


def small_tileset(name: str, width: int, height: int, sunk: int) -> str:
    return (
        f' <tileset firstgid="1" name="{name}" tilewidth="{width}" tileheight="{height}" '
        f'tilecount="4" columns="4">\n  <tileoffset x="0" y="{sunk}"/>\n'
        f'  <image source="../art/pixel/{name}.png" width="{4 * width}" height="{height}"/>\n'
        " </tileset>\n"
    )


def all_maps() -> dict[str, str]:
    blocks, hexagons = (
        small_tileset("blocks", 32, 40, 8),
        small_tileset("hexagons", 28, 32, 0),
    )
    diamonds, shifted = (
        'tilewidth="32" tileheight="16"',
        'staggeraxis="y" staggerindex="odd"',
    )
    hexagonal = f'orientation="hexagonal" tilewidth="28" tileheight="32" hexsidelength="16" {shifted}'
    return {
        "land.tsx": land_tileset(),
        "island.tmx": island(),
        "dungeon.tmx": dungeon(),
        "isometric.tmx": islet(f'orientation="isometric" {diamonds}', 9, 9, blocks),
        "staggered.tmx": islet(
            f'orientation="staggered" {diamonds} {shifted}', 8, 19, blocks
        ),
        "hexagonal.tmx": islet(hexagonal, 9, 7, hexagons),
    }
