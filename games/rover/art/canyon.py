"""The course, as a Tiled map."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import terrain
from PIL import Image
from terrain import CELL, Tile

# How many quarters of a cell the ground rises in each column.
STRETCHES = {
    "the start": "0 0 0 0 0 0 0 0 0 0",
    "a first jump": "1 1 0 -1 -1 0 0 1 1 2 2 2 0 -2 -3 -2 -2 -1 -1 -1 0 0 0 0 0 0 0 0 0 0",
    "rolling hills": "1 1 1 0 -1 -1 0 1 1 2 1 1 0 -1 -1 -1 0 0 0 0",
    "up to the plateau": "1 1 2 2 2 1 1 0 0 1 2 2 2 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0",
    "the leap": "1 1 2 2 0 -3 -4 -4 -3 -3 -3 -2 -2 -2 -2 -1 -1 -1 0 0 0 0 0 0 0 0 0 0 0 0",
    "a washboard": "1 0 -1 1 0 -1 1 0 -1 1 0 -1 0 0 0 0 0 0 0 0",
    "a gully": "1 1 2 2 1 0 -1 -2 -2 -1 0 1 2 2 2 2 1 1 0 0 0 0 0 0 0 0 0 0 0 0",
    "the last jump": "-1 -1 -2 -2 -1 -1 0 0 1 1 2 2 2 0 -2 -3 -3 -2 -1 -1 -1 0 0 0 0 0 0 0 0 0",
    "the finish": "0 0 0 1 1 0 0 -1 -1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 2 3 3 3",
}
SLOPES = [int(slope) for stretch in STRETCHES.values() for slope in stretch.split()]
HEIGHTS = list(accumulate((slope * CELL // 4 for slope in SLOPES), initial=320))
COLUMNS, ROWS = len(HEIGHTS) - 1, 20
START, FINISH = 5, 226
# The first column of each row of coins along the ground, and of each arc beyond a ramp.
COIN_ROWS = (13, 44, 52, 64, 121, 127, 154, 175, 208)
COIN_ARCS = (22, 94, 183)
# The column of each pile of crates, and how many are in its lowest row.
PILES = ((34, 3), (82, 2), (115, 4), (165, 3), (198, 3))
PROPS = {"coin": "coin", "crate": "crate", "flag": "finish", "rock": "", "crystal": ""}
SHEET_COLUMNS = 12


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(
        parent, tag, {key: str(value) for key, value in attributes.items()}
    )


def ground(column: float) -> float:
    whole, part = int(column), column % 1
    return HEIGHTS[whole] * (1 - part) + HEIGHTS[whole + 1] * part


def things() -> Iterator[tuple[str, str, float, float]]:
    """The picture and name of each, its column, and the height of its foot."""
    for first in COIN_ROWS:
        for column in range(first, first + 4):
            yield "coin", "", column, ground(column) + 52
    for first in COIN_ARCS:
        for step in range(1, 6):
            yield "coin", "", first + step, ground(first) + 70 + 24 * step - 5 * step**2
    for pile, (middle, width) in enumerate(PILES, 1):
        for row in range(width):
            for place in range(width - row):
                name = f"pile_{pile}_top" if row == width - 1 else ""
                yield (
                    "crate",
                    name,
                    middle + (place + row / 2) * 0.75,
                    ground(middle) + 44 * row,
                )
    yield "flag", "", FINISH, ground(FINISH) - 4


def scenery() -> Iterator[tuple[str, str, float, float]]:
    random = Random(3)
    for column in range(2, COLUMNS - 2, 5):
        at = column + random.randrange(3)
        foot = min(ground(at - 0.75), ground(at + 0.75)) - random.randrange(4, 30)
        if ground(at) - foot < 40:
            yield "rock" if column % 3 else "crystal", "", at, foot


def add_props(root: Element, folder: Path) -> dict[str, tuple[int, int]]:
    """Adds the tileset of the objects' pictures, and gives their sizes."""
    sizes = {name: Image.open(folder / f"../images/{name}.png").size for name in PROPS}
    tileset = add(
        root,
        "tileset",
        firstgid=1,
        name="props",
        tilewidth=128,
        tileheight=256,
        tilecount=len(PROPS),
        columns=0,
    )
    for index, (name, (width, height)) in enumerate(sizes.items()):
        tile = add(tileset, "tile", id=index, type=PROPS[name])
        add(tile, "image", source=f"../images/{name}.png", width=width, height=height)
    return sizes


