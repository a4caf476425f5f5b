"""A slanted stroke alphabet, written out as BMFonts. Small letters show as capitals."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from packing import pack, suffix
from paint import SAMPLES, Field, Sheet, ramp

# Each word is a stroke, and each pair of digits a point on a grid that is 8 high.
STROKES = {
    "A": "000628486660 0363", "B": "00085867655404 5463615000", "C": "682806022060",
    "D": "00084866624000", "E": "68080060 0444", "F": "680800 0444", "G": "6828060220606434",
    "H": "0008 6068 0464", "I": "0008", "J": "6862402002", "K": "0008 683404 3460",
    "L": "080060", "M": "0008438880", "N": "00086068", "O": "022040626648280602",
    "P": "00085867645303", "Q": "022040626648280602 4260", "R": "00085867645303 3360",
    "S": "681807051454636150 5000", "T": "0868 3830", "U": "080110506168", "V": "083068",
    "W": "0800458088", "X": "0068 0860", "Y": "083468 3430", "Z": "08680060",
    "0": "011050616758180701", "1": "173830 1050", "2": "07185867655414030060",
    "3": "085867655424 5463615000", "4": "080363 5850", "5": "6808055564615000",
    "6": "581807011050616455 5505", "7": "08686720", "8": "140507185867655414030110506163 6354",
    "9": "105061675818070413 1363", ".": "0000", ",": "1200", ":": "0101 0606", "!": "0803 0000",
    "?": "0718485755 552423 2020", "-": "0444", "+": "0464 3137", "/": "0048", "'": "0806",
    "_": "0060", "%": "0068 0707 6161", "(": "28060220", ")": "08262200", "=": "0353 0656",
}  # fmt: skip
SLANT = 0.16


@dataclass(frozen=True)
class Style:
    name: str
    cap_height: int
    weight: float
    margin: int
    characters: str
    paint: Callable[[Sheet, Field], None]


def plain(s: Sheet, shape: Field) -> None:
    """White, for labels to tint, with a dark edge to stand out from anything."""
    s.glow(shape - 0.5, 0x02040C, 2.5, 0.85)
    s.fill(shape, ramp(s.y, {-9: 0xD4DCEC, 3: 0xFFFFFF}))


def gold(s: Sheet, shape: Field) -> None:
    s.glow(shape - 1, 0xFF5A1F, 8, 0.55)
    for drop in range(1, 4):
        s.fill(np.roll(shape, drop * SAMPLES, 0) - 1, 0x5A1A10)
    stops = {-26: 0xFFD060, -12: 0xFF8A1F, -1: 0xE8591A, 0.5: 0xFFD878, 24: 0xFFFFFF}
    s.plate(shape, ramp(s.y, stops) * 1.1, 1.8, gloss=0.6)


STYLES = [
    Style("text", 14, 2.7, 5, "".join(STROKES), plain),
    Style("title", 44, 10.5, 15, "".join(filter(str.isalnum, STROKES)) + "!", gold),
]


def glyph(character: str, style: Style) -> tuple[Sheet, int]:
    """A character's picture, and how far it moves the pen."""
    unit = style.cap_height / 8
    words = STROKES[character].split()
    strokes = [[(int(w[i]), int(w[i + 1])) for i in range(0, len(w), 2)] for w in words]
    # Digits are all as wide, so that a score does not jitter.
    columns = (
        6 if character.isdigit() else max(x for stroke in strokes for x, _ in stroke)
    )
    width = columns * unit
    slant = style.cap_height * SLANT
    s = Sheet(
        round(width + slant) + 2 * style.margin, style.cap_height + 2 * style.margin
    )
    lines = [
        s.stroke(
            [
                ((x + (y - 4) * SLANT) * unit - width / 2, (y - 4) * unit)
                for x, y in stroke
            ]
        )
        for stroke in strokes
    ]
    style.paint(s, np.min(lines, axis=0) - style.weight / 2)
    return s, round(width + style.weight * 1.3 + 1.5)


def write_font(folder: Path, style: Style, scale: int) -> None:
    glyphs = {character: glyph(character, style) for character in style.characters}
    images = {character: sheet.image(scale) for character, (sheet, _) in glyphs.items()}
    page, places = pack(images, 512 * scale)
    stem, line = style.name + suffix(scale), style.cap_height * 12 // 7 // 2 * 2
    space = style.cap_height * 2 // 3 * scale
    chars = [
        f"char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance={space} page=0"
    ]
    for character, (sheet, advance) in glyphs.items():
        (x, y), (width, height) = places[character], images[character].size
        left, top = (
            (advance - sheet.width) // 2 * scale,
            (line - sheet.height) // 2 * scale,
        )
        chars += [
            f"char id={ord(case)} x={x} y={y} width={width} height={height} "
            f"xoffset={left} yoffset={top} xadvance={advance * scale} page=0"
            for case in sorted({character, character.lower()})
        ]
    header = [
        f'info face="Copra {style.name}" size={line * scale}',
        (
            f"common lineHeight={line * scale} base={(line + style.cap_height) // 2 * scale} "
            f"scaleW={page.width} scaleH={page.height} pages=1"
        ),
        f'page id=0 file="{stem}.png"',
        f"chars count={len(chars)}",
    ]
    page.save(folder / f"{stem}.png", optimize=True)
    (folder / f"{stem}.fnt").write_text("\n".join(header + chars) + "\n")
