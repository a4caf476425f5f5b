"""The sky, and the ranges that scroll across it."""

from math import sin, tau
from random import Random

from paint import Point, Sheet
from PIL import Image, ImageOps

WIDTH = 1280


def fade(height: int, top: str, bottom: str, middle: str | None = None) -> Image.Image:
    ramp = Image.linear_gradient("L").resize((WIDTH, height))
    return ImageOps.colorize(ramp, top, bottom, middle).convert("RGBA")


def sky() -> Image.Image:
    picture = fade(720, "#1e1846", "#ffc078")
    picture.paste(fade(480, "#1e1846", "#ffb67c", "#94487c"))
    picture.paste("#ffb67c", (0, 480, WIDTH, 720))
    sheet, random = Sheet(WIDTH, 720), Random(1)
    for _ in range(130):
        y = random.uniform(0, 260)
        color = f"#ffffff{round(230 - 0.8 * y):02x}"
        sheet.disc(random.uniform(0, WIDTH), y, random.uniform(0.6, 1.5), color)
    for radius in range(240, 70, -2):
        sheet.disc(
            930, 310, radius, f"#ffdca0{round(150 * ((240 - radius) / 170) ** 3):02x}"
        )
    sheet.disc(930, 310, 70, "#fff0c8")
    sheet.disc(250, 170, 40, "#d9b8e0")
    for x, y, radius in ((238, 158, 9), (266, 180, 7), (243, 190, 5), (265, 153, 4)):
        sheet.disc(x, y, radius, "#bf9acd")
    picture.alpha_composite(sheet.image())
    return picture.convert("RGB")


def ridge(skyline: list[Point], height: int, top: str, bottom: str) -> Image.Image:
    sheet = Sheet(WIDTH, height)
    sheet.polygon([*skyline, (WIDTH, height), (0, height)], "white")
    picture = fade(height, top, bottom)
    picture.putalpha(sheet.image().getchannel("A"))
    return picture


def wave(x: float, *parts: tuple[int, float]) -> float:
    """A sum of sines, each with a whole number of cycles so that the picture repeats."""
    return sum(size * sin(cycles * (tau * x / WIDTH + 1)) for cycles, size in parts)


def peaks() -> Image.Image:
    parts = (2, 42), (5, 30), (9, 16), (17, 8)
    skyline: list[Point] = [(x, 105 + wave(x, *parts)) for x in range(0, WIDTH + 1, 32)]
    return ridge(skyline, 480, "#b8648a", "#ffb67c")


def mesas() -> Image.Image:
    def height(x: float) -> float:
        rise = wave(x, (3, 1), (7, 0.45))
        cliff = min(max(rise * 7 - 2.5, 0), 1)
        return 165 - 72 * cliff - 34 * min(rise, 0.4) + wave(x, (31, 1.5))

    skyline: list[Point] = [(x, height(x)) for x in range(0, WIDTH + 1, 8)]
    return ridge(skyline, 420, "#8c4474", "#e88c74")


def dunes() -> Image.Image:
    skyline: list[Point] = [
        (x, 105 + wave(x, (2, 26), (3, 18), (7, 6))) for x in range(0, WIDTH + 1, 4)
    ]
    return ridge(skyline, 340, "#a04c64", "#6c3258")


def vignette() -> Image.Image:
    picture = Image.new("RGBA", (256, 256), "#123c8c")
    picture.putalpha(Image.radial_gradient("L").point(lambda far: 20 + far**2 // 300))
    return picture