def add_ground_tiles(root: Element, folder: Path, tiles: list[Tile]) -> None:
    rows = -(-len(tiles) // SHEET_COLUMNS)
    sheet = Image.new("RGBA", (SHEET_COLUMNS * CELL, rows * CELL))
    tileset = add(
        root,
        "tileset",
        firstgid=len(PROPS) + 1,
        name="ground",
        tilewidth=CELL,
        tileheight=CELL,
        tilecount=rows * SHEET_COLUMNS,
        columns=SHEET_COLUMNS,
    )
    add(tileset, "image", source="ground.png", width=sheet.width, height=sheet.height)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, SHEET_COLUMNS)
        sheet.paste(terrain.picture(tile).image(), (column * CELL, row * CELL))
        if outline := terrain.outline(tile):
            shapes = add(add(tileset, "tile", id=index), "objectgroup")
            points = " ".join(f"{x:g},{y:g}" for x, y in outline)
            add(add(shapes, "object", id=1, x=0, y=0), "polygon", points=points)
    sheet.save(folder / "ground.png", optimize=True)


def add_ground(root: Element, folder: Path) -> Element:
    """Adds the ground's tileset, and gives the layer that uses it."""
    random = Random(2)
    grid = [
        [
            terrain.tile_at(left - floor, right - floor, random)
            for left, right in pairwise(HEIGHTS)
        ]
        for floor in range((ROWS - 1) * CELL, -1, -CELL)
    ]
    tiles = sorted({tile for row in grid for tile in row if tile})
    add_ground_tiles(root, folder, tiles)
    numbers = {None: 0} | {tile: gid for gid, tile in enumerate(tiles, len(PROPS) + 1)}
    layer = Element("layer", name="ground", width=str(COLUMNS), height=str(ROWS))
    lines = (",".join(str(numbers[tile]) for tile in row) for row in grid)
    add(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"
    return layer


def give_ids(root: Element, counter: str, elements: list[Element]) -> None:
    root.set(counter, str(len(elements) + 1))
    for number, element in enumerate(elements, 1):
        element.set("id", str(number))


def write(folder: Path) -> None:
    root = Element(
        "map", version="1.10", orientation="orthogonal", renderorder="right-down"
    )
    root.attrib.update(width=str(COLUMNS), height=str(ROWS))
    root.attrib.update(tilewidth=str(CELL), tileheight=str(CELL))
    sizes = add_props(root, folder)
    ground_layer = add_ground(root, folder)
    behind = add(root, "objectgroup", name="scenery")
    root.append(ground_layer)
    before = add(root, "objectgroup", name="things")
    bottom = ROWS * CELL
    for layer, objects in ((behind, scenery()), (before, things())):
        for picture, name, column, foot in objects:
            gid, (width, height) = list(PROPS).index(picture) + 1, sizes[picture]
            x, y = column * CELL - width / 2, bottom - foot
            add(
                layer,
                "object",
                name=name,
                gid=gid,
                x=x,
                y=y,
                width=width,
                height=height,
            )
    start = add(
        before, "object", type="rover", x=START * CELL, y=bottom - ground(START) - 76
    )
    add(start, "point")
    walls = add(root, "objectgroup", name="walls")
    for x in (-CELL, COLUMNS * CELL):
        add(walls, "object", x=x, y=-bottom, width=CELL, height=2 * bottom)
    give_ids(root, "nextobjectid", root.findall("objectgroup/object"))
    give_ids(root, "nextlayerid", [behind, ground_layer, before, walls])
    ElementTree.indent(root, " ")
    ElementTree.ElementTree(root).write(folder / "canyon.tmx", "UTF-8", True)
