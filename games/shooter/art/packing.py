"""Packing pictures into one, and writing cocos2d's property lists."""

import plistlib
from pathlib import Path

from paint import Sheet
from PIL import Image

GAP = 2


def pack(
    images: dict[str, Image.Image], width: int
) -> tuple[Image.Image, dict[str, tuple[int, int]]]:
    """Lays the images out in rows, tallest first. Gives the page, and where each one lies."""
    places: dict[str, tuple[int, int]] = {}
    x = y = bottom = GAP
    for name in sorted(images, key=lambda name: -images[name].height):
        if x + images[name].width + GAP > width:
            x, y = GAP, bottom
        places[name] = (x, y)
        x, bottom = (
            x + images[name].width + GAP,
            max(bottom, y + images[name].height + GAP),
        )
    page = Image.new("RGBA", (width, bottom))
    for name, place in places.items():
        page.paste(images[name], place)
    return page, places


def suffix(scale: int) -> str:
    """What marks a file as the art for denser screens."""
    return "" if scale == 1 else f"@{scale}x"


def write_atlas(folder: Path, name: str, sheets: dict[str, Sheet], scale: int) -> None:
    images = {frame: sheet.image(scale) for frame, sheet in sheets.items()}
    page, places = pack(images, 640 * scale)
    frames = {}
    for frame, (x, y) in places.items():
        size = f"{{{images[frame].width},{images[frame].height}}}"
        rect = f"{{{{{x},{y}}},{size}}}"
        frames[frame] = {
            "frame": rect,
            "offset": "{0,0}",
            "rotated": False,
            "sourceSize": size,
        }
    stem = name + suffix(scale)
    page.save(folder / f"{stem}.png", optimize=True)
    metadata = {"format": 2, "textureFileName": f"{stem}.png"}
    (folder / f"{stem}.plist").write_bytes(
        plistlib.dumps({"frames": frames, "metadata": metadata})
    )


def write_animations(
    file: Path, atlas: str, animations: dict[str, tuple[int, float]]
) -> None:
    """Each animation has so many frames, named `NAME_0` and on, each shown for so many seconds."""
    entries = {
        name: {
            "delayPerUnit": delay,
            "frames": [
                {"spriteframe": f"{name}_{i}", "delayUnits": 1} for i in range(count)
            ],
        }
        for name, (count, delay) in animations.items()
    }
    properties = {"format": 2, "spritesheets": [atlas]}
    file.write_bytes(plistlib.dumps({"animations": entries, "properties": properties}))
