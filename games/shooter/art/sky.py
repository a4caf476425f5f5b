"""The backdrop: a nebula and two layers of stars, all of which tile."""

import numpy as np
from paint import Field, Sheet, clouds, ramp, rgb, smooth
from PIL import Image


def nebula(width: int, height: int) -> Image.Image:
    shape = (height, width)
    rows, columns = np.indices(shape)
    # Looking noise up through more noise draws it out into wisps.
    rows = (rows + 26 * clouds(shape, 300, 0.62, 20)).astype(int) % height
    columns = (columns + 26 * clouds(shape, 300, 0.62, 21)).astype(int) % width

    def wisps(size: float, roughness: float, seed: int) -> Field:
        noise = clouds(shape, size, roughness, seed)
        drawn_out: Field = noise[rows, columns]
        return 0.6 * drawn_out + 0.5 * noise

    blue = ramp(
        wisps(700, 1.0, 22),
        {-1.2: 0x03040E, 0.2: 0x081438, 1.4: 0x0E3A66, 2.8: 0x2A86A0},
    )
    rose = ramp(
        wisps(700, 1.0, 27),
        {-0.3: 0x000000, 0.9: 0x240A34, 2.0: 0x5A1850, 3.2: 0xA04460},
    )
    dust = 1 - 0.6 * smooth(0.2, 1.8, wisps(260, 1.1, 24))
    specks = np.random.default_rng(25).random(shape) ** 900 * 0.45
    light = 0.72 * (blue + rose) * dust[..., None] + specks[..., None]
    return Image.fromarray(np.round(np.clip(light, 0, 1) * 255).astype(np.uint8))


def stars(size: int, count: int, radius: float, seed: int) -> Sheet:
    s = Sheet(size, size)
    random = np.random.default_rng(seed)
    for _ in range(count):
        x, y = random.uniform(8 - size / 2, size / 2 - 8, 2)
        color = rgb(int(random.choice([0xFFFFFF, 0xA8CCFF, 0xFFE0B8])))
        distance = s.circle(x, y, 0) / (radius * random.uniform(0.6, 1.2))
        light = np.exp(-(distance**2)) + 0.22 * np.clip(1 - distance / 5, 0, 1) ** 3
        s.blend(light * random.uniform(0.5, 1), color)
    return s
