"""A bitmap font of capitals, which also stand in for the small letters."""

from pathlib import Path

from pixels import INK, Picture, drawn

GLYPHS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#..# #..# .##. #..# #..#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "0": ".##. #..# #..# #..# .##.",
    "1": ".#. ##. .#. .#. ###",
    "2": "###. ...# .##. #... ####",
    "3": "###. ...# .##. ...# ###.",
    "4": "#..# #..# #### ...# ...#",
    "5": "#### #... ###. ...# ###.",
    "6": ".##. #... ###. #..# .##.",
    "7": "#### ...# ..#. .#.. .#..",
    "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    "/": "..# ..# .#. #.. #..",
    ":": ". # . # .",
    "!": "# # # . #",
    "-": "... ... ### ... ...",
    " ": ".. .. .. .. ..",
}


def write_font(folder: Path) -> None:
    page, lines = Picture(1, 9), []
    for letter, rows in GLYPHS.items():
        shape = drawn(rows, {"#": 0xFFFFFF})
        glyph = Picture(shape.width + 2, 7)
        for x, y in shape.pixels:
            glyph.box(x, y, 3, 3, INK)
        page.paste(glyph.paste(shape, 1, 1), page.width, 1)
        lines += [
            f"char id={code} x={page.width} y=1 width={glyph.width} height=7"
            f" xoffset=-1 yoffset=1 xadvance={shape.width + 1} page=0"
            for code in sorted({ord(letter), ord(letter.lower())})
        ]
        page.width += glyph.width + 1
    page.save(folder / "font.png")
    head = [
        'info face="Foxtrot" size=8',
        f"common lineHeight=9 base=7 scaleW={page.width} scaleH=9 pages=1",
        'page id=0 file="font.png"',
        f"chars count={len(lines)}",
    ]
    (folder / "font.fnt").write_text("\n".join([*head, *lines, ""]))
