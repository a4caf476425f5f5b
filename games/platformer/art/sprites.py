"""The fox and the things that it meets, as a cocos2d atlas."""

import math
import plistlib
from pathlib import Path

from pixels import GOLD, INK, RED, STONE, WHITE, WOOD, Picture, drawn

FOX = {"o": 0xF58A3C, "d": 0xC4562F, "w": WHITE, "k": INK, "b": 0x3C7FD9, "p": WOOD[0]}
HEAD = """
    .p.....p..
    .dp...dp..
    .dwo..dw..
    .oooooooo.
    dooookook.
    dooookook.
    wwoowwwwwk
    .wwwwwwww.
"""
BODY = "bbbbbbb .doowwb .doowwo"
TAIL = "ww... wwo.. woood .oodd"
# The legs of each pose, and how far its head and its tail are raised.
POSES = {
    "idle_0": ("..d..o.. ..pp.pp.", 0, 0),
    "idle_1": ("..d..o.. ..pp.pp.", -1, 1),
    "run_0": (".dd..oop pp......", 1, 1),
    "run_1": ("..pdo... ....pp..", 0, 2),
    "run_2": (".oo..ddp pp......", 1, 1),
    "run_3": ("..pod... ....pp..", 0, 0),
    "jump_0": ("..d..opp .pp.....", 1, -1),
    "fall_0": (".pd...op ........", 1, 3),
}


def fox(legs: str, head: int, tail: int) -> Picture:
    whole = Picture(18, 14).paste(drawn(TAIL, FOX), 1, 2 + tail)
    whole.paste(drawn(legs, FOX), 5, 0).paste(drawn(BODY, FOX), 5, 2)
    return whole.paste(drawn(HEAD, FOX), 4, 5 + head).outlined()


def coin(half_width: float) -> Picture:
    def color_at(x: int, y: int) -> int | None:
        u, v = (x - 3.5) / half_width, (y - 4.5) / 5.1
        if math.hypot(u, v) > 1:
            return None
        if math.hypot(u, v) > 0.72:
            return WHITE if v - u > 0.9 else GOLD[2] if v > u else GOLD[1]
        return GOLD[0] if x == 4 and abs(v) < 0.4 else GOLD[1 + (x < 4)]

    return Picture(8, 10).paint(color_at).outlined(WOOD[0])


def crate() -> Picture:
    def color_at(x: int, y: int) -> int:
        edge = min(x, y, 13 - x, 13 - y)
        if edge < 2:
            return WOOD[3] if y == 13 or x == 0 else WOOD[2]
        if abs(x - y) < 2:
            return WOOD[3] if y > x else WOOD[2]
        return WOOD[0] if edge == 2 or x - y == 2 or x % 3 == 0 else WOOD[1]

    return Picture(14, 14).paint(color_at).outlined()


def lift() -> Picture:
    deck = Picture(46, 7).box(0, 2, 46, 5, STONE[1]).box(0, 6, 46, 1, STONE[3])
    deck.box(0, 5, 46, 1, STONE[2]).box(3, 0, 40, 2, STONE[0])
    for x in range(4, 42, 9):
        deck.box(x, 3, 2, 1, GOLD[2]).box(x - 1, 0, 4, 1, 0x7FE9F0)
    return deck.outlined()


def flag(phase: int) -> Picture:
    whole = Picture(40, 42).box(19, 0, 1, 40, STONE[3]).box(20, 0, 1, 40, STONE[1])
    whole.box(18, 39, 4, 3, GOLD[2]).box(16, 0, 8, 3, STONE[1])
    for x in range(18):
        angle = x / 2.6 - phase * math.tau / 4
        wave, lit = round(math.sin(angle) * min(1.4, x / 4)), math.cos(angle) > -0.4
        for y in range(12):
            pale = (x // 3 + y // 3) % 2
            color = (STONE[2], WHITE)[lit] if pale else RED[lit]
            whole.pixels[21 + x, 25 + y + wave] = color
    return whole.outlined()


def lantern(glass: int, flame: int) -> Picture:
    post = Picture(8, 26).box(3, 0, 2, 17, WOOD[1]).box(3, 0, 1, 17, WOOD[2])
    post.box(1, 16, 6, 1, STONE[0]).box(1, 17, 6, 6, glass).box(3, 18, 2, 3, flame)
    return post.box(0, 23, 8, 1, RED[0]).box(2, 24, 4, 2, RED[1]).outlined()


def write_atlas(folder: Path) -> None:
    pictures = {
        **{name: fox(*pose) for name, pose in POSES.items()},
        **{f"coin_{i}": coin(half) for i, half in enumerate((4.2, 3, 1.2, 3))},
        **{f"flag_{i}": flag(i) for i in range(4)},
        "crate": crate(),
        "lift": lift(),
        "lantern": lantern(STONE[0], STONE[1]),
        "lantern_lit": lantern(GOLD[2], WHITE),
        "spark": Picture(2, 2).box(0, 0, 2, 2, 0xFFFFFF),
    }
    page = Picture(1, 46)
    frames = {}
    for name, picture in pictures.items():
        size = f"{{{picture.width},{picture.height}}}"
        frames[name] = {
            "frame": f"{{{{{page.width},1}},{size}}}",
            "offset": "{0,0}",
            "rotated": False,
            "sourceSize": size,
        }
        page.paste(picture, page.width, page.height - 1 - picture.height)
        page.width += picture.width + 2
    page.save(folder / "sprites.png")
    metadata = {"format": 2, "textureFileName": "sprites.png"}
    atlas = plistlib.dumps({"frames": frames, "metadata": metadata})
    (folder / "sprites.plist").write_bytes(atlas)
