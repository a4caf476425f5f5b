"""Makes the platformer's pictures, font, map and sounds. It needs only Python.

The output is committed, so this is needed only to change it.
"""

from pathlib import Path

import scenery
from lettering import write_font
from level import write_map
from sounds import write_sounds
from sprites import write_atlas


def folder(name: str) -> Path:
    path = Path(__file__).resolve().parents[1] / "assets" / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def main() -> None:
    images = folder("images")
    scenery.sky().save(images / "sky.png")
    scenery.clouds().save(images / "clouds.png")
    scenery.mountains().save(images / "mountains.png")
    scenery.forest(82, 18, 0x79B4B4, 0x92C7BA).save(images / "far_forest.png")
    scenery.forest(58, 32, 0x4F9494, 0x66AA9A).save(images / "near_forest.png")
    write_atlas(images)
    write_font(images)
    write_map(folder("map"))
    write_sounds(folder("sounds"))


if __name__ == "__main__":
    main()
