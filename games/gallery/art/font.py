"""A bitmap font of 3 by 5 pixels."""

from pathlib import Path

from raster import WHITE, Picture

# Each digit is a row of three bits, from the top.
GLYPHS = {
    " ": "00000", "!": "22202", "A": "25755", "B": "65656", "C": "34443", "D": "65556",
    "E": "74647", "F": "74644", "G": "34553", "H": "55755", "I": "72227", "J": "11152",
    "K": "55655", "L": "44447", "M": "57755", "N": "65555", "O": "25552", "P": "65644",
    "Q": "25563", "R": "65655", "S": "34216", "T": "72222", "U": "55557", "V": "55552",
    "W": "55775", "X": "55255", "Y": "55222", "Z": "71247", "0": "75557", "1": "26227",
    "2": "71747", "3": "71317", "4": "55711", "5": "74717", "6": "74757", "7": "71111",
    "8": "75757", "9": "75717",
}  # fmt: skip


def write(folder: Path) -> None:
    page = Picture(4 * len(GLYPHS), 5)
    lines = [
        'info face="Pixels" size=6',
        f"common lineHeight=6 base=5 scaleW={page.width} scaleH=5 pages=1",
        'page id=0 file="pixels.png"',
    ]
    for index, (character, rows) in enumerate(GLYPHS.items()):
        for y, row in enumerate(rows):
            for x in range(3):
                page.blend(4 * index + x, y, WHITE, int(row) >> (2 - x) & 1)
        lines.append(
            f"char id={ord(character)} x={4 * index} y=0 width=3 height=5 "
            "xoffset=0 yoffset=0 xadvance=4 page=0"
        )
    page.save(folder / "pixels.png")
    (folder / "pixels.fnt").write_text("\n".join(lines) + "\n", newline="\n")
