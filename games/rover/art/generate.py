"""Makes the rover's pictures and its map.

    pip install pillow
    python3 games/rover/art/generate.py

The output is committed, so this is needed only to change it.
"""

from pathlib import Path

import backdrop
import canyon
import props

ASSETS = Path(__file__).resolve().parents[1] / "assets"


def main() -> None:
    images = ASSETS / "images"
    for name, sheet in props.everything().items():
        sheet.image().save(images / f"{name}.png", optimize=True)
        sheet.image(2).save(images / f"{name}@2x.png", optimize=True)
    backdrop.sky().save(images / "sky.jpg", quality=93, subsampling=0)
    for make in (backdrop.peaks, backdrop.mesas, backdrop.dunes, backdrop.vignette):
        make().save(images / f"{make.__name__}.png", optimize=True)
    canyon.write(ASSETS / "maps")


if __name__ == "__main__":
    main()
