"""Makes the gallery's pictures, maps and bitmap font: `python3 games/gallery/art/generate.py`."""

from pathlib import Path

import font
import icons
import maps
import pictures
import tiles
from raster import sheet

ASSETS = Path(__file__).parent.parent / "assets"


def main() -> None:
    for folder in ("art/pixel", "fonts", "maps"):
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
    rays = pictures.rays()
    art = {
        "balloon": pictures.balloon(),
        "bar": pictures.bar(),
        "rays": rays,
        # Filtering is chosen for each file, so comparing two kinds takes two files.
        "rays_mipmapped": rays,
        "chevrons": pictures.chevrons(),
        "clouds": pictures.clouds(),
        "forest": pictures.forest(),
        "glow": pictures.glow(),
        "hills": pictures.hills(),
        "icons": icons.icons(),
        "mountains": pictures.mountains(),
        "panel": pictures.panel(),
        "postcard": pictures.postcard(),
        "ring": pictures.ring(),
        "scales": pictures.scales(),
        "star": pictures.star(),
        "verge": pictures.verge(),
        "window": pictures.window(),
        "pixel/blocks": sheet([tiles.block(kind) for kind in range(4)], 4),
        "pixel/gem": tiles.gem(),
        "pixel/hexagons": sheet([tiles.hexagon(kind) for kind in range(4)], 4),
        "pixel/land": tiles.island(),
        "pixel/rival": tiles.character(0xF0405A, 0xA82448),
        "pixel/wizard": tiles.character(0x8A5CF6, 0x5B38B8),
    }
    for name, picture in art.items():
        picture.save(ASSETS / "art" / f"{name}.png")
    font.write(ASSETS / "fonts")
    for name, text in maps.all_maps().items():
        (ASSETS / "maps" / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
