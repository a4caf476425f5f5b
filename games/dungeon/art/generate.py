"""Makes the dungeon's pictures, map and sounds.

    pip install numpy pillow        # and oggenc, from vorbis-tools
    python3 games/dungeon/art/generate.py [sprites] [map] [sounds]

The output is committed, so this is needed only to change it.
"""

import plistlib
import subprocess
import sys
import wave
from collections.abc import Callable
from math import tau
from pathlib import Path

import creatures
import sounds
import things
import widgets
from level import write_maps
from paint import Sheet
from PIL import Image

ASSETS = Path(__file__).resolve().parents[1] / "assets"
FRAMES = 6
GAP = 2

# Each animation's painter, and the seconds that a frame is shown for.
ANIMATIONS: dict[str, tuple[Callable[[float], Sheet], float]] = {
    "wizard": (creatures.wizard, 0.07),
    "slime": (lambda phase: creatures.slime(phase, 0xB4F860, 0x30B050, 1), 0.09),
    "ooze": (lambda phase: creatures.slime(phase, 0x70F0C8, 0x1888A0, 1.75), 0.13),
    "bat": (creatures.bat, 0.05),
    "wraith": (creatures.wraith, 0.12),
    "brute": (creatures.brute, 0.09),
    "lich": (lambda phase: creatures.wraith(phase, is_king=True), 0.14),
}


def write_atlas(sheets: dict[str, Sheet], scale: int) -> None:
    """Lays the pictures out in rows, tallest first."""
    stem = "sprites" if scale == 1 else f"sprites@{scale}x"
    page = Image.new("RGBA", (768 * scale, 2048 * scale))
    frames = {}
    x = y = bottom = GAP
    for name in sorted(sheets, key=lambda name: -sheets[name].height):
        image = sheets[name].image(scale)
        if x + image.width + GAP > page.width:
            x, y = GAP, bottom
        page.paste(image, (x, y))
        size = f"{{{image.width},{image.height}}}"
        rect = f"{{{{{x},{y}}},{size}}}"
        frames[name] = {
            "frame": rect,
            "offset": "{0,0}",
            "rotated": False,
            "sourceSize": size,
        }
        x, bottom = x + image.width + GAP, max(bottom, y + image.height + GAP)
    page.crop((0, 0, page.width, bottom)).save(
        ASSETS / f"images/{stem}.png", optimize=True
    )
    atlas = {
        "frames": frames,
        "metadata": {"format": 2, "textureFileName": f"{stem}.png"},
    }
    (ASSETS / f"images/{stem}.plist").write_bytes(plistlib.dumps(atlas))


def make_sprites() -> None:
    sheets = {
        "staff": creatures.staff(),
        "grave": creatures.grave(),
        "heart": things.heart(),
        "heart_lost": things.heart(is_full=False),
        "gem": things.gem(),
        "flask": things.flask(),
        "barrel": things.barrel(),
        "sconce": things.sconce(),
        "portal": things.portal(),
        "glow": things.glow(),
        "shadow": things.shadow(),
        "ring": things.ring(),
        "spark": things.spark(),
        "drop": things.drop(),
        "splat": things.splat(),
        "bolt": things.bolt(),
        "curse": things.curse(),
        "logo": widgets.logo(),
        "button": widgets.button(0x40346C, 0x261E48, 0x7C70B0),
        "button_lit": widgets.button(0xE8702C, 0xA82C24, 0xFFC843),
        "panel": widgets.panel(),
        "track": widgets.bar(0x140E26, 0x342A58),
        "fill": widgets.bar(0xFFB040, 0xE04420),
        "knob": widgets.knob(),
        "box": widgets.tick_box(is_on=False),
        "box_ticked": widgets.tick_box(is_on=True),
    }
    animations = {}
    for name, (paint, delay) in ANIMATIONS.items():
        frames = {f"{name}_{i}": paint(tau * i / FRAMES) for i in range(FRAMES)}
        sheets |= frames
        shown = [{"spriteframe": frame, "delayUnits": 1} for frame in frames]
        animations[name] = {"delayPerUnit": delay, "frames": shown}
    for scale in (1, 2):
        write_atlas(sheets, scale)
    properties = {"format": 2, "spritesheets": ["sprites.plist"]}
    listed = plistlib.dumps({"animations": animations, "properties": properties})
    (ASSETS / "images/animations.plist").write_bytes(listed)
    widgets.vignette().image(2).save(ASSETS / "images/vignette.png", optimize=True)


def write_wav(file: Path, signal: sounds.Signal) -> None:
    with wave.open(str(file), "wb") as out:
        out.setnchannels(signal.ndim)
        out.setsampwidth(2)
        out.setframerate(sounds.RATE)
        out.writeframes((signal * 32767).round().astype("<i2").tobytes())


def make_sounds() -> None:
    for name, signal in sounds.effects().items():
        write_wav(ASSETS / f"sounds/{name}.wav", signal)
    plain = ASSETS / "sounds/music.wav"
    write_wav(plain, sounds.music())
    subprocess.run(["oggenc", "-Q", "-q1", "--serial=1", plain], check=True)
    plain.unlink()


JOBS: dict[str, Callable[[], None]] = {
    "sprites": make_sprites,
    "map": lambda: write_maps(ASSETS / "maps"),
    "sounds": make_sounds,
}

if __name__ == "__main__":
    for job in sys.argv[1:] or JOBS:
        if job not in JOBS:
            sys.exit(f"no job {job!r}; choose from: {', '.join(JOBS)}")
        JOBS[job]()
