"""Pixel pictures, with y up as in a scene, and the palette."""

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

INK = 0x241B2F
WHITE = 0xFFF8EC
# Each ramp runs from dark to light.
LEAF = (0x1F5A4C, 0x2F8252, 0x5CB34F, 0xA9DE5E)
EARTH = (0x2E2236, 0x3F2B3E, 0x5C3A45, 0x85514B, 0xB0724F, 0xD19A63)
WOOD = (0x59353A, 0x94583C, 0xC98A4B, 0xF0BF72)
STONE = (0x4B4E6D, 0x7A82A0, 0xAAB4C8, 0xE1E8EE)
GOLD = (0xB5622A, 0xF2A62E, 0xFFDD55)
RED = (0x9E2B45, 0xE5484D)


def chance(*seeds: int) -> float:
    """A number from 0 to 1 that is always the same for the same seeds."""
    bits = zlib.crc32(repr(seeds).encode()) * 2654435761 % 2**32
    return (bits ^ bits >> 15) * 2246822519 % 2**32 / 2**32


@dataclass
class Picture:
    """Colours are 0xRRGGBB. A pixel that is left out is clear."""

    width: int
    height: int
    pixels: dict[tuple[int, int], int] = field(default_factory=dict)

    def paint(self, color_at: Callable[[int, int], int | None]) -> "Picture":
        for y in range(self.height):
            for x in range(self.width):
                if (color := color_at(x, y)) is not None:
                    self.pixels[x, y] = color
        return self

    def box(self, x: int, y: int, width: int, height: int, color: int) -> "Picture":
        return self.paste(Picture(width, height).paint(lambda _x, _y: color), x, y)

    def paste(self, other: "Picture", left: int, bottom: int) -> "Picture":
        for (x, y), color in other.pixels.items():
            self.pixels[left + x, bottom + y] = color
        return self

    def crop(self, left: int, bottom: int, width: int, height: int) -> "Picture":
        part = Picture(width, height)
        return part.paint(lambda x, y: self.pixels.get((left + x, bottom + y)))

    def outlined(self, color: int = INK) -> "Picture":
        """The same with a line round it, which makes it two pixels larger."""
        whole = Picture(self.width + 2, self.height + 2)
        for x, y in self.pixels:
            whole.box(x, y + 1, 3, 1, color).box(x + 1, y, 1, 3, color)
        return whole.paste(self, 1, 1)

    def save(self, path: Path) -> None:
        def chunk(kind: bytes, data: bytes) -> bytes:
            check = zlib.crc32(kind + data)
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", check)

        palette = sorted(set(self.pixels.values()))
        index = {color: i for i, color in enumerate(palette, 1)}
        rows = b"".join(
            bytes(
                [
                    0,
                    *(
                        index.get(self.pixels.get((x, y), -1), 0)
                        for x in range(self.width)
                    ),
                ]
            )
            for y in reversed(range(self.height))
        )
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0)
        path.write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", header)
            + chunk(b"PLTE", b"".join(c.to_bytes(3, "big") for c in [0, *palette]))
            + chunk(b"tRNS", b"\0")
            + chunk(b"IDAT", zlib.compress(rows, 9))
            + chunk(b"IEND", b"")
        )


def drawn(text: str, colors: dict[str, int]) -> Picture:
    """A picture from rows of letters, top first. A letter with no colour is clear."""
    rows = text.split()[::-1]
    return Picture(len(rows[0]), len(rows)).paint(lambda x, y: colors.get(rows[y][x]))
