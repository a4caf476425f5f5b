"""Cuts Noto Sans CJK SC down to the characters of a game's messages and scenes.

    sudo apt install fonts-noto-cjk python3-fonttools
    python3 games/shooter/art/subset_font.py games/shooter/assets Bold [FOLDER_OF_NOTO]

It writes `fonts/NotoSansSC-WEIGHT.otf` in the asset folder.
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter  # type: ignore
from fontTools.ttLib import TTFont  # type: ignore

DEBIAN_FOLDER = "/usr/share/fonts/opentype/noto"
SIMPLIFIED_CHINESE = 2
"""Its place in the collection."""
ARROWS = "\u2190"
"""The embedded font has the letters and punctuation that come before these."""


def subset(assets: str, weight: str, noto: str = DEBIAN_FOLDER) -> None:
    files = [*Path(assets).rglob("*.ftl"), *Path(assets).rglob("*.toml")]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    font = TTFont(
        Path(noto, f"NotoSansCJK-{weight}.ttc"),
        fontNumber=SIMPLIFIED_CHINESE,
        recalcTimestamp=False,
    )
    # `locl` holds the other languages' forms, and the names hold the copyright.
    options = Options(layout_features=["locl"], name_IDs=["*"], hinting=False)
    subsetter = Subsetter(options)
    subsetter.populate(text="".join(it for it in set(text) if it >= ARROWS))
    subsetter.subset(font)
    font.save(Path(assets, "fonts", f"NotoSansSC-{weight}.otf"))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    subset(*sys.argv[1:])
