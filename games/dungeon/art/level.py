"""The map, and its tileset, as files that Tiled opens."""

import random
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import tiles
from paint import Sheet
from PIL import Image
from tiles import NEIGHBOURS, TILE

# Walls are `#`, and `t` and `n` are walls with a torch and a banner. `L` and `D` are the top
# left of a pool of lava and of the dais. A monster comes from a `g`, and `o` is a barrel.
PLAN = [
    "################################",
    "################################",
    "####t#n##t############t##n#t####",
    "##..........#t#nn#t#..........##",
    "##.g........................g.##",
    "##.......o.....g......o.......##",
    "##...###................###...##",
    "##...#t#..L~~......L~~..#t#...##",
    "##........~~~......~~~........##",
    "##.o..........D.............o.##",
    "##.g........................g.##",
    "##............................##",
    "##......o..............o......##",
    "##.........##......##.........##",
    "##...L~~...t#......#t...L~~...##",
    "##...~~~................~~~...##",
    "##.............o..............##",
    "##.g......o.....g....o......g.##",
    "####........................####",
    "################################",
]
WIDTH, HEIGHT = len(PLAN[0]), len(PLAN)
COLUMNS = 12
LAVA_FRAMES = 8
THINGS = {"t": "torch", "o": "barrel", "g": "gate", "L": "lava"}


