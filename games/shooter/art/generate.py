"""Makes the shooter's pictures, fonts and sounds, and the logo of the hello game.

    pip install numpy pillow scipy fonttools        # and oggenc, from vorbis-tools
    python3 games/shooter/art/generate.py [sprites] [fonts] [sky] [sounds] [logo]

The output is committed, so this is needed only to change it.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import alphabet
import effects
import lettering
import ships
import sky
import sounds
import widgets
from logo import logo
from music import music
from packing import write_animations, write_atlas
from synth import write_wav

GAMES = Path(__file__).resolve().parents[2]
SCALES = (1, 2)


def folder(name: str) -> Path:
    path = GAMES / "shooter/assets" / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def make_sprites() -> None:
    sheets = {
        "ship": ships.player(0x2F7BEA, 0xFF7A1F),
        "ship_2": ships.player(0x18B060, 0xFFD21F),
        "dart": ships.dart(),
        "saucer": ships.saucer(),
        "gunship": ships.gunship(),
        "boss": ships.boss(),
        "bolt": effects.bolt(),
        "plasma": effects.plasma(),
        "spark": effects.spark(),
        "flare": effects.flare(),
        "ring": effects.ring(),
        "power": effects.pickup(0xFFB830, "chevrons"),
        "life": effects.pickup(0x4CF08A, "cross"),
        **{f"flame_{i}": effects.flame(i) for i in range(effects.FLAME_FRAMES)},
        **{
            f"explosion_{i}": effects.explosion(i)
            for i in range(effects.EXPLOSION_FRAMES)
        },
        "button": widgets.button(0x1A2A58, 0x0C1430, 0x3F62A8, 0),
        "button_lit": widgets.button(0x2A86DC, 0x123C8C, 0x8FE8FF, 0.8),
        "button_pressed": widgets.button(0xC85A14, 0xFF9A30, 0xFFE0A0, 0.8),
        "panel": widgets.panel(),
        "track": widgets.bar(0x060A18, 0x101A38, 0x34508C),
        "fill": widgets.bar(0x8FE8FF, 0x1C7FD8, 0x8FE8FF),
        "health": widgets.bar(0xFF9A70, 0xD4203C, 0xFF9A70),
        "knob": widgets.knob(),
        "switch_off": widgets.switch(on=False),
        "switch_on": widgets.switch(on=True),
        "pause": widgets.pause(),
    }
    for scale in SCALES:
        write_atlas(folder("images"), "sprites", sheets, scale)
    animations = {
        "explosion": (effects.EXPLOSION_FRAMES, 0.04),
        "flame": (effects.FLAME_FRAMES, 0.04),
    }
    write_animations(folder("images") / "animations.plist", "sprites.plist", animations)


def make_fonts() -> None:
    alphabet.write_font(folder("fonts") / "squadron.ttf")
    lettering.write_fonts(GAMES / "shooter/assets", SCALES)


def make_sky() -> None:
    sky.nebula(540, 1440).save(
        folder("images") / "nebula.jpg", quality=92, subsampling=0
    )
    sky.stars(270, 26, 0.8, 1).image(1).save(
        folder("images") / "stars_far.png", optimize=True
    )
    sky.stars(540, 22, 1.4, 2).image(1).save(
        folder("images") / "stars_near.png", optimize=True
    )


def make_sounds() -> None:
    for name, signal in sounds.effects().items():
        write_wav(folder("sounds") / f"{name}.wav", signal)
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch) / "music.wav"
        write_wav(plain, music())
        ogg = folder("sounds") / "music.ogg"
        subprocess.run(
            ["oggenc", "-Q", "-q2", "--serial=1", "-o", ogg, plain], check=True
        )


def make_logo() -> None:
    logo().image(1).save(GAMES / "hello/assets/logo.png", optimize=True)


JOBS = {
    "sprites": make_sprites,
    "fonts": make_fonts,
    "sky": make_sky,
    "sounds": make_sounds,
    "logo": make_logo,
}

if __name__ == "__main__":
    for job in sys.argv[1:] or JOBS:
        if job not in JOBS:
            sys.exit(f"no job {job!r}; choose from: {', '.join(JOBS)}")
        JOBS[job]()
