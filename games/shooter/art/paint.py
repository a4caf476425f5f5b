"""A small painter: shapes are distance fields, lit as bevelled plates."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Point = tuple[float, float]

SAMPLES = 4
"""Samples across one design unit. Pictures are averaged down from this."""

LIGHT = np.array([-0.42, 0.56, 0.71])


def rgb(color: int) -> Field:
    """0xRRGGBB as three levels from 0 to 1."""
    return np.array([level / 255 for level in color.to_bytes(3)])


def smooth(low: float, high: float, value: Field) -> Field:
    """Rises smoothly from 0 at `low` to 1 at `high`."""
    t: Field = np.clip((value - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def ramp(value: Field, stops: dict[float, int]) -> Field:
    """Maps each value to a colour along a gradient."""
    colors = np.array([rgb(color) for color in stops.values()])
    return np.stack(
        [np.interp(value, list(stops), colors[:, i]) for i in range(3)], axis=-1
    )


def clouds(shape: tuple[int, ...], size: float, roughness: float, seed: int) -> Field:
    """Noise that tiles, with a deviation of 1 and features about `size` samples across."""
    frequency = np.hypot(
        np.fft.fftfreq(shape[0])[:, None], np.fft.fftfreq(shape[1])[None, :]
    )
    white = np.fft.fft2(np.random.default_rng(seed).normal(size=shape[:2]))
    noise = np.fft.ifft2(white / (1 + (frequency * size) ** 2) ** (1 / roughness)).real
    scaled: Field = (noise - noise.mean()) / noise.std()
    return scaled


def mirrored(half: Sequence[Point]) -> list[Point]:
    """The outline whose right half is given."""
    return [*half, *((-x, y) for x, y in reversed(half) if x)]


class Sheet:
    """A picture being painted. The origin is its middle and y points up."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        columns = (np.arange(width * SAMPLES) + 0.5) / SAMPLES - width / 2
        rows = height / 2 - (np.arange(height * SAMPLES) + 0.5) / SAMPLES
        self.x: Field = np.tile(columns, (len(rows), 1))
        self.y: Field = np.tile(rows[:, None], (1, len(columns)))
        self.pixels: Field = np.zeros((*self.x.shape, 4))

    # Shapes: the distance from the outline, negative inside.

    def circle(self, x: float, y: float, radius: float) -> Field:
        return np.hypot(self.x - x, self.y - y) - radius

    def ellipse(self, x: float, y: float, across: float, up: float) -> Field:
        u, v = (self.x - x) / across, (self.y - y) / up
        reach: Field = np.hypot(u, v)
        slope: Field = np.maximum(np.hypot(u / across, v / up), 1e-9)
        return reach * (reach - 1) / slope

    def box(
        self, x: float, y: float, width: float, height: float, corner: float = 0
    ) -> Field:
        u = np.abs(self.x - x) - width / 2 + corner
        v = np.abs(self.y - y) - height / 2 + corner
        outside: Field = np.hypot(np.maximum(u, 0), np.maximum(v, 0))
        inside: Field = np.minimum(np.maximum(u, v), 0)
        return outside + inside - corner

    def stroke(self, points: Sequence[Point], width: float = 0) -> Field:
        nearest: Field = np.full(self.x.shape, np.inf)
        for (ax, ay), (bx, by) in pairwise(points):
            dx, dy, u, v = bx - ax, by - ay, self.x - ax, self.y - ay
            t = np.clip((u * dx + v * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
            nearest = np.minimum(nearest, np.hypot(u - t * dx, v - t * dy))
        return nearest - width / 2

    def polygon(self, points: Sequence[Point]) -> Field:
        closed = [*points, points[0]]
        inside = np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in pairwise(closed):
            if ay != by:
                crossing = ax + (self.y - ay) * (bx - ax) / (by - ay)
                inside ^= ((ay > self.y) != (by > self.y)) & (self.x < crossing)
        return np.where(inside, -1.0, 1.0) * self.stroke(closed)

    @staticmethod
    def both(shape: Field) -> Field:
        """A shape together with its mirror image."""
        return np.minimum(shape, shape[:, ::-1])

    # Painting.

    def blend(self, alpha: Field, color: int | Field) -> None:
        """Lays a colour over the picture."""
        cover = np.clip(alpha, 0, 1)[..., None]
        self.pixels *= 1 - cover
        self.pixels[..., :3] += cover * np.clip(
            rgb(color) if isinstance(color, int) else color, 0, 1
        )
        self.pixels[..., 3:] += cover

    def fill(self, shape: Field, color: int | Field, opacity: float = 1) -> None:
        self.blend(np.clip(0.5 - shape * SAMPLES, 0, 1) * opacity, color)

    def glow(self, shape: Field, color: int, reach: float, opacity: float = 1) -> None:
        self.blend(opacity * np.clip(1 - shape / reach, 0, 1) ** 2.4, color)

    def shade(self, shape: Field, strength: float, reach: float) -> None:
        """Darkens what is already painted in and around a shape."""
        self.pixels[..., :3] *= (1 - strength * smooth(reach, -reach / 3, shape))[
            ..., None
        ]

    def lamp(self, shape: Field, color: int, reach: float = 4) -> None:
        """A light: white hot in the middle, with a halo."""
        self.glow(shape, color, reach, 0.8)
        self.fill(
            shape, ramp(shape / shape.min(), {0: color, 0.2: color, 0.85: 0xFFFFFF})
        )

    def plate(
        self,
        shape: Field,
        color: int | Field,
        bevel: float = 1.5,
        *,
        round_: bool = False,
        gloss: float = 0.45,
    ) -> None:
        """A raised, lit part that casts a shadow on those beneath."""
        depth = np.clip(-shape / bevel, 0, 1)
        height = bevel * (
            np.sqrt(1 - (1 - depth) ** 2) * 0.85 if round_ else depth * 0.6
        )
        down, right = np.gradient(height, 1 / SAMPLES)
        # A slight curve across the whole sheet keeps flat faces from looking dull.
        curve = 0.9 / max(self.width, self.height)
        normal = np.stack(
            [self.x * curve - right, self.y * curve + down, np.ones_like(down)], -1
        )
        normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
        halfway = LIGHT + np.array([0, 0, 1])
        diffuse = np.clip(normal @ LIGHT, 0, 1)[..., None]
        shine = (
            np.clip(normal @ (halfway / np.linalg.norm(halfway)), 0, 1)[..., None] ** 36
        )
        rim = np.clip(normal @ np.array([0.75, -0.6, -0.1]), 0, 1)[..., None] ** 2
        base = rgb(color) if isinstance(color, int) else color
        lit = (
            base * (rgb(0x384466) + 0.92 * diffuse)
            + gloss * shine
            + rim * gloss * rgb(0x5090FF)
        )
        self.shade(np.roll(shape, (SAMPLES, SAMPLES * 2 // 3), (0, 1)), 0.55, 2.4)
        self.fill(shape - 0.55, 0x070912, 0.9)
        self.fill(shape, lit)

    def decal(self, shape: Field, within: Field, color: int) -> None:
        """Paints a marking on a plate, keeping the plate's lighting."""
        light = self.pixels[..., :3].max(axis=-1, keepdims=True)
        self.fill(np.maximum(shape, within), rgb(color) * (0.15 + light))

    def seam(self, line: Field, within: Field) -> None:
        """A panel line."""
        self.shade(np.maximum(line - 0.15, within), 0.6, 0.45)

    def image(self, scale: int) -> Image.Image:
        """The picture at `scale` pixels for each unit."""
        step = SAMPLES // scale
        blocks = self.pixels.reshape(
            self.height * scale, step, self.width * scale, step, 4
        )
        pixels = blocks.mean(axis=(1, 3))
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-6)
        # Sixty-four levels of colour look the same, and make a much smaller file.
        pixels[..., :3] = np.round(pixels[..., :3] * 63) / 63
        levels = np.round(np.clip(pixels, 0, 1) * 255).astype(np.uint8)
        levels[levels[..., 3] == 0] = 0
        return Image.fromarray(levels)
