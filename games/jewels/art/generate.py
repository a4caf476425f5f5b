"""Makes every picture and sound of the game. It needs only Python's standard library."""

from pathlib import Path

import pictures
import sounds

ASSETS = Path(__file__).resolve().parent.parent / "assets"

if __name__ == "__main__":
    pictures.write_all(ASSETS / "images")
    sounds.write_all(ASSETS / "sounds")
