"""The golden headings, as a BMFont: the alphabet, and the Chinese of the `title-` messages."""

from pathlib import Path

import numpy as np
from alphabet import SLANT, STROKES, columns, strokes
from packing import pack, suffix
from paint import SAMPLES, Field, Sheet, ramp
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import distance_transform_edt, gaussian_filter  # type: ignore

CAP_HEIGHT, WEIGHT, MARGIN, LINE, CHINESE_EM = 44, 10.5, 15, 74, 60


def gold(s: Sheet, shape: Field) -> Sheet:
    s.glow(shape - 1, 0xFF5A1F, 8, 0.55)
    for drop in range(1, 4):
        s.fill(np.roll(shape, drop * SAMPLES, 0) - 1, 0x5A1A10)
    stops = {-26: 0xFFD060, -12: 0xFF8A1F, -1: 0xE8591A, 0.5: 0xFFD878, 24: 0xFFFFFF}
    s.plate(shape, ramp(s.y, stops) * 1.1, 1.8, gloss=0.6)
    return s


def letter(character: str) -> tuple[Sheet, int]:
    """A character's picture, and how far it moves the pen."""
    width = columns(character) * CAP_HEIGHT / 8
    s = Sheet(round(width + CAP_HEIGHT * SLANT) + 2 * MARGIN, CAP_HEIGHT + 2 * MARGIN)
    lines = [s.stroke(stroke) for stroke in strokes(character, CAP_HEIGHT)]
    return gold(s, np.min(lines, axis=0) - WEIGHT / 2), round(
        width + WEIGHT * 1.3 + 1.5
    )


def chinese(character: str, font: Path) -> tuple[Sheet, int]:
    s = Sheet(CHINESE_EM + 2 * MARGIN, CHINESE_EM + 24)
    width, height = s.width * SAMPLES, s.height * SAMPLES
    ink, em = Image.new("L", (width, height)), CHINESE_EM * SAMPLES
    # The middle of a Chinese character is 0.38 em above its baseline.
    pen = (width / 2, height / 2 + 0.38 * em)
    ImageDraw.Draw(ink).text(
        pen, character, 255, ImageFont.truetype(str(font), em), "ms"
    )
    slanted = ink.transform(
        ink.size, Image.Transform.AFFINE, (1, SLANT, -SLANT * height / 2, 0, 1, 0)
    )
    inside = np.array(slanted) > 127
    distance = distance_transform_edt(~inside) - distance_transform_edt(inside)
    return gold(s, gaussian_filter(distance, 1.2) / SAMPLES), CHINESE_EM + 4


def write_fonts(assets: Path, scales: tuple[int, ...]) -> None:
    glyphs = {it: letter(it) for it in STROKES if it.isalnum() or it == "!"}
    messages = (assets / "locales/zh-CN.ftl").read_text(encoding="utf-8")
    titles = messages[messages.index("title-") :].split("\n\n")[0]
    font = assets / "fonts/NotoSansSC-Bold.otf"
    glyphs |= {it: chinese(it, font) for it in sorted(set(titles)) if not it.isascii()}
    for scale in scales:
        write_font(assets / "fonts", glyphs, scale)


def write_font(folder: Path, glyphs: dict[str, tuple[Sheet, int]], scale: int) -> None:
    images = {character: sheet.image(scale) for character, (sheet, _) in glyphs.items()}
    page, places = pack(images, 512 * scale)
    stem = "title" + suffix(scale)
    space = CAP_HEIGHT * 2 // 3 * scale
    chars = [
        f"char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance={space} page=0"
    ]
    for character, (sheet, advance) in glyphs.items():
        (x, y), (width, height) = places[character], images[character].size
        left, top = (
            (advance - sheet.width) // 2 * scale,
            (LINE - sheet.height) // 2 * scale,
        )
        chars += [
            f"char id={ord(case)} x={x} y={y} width={width} height={height} "
            f"xoffset={left} yoffset={top} xadvance={advance * scale} page=0"
            for case in sorted({character, character.lower()})
        ]
    header = [
        f'info face="Copra title" size={LINE * scale}',
        (
            f"common lineHeight={LINE * scale} base={(LINE + CAP_HEIGHT) // 2 * scale} "
            f"scaleW={page.width} scaleH={page.height} pages=1"
        ),
        f'page id=0 file="{stem}.png"',
        f"chars count={len(chars)}",
    ]
    page.save(folder / f"{stem}.png", optimize=True)
    (folder / f"{stem}.fnt").write_text("\n".join(header + chars) + "\n")
