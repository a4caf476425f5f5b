"""Cutting pictures into tiles, and writing them in Tiled's formats."""

from dataclasses import dataclass, field
from pathlib import Path

from pixels import Picture

TILE = 16
COLUMNS = 16
XML = '<?xml version="1.0" encoding="UTF-8"?>'

Grid = dict[tuple[int, int], int]


def collision(points: list[tuple[int, int]]) -> str:
    """A tile's collision shape, from corners with y up."""
    text = " ".join(f"{x},{TILE - y}" for x, y in dict.fromkeys(points))
    shape = f'<object id="1" x="0" y="0"><polygon points="{text}"/></object>'
    return f"<objectgroup>{shape}</objectgroup>"


def tile_layer(name: str, grid: Grid, columns: int, rows: int) -> str:
    cells = ",\n".join(
        ",".join(str(grid.get((column, row), 0)) for column in range(columns))
        for row in reversed(range(rows))
    )
    data = f'<data encoding="csv">\n{cells}\n</data>'
    return f'name="{name}" width="{columns}" height="{rows}">{data}'


@dataclass
class Tileset:
    """Each tile is a picture and the XML that describes it."""

    tiles: list[tuple[Picture, str]] = field(default_factory=list)

    def add(self, picture: Picture, xml: str = "") -> int:
        """Gives the tile's number in a map. Equal tiles share one."""
        if not picture.pixels:
            return 0
        if (picture, xml) not in self.tiles:
            self.tiles.append((picture, xml))
        return self.tiles.index((picture, xml)) + 1

    def add_animated(self, pictures: list[Picture], milliseconds: int, xml: str) -> int:
        frames = "".join(
            f'<frame tileid="{self.add(picture) - 1}" duration="{milliseconds}"/>'
            for picture in pictures
        )
        return self.add(pictures[0], f"{xml}<animation>{frames}</animation>")

    def cut(self, picture: Picture, xml: dict[tuple[int, int], str]) -> Grid:
        return {
            (column, row): self.add(
                picture.crop(column * TILE, row * TILE, TILE, TILE),
                xml.get((column, row), ""),
            )
            for column in range(picture.width // TILE)
            for row in range(picture.height // TILE)
        }

    def save(self, folder: Path) -> None:
        rows = -(-len(self.tiles) // COLUMNS)
        sheet = Picture(COLUMNS * TILE, rows * TILE)
        lines = [
            XML,
            (
                f'<tileset version="1.10" name="tiles" tilewidth="{TILE}" tileheight="{TILE}"'
                f' tilecount="{rows * COLUMNS}" columns="{COLUMNS}">'
            ),
            f' <image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>',
        ]
        for i, (picture, xml) in enumerate(self.tiles):
            sheet.paste(picture, i % COLUMNS * TILE, (rows - 1 - i // COLUMNS) * TILE)
            if xml:
                lines.append(f' <tile id="{i}">{xml}</tile>')
        sheet.save(folder / "tiles.png")
        (folder / "tiles.tsx").write_text("\n".join([*lines, "</tileset>\n"]))
