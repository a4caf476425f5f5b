"""A slanted stroke alphabet, written out as a TrueType font. Small letters show as capitals."""

import math
from itertools import pairwise
from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore

Point = tuple[float, float]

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
EM, CAP_HEIGHT, WEIGHT, ASCENT, DESCENT = 1000, 700, 130, 950, -250


def columns(character: str) -> int:
    """Digits are all as wide, so that a score does not jitter."""
    xs = (int(x) for word in STROKES[character].split() for x in word[::2])
    return 6 if character.isdigit() else max(xs)


def strokes(character: str, cap_height: float) -> list[list[Point]]:
    """The middle lines of a character, around its centre."""
    unit, middle = cap_height / 8, columns(character) / 2
    return [
        [
            ((int(x) - middle + (int(y) - 4) * SLANT) * unit, (int(y) - 4) * unit)
            for x, y in zip(word[::2], word[1::2], strict=True)
        ]
        for word in STROKES[character].split()
    ]


def draw_line(pen: TTGlyphPen, start: Point, end: Point) -> None:
    """A line with round ends, clockwise."""
    left = math.atan2(end[1] - start[1], end[0] - start[0]) + math.pi / 2
    for turn, (x, y) in enumerate([end, start]):
        points = []
        for step in (0, 1, 3, 5, 7, 8):
            angle = left - math.pi * (turn + step / 8)
            reach = WEIGHT / 2 / math.cos(math.pi / 8 * (step % 2))
            points.append((x + reach * math.cos(angle), y + reach * math.sin(angle)))
        (pen.lineTo if turn else pen.moveTo)(points[0])
        pen.qCurveTo(*points[1:])
    pen.closePath()


def write_font(path: Path) -> None:
    names = {character: f"uni{ord(character):04X}" for character in [" ", *STROKES]}
    glyphs = {name: TTGlyphPen(None).glyph() for name in [".notdef", names[" "]]}
    metrics = dict.fromkeys(glyphs, (450, 0))
    for character in STROKES:
        pen, advance = (
            TTGlyphPen(None),
            round(columns(character) * CAP_HEIGHT / 8) + 240,
        )
        for stroke in strokes(character, CAP_HEIGHT):
            placed = [(x + advance / 2, y + CAP_HEIGHT / 2) for x, y in stroke]
            for start, end in pairwise(placed):
                draw_line(pen, start, end)
        glyph = glyphs[names[character]] = pen.glyph()
        metrics[names[character]] = (advance, min(x for x, _ in glyph.coordinates))
    font = FontBuilder(EM, isTTF=True)
    font.font.recalcTimestamp = False
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(
        {ord(case): name for it, name in names.items() for case in (it, it.lower())}
    )
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    font.setupNameTable(
        {"familyName": "Squadron", "styleName": "Regular", "psName": "Squadron"}
    )
    font.setupOS2(sTypoAscender=ASCENT, sTypoDescender=DESCENT, fsType=0)
    font.setupPost()
    font.save(path)