class Tileset:
    def __init__(self) -> None:
        self.pieces: list[tuple[Sheet, int, int]] = []
        self.first: dict[str, int] = {}

    def add(self, name: str, sheet: Sheet) -> None:
        self.first[name] = len(self.pieces)
        for row in range(sheet.height // TILE):
            self.pieces += [
                (sheet, column, row) for column in range(sheet.width // TILE)
            ]

    def put(self, layer: list[list[int]], name: str, x: int, y: int) -> None:
        """Puts all of a picture's tiles into a layer, from its top left."""
        picture = self.pieces[self.first[name]][0]
        for index, (sheet, column, row) in enumerate(self.pieces):
            if sheet is picture:
                layer[y + row][x + column] = index + 1

    def image(self, scale: int) -> Image.Image:
        side, rows = TILE * scale, -(-len(self.pieces) // COLUMNS)
        page = Image.new("RGBA", (COLUMNS * side, rows * side))
        for index, (sheet, x, y) in enumerate(self.pieces):
            piece = sheet.image(scale).crop(
                (x * side, y * side, (x + 1) * side, (y + 1) * side)
            )
            page.paste(piece, (index % COLUMNS * side, index // COLUMNS * side))
        return page


def is_wall(x: int, y: int) -> bool:
    return not (0 <= x < WIDTH and 0 <= y < HEIGHT) or PLAN[y][x] in "#tn"


def is_roof(x: int, y: int) -> bool:
    return is_wall(x, y) and is_wall(x, y + 1)


def sides(flags: list[bool]) -> int:
    """A bit for each neighbour, but none for a corner that lies beside a flagged side."""
    corners = [
        flags[4 + i] and not flags[i] and not flags[(i + 1) % 4] for i in range(4)
    ]
    return sum(flag << bit for bit, flag in enumerate(flags[:4] + corners))


def lay_out(tileset: Tileset) -> dict[str, list[list[int]]]:
    names = ("floor", "litter", "shade", "lava", "walls", "hangings")
    layers = {name: [[0] * WIDTH for _ in PLAN] for name in names}
    for seed in range(12):
        tileset.add(f"floor {seed}", tiles.floor(seed))
    for seed in range(6):
        tileset.add(f"litter {seed}", tiles.litter(seed))
        tileset.add(f"bricks {seed}", tiles.bricks(seed))
    for end in (-1, 0, 1):
        tileset.add(f"carpet {end}", tiles.carpet(end))
    for frame in range(LAVA_FRAMES):
        tileset.add(f"lava {frame}", tiles.pool(2 * np.pi * frame / LAVA_FRAMES))
    tileset.add("banner", tiles.banner())
    tileset.add("dais", tiles.dais())

    dice = random.Random(5)
    for y, x in np.ndindex(HEIGHT, WIDTH):
        around = [(x + right, y - up) for right, up in NEIGHBOURS]
        if is_roof(x, y):
            bits = sides([not is_roof(*cell) for cell in around])
            if f"roof {bits}" not in tileset.first:
                tileset.add(f"roof {bits}", tiles.roof(bits))
            tileset.put(layers["walls"], f"roof {bits}", x, y)
        elif is_wall(x, y):
            tileset.put(layers["walls"], f"bricks {dice.randrange(6)}", x, y)
        else:
            tileset.put(layers["floor"], f"floor {dice.randrange(12)}", x, y)
            bits = sides([is_wall(*cell) for cell in around])
            if bits:
                if f"shade {bits}" not in tileset.first:
                    tileset.add(f"shade {bits}", tiles.shade(bits))
                tileset.put(layers["shade"], f"shade {bits}", x, y)
            if dice.random() < (0.3 if bits else 0.1):
                tileset.put(layers["litter"], f"litter {dice.randrange(6)}", x, y)
    for x in (*range(5, 14), *range(18, 27)):
        end = (x in (13, 26)) - (x in (5, 18))
        tileset.put(layers["litter"], f"carpet {end}", x, 10)
    stamps = {
        "L": ("lava", "lava 0"),
        "D": ("litter", "dais"),
        "n": ("hangings", "banner"),
    }
    for y, x in np.ndindex(HEIGHT, WIDTH):
        if PLAN[y][x] in stamps:
            layer, picture = stamps[PLAN[y][x]]
            tileset.put(layers[layer], picture, x, y)
    return layers


def child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(
        parent, tag, {key: str(value) for key, value in attributes.items()}
    )


def write_maps(folder: Path) -> None:
    tileset = Tileset()
    layers = lay_out(tileset)
    for scale in (1, 2):
        write_map(folder, tileset, layers, scale)


def write_map(
    folder: Path, tileset: Tileset, layers: dict[str, list[list[int]]], scale: int
) -> None:
    side, suffix = TILE * scale, "" if scale == 1 else f"@{scale}x"
    page, source = tileset.image(scale), f"tiles{suffix}.png"
    page.save(folder / source, optimize=True)

    grid = {"tilewidth": side, "tileheight": side}
    size = {"width": WIDTH, "height": HEIGHT}
    root = child(
        Element(""), "map", version="1.10", orientation="orthogonal", **size, **grid
    )
    count = len(tileset.pieces)
    sheet = child(
        root,
        "tileset",
        firstgid=1,
        name="keep",
        **grid,
        tilecount=count,
        columns=COLUMNS,
    )
    child(sheet, "image", source=source, width=page.width, height=page.height)
    for piece in range(tileset.first["lava 1"] - tileset.first["lava 0"]):
        frames = [
            tileset.first[f"lava {frame}"] + piece for frame in range(LAVA_FRAMES)
        ]
        animation = child(child(sheet, "tile", id=frames[0]), "animation")
        for frame in frames:
            child(animation, "frame", tileid=frame, duration=160)
    for number, (name, rows) in enumerate(layers.items(), 1):
        data = child(
            child(root, "layer", id=number, name=name, **size), "data", encoding="csv"
        )
        data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    group = child(root, "objectgroup", id=len(layers) + 1, name="things")
    for y, x in np.ndindex(HEIGHT, WIDTH):
        if PLAN[y][x] in THINGS:
            right, down = (1.5, 1) if PLAN[y][x] == "L" else (0.5, 0.5)
            at = {"x": round((x + right) * side), "y": round((y + down) * side)}
            child(
                child(
                    group, "object", id=len(group) + 1, type=THINGS[PLAN[y][x]], **at
                ),
                "point",
            )
    middle = {"x": 16 * side, "y": 11 * side}
    child(child(group, "object", id=len(group) + 1, name="dais", **middle), "point")
    indent(root, " ")
    (folder / f"keep{suffix}.tmx").write_bytes(
        tostring(root, "UTF-8", xml_declaration=True) + b"\n"
    )
