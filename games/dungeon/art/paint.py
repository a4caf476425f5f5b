"""A cartoon painter. A shape is a distance field, which is negative inside."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Point = tuple[float, float]

SAMPLES = 4
"""Samples across one design unit. Pictures are averaged down from this."""

INK = 0x1B1228
WHITE = 0xFFFFFF
GOLD = 0xFFC843
BONE = 0xF4EBD6


def rgb(color: int) -> Field:
    return np.array([level / 255 for level in color.to_bytes(3)])


def ramp(value: Field, stops: dict[float, int]) -> Field:
    """Maps each value to a colour along a gradient, whose stops rise."""
    colors = np.array([rgb(color) for color in stops.values()])
    return np.stack([np.interp(value, list(stops), it) for it in colors.T], axis=-1)


def union(*shapes: Field) -> Field:
    joined: Field = np.minimum.reduce(shapes)
    return joined


def overlap(*shapes: Field) -> Field:
    common: Field = np.maximum.reduce(shapes)
    return common


def melt(a: Field, b: Field, reach: float) -> Field:
    """A union with a rounded joint."""
    near = np.maximum(reach - np.abs(a - b), 0)
    melted: Field = union(a, b) - near * near / (4 * reach)
    return melted


def edge(shape: Field, width: float) -> Field:
    return np.abs(shape) - width / 2


def moved(shape: Field, x: float, y: float) -> Field:
    rows = np.arange(shape.shape[0]) + round(y * SAMPLES)
    columns = np.arange(shape.shape[1]) - round(x * SAMPLES)
    return shape.take(rows, 0, mode="clip").take(columns, 1, mode="clip")


class Sheet:
    """A picture being painted. The origin is its middle and y points up."""

    def __init__(self, width: int, height: int, zoom: float = 1) -> None:
        self.width, self.height, self.zoom = width, height, zoom
        across = (np.arange(width * SAMPLES) + 0.5) / SAMPLES - width / 2
        up = height / 2 - (np.arange(height * SAMPLES) + 0.5) / SAMPLES
        self.x: Field = np.tile(across / zoom, (len(up), 1))
        self.y: Field = np.tile(up[:, None] / zoom, (1, len(across)))
        self.pixels: Field = np.zeros((*self.x.shape, 4))

    def circle(self, x: float, y: float, radius: float) -> Field:
        return np.hypot(self.x - x, self.y - y) - radius

    def ellipse(self, x: float, y: float, across: float, up: float) -> Field:
        u, v = (self.x - x) / across, (self.y - y) / up
        reach: Field = np.hypot(u, v) + 1e-9
        slope: Field = np.hypot(u / across, v / up) + 1e-9
        return reach * (reach - 1) / slope

    def box(
        self, x: float, y: float, width: float, height: float, corner: float = 0
    ) -> Field:
        u = np.abs(self.x - x) - width / 2 + corner
        v = np.abs(self.y - y) - height / 2 + corner
        outside: Field = np.hypot(np.maximum(u, 0), np.maximum(v, 0))
        return outside + np.minimum(overlap(u, v), 0) - corner

    def line(self, points: Sequence[Point], width: float, end: float = -1) -> Field:
        """A stroke, which tapers to the width `end` if that is given."""
        widths = np.linspace(width, width if end < 0 else end, len(points))
        parts = []
        for i, ((ax, ay), (bx, by)) in enumerate(pairwise(points)):
            dx, dy, u, v = bx - ax, by - ay, self.x - ax, self.y - ay
            t = np.clip((u * dx + v * dy) / (dx * dx + dy * dy), 0, 1)
            thickness = widths[i] + t * (widths[i + 1] - widths[i])
            parts.append(np.hypot(u - t * dx, v - t * dy) - thickness / 2)
        return union(*parts)

    def polygon(self, points: Sequence[Point]) -> Field:
        closed = [*points, points[0]]
        inside = np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in pairwise(closed):
            if ay != by:
                crossing = ax + (self.y - ay) * (bx - ax) / (by - ay)
                inside ^= ((ay > self.y) != (by > self.y)) & (self.x < crossing)
        return np.where(inside, -1.0, 1.0) * self.line(closed, 0)

    def noise(self, size: float, seed: int) -> Field:
        """Smooth noise that tiles, with a deviation of 1."""
        rows, columns = (np.fft.fftfreq(side) for side in self.x.shape)
        frequency = np.hypot(rows[:, None], columns[None, :]) * size * SAMPLES
        white = np.fft.fft2(np.random.default_rng(seed).normal(size=self.x.shape))
        smooth = np.fft.ifft2(white * np.exp(-(frequency**2))).real
        scaled: Field = (smooth - smooth.mean()) / smooth.std()
        return scaled

    def blend(self, alpha: Field, color: int | Field) -> None:
        cover = np.clip(alpha, 0, 1)[..., None]
        levels = rgb(color) if isinstance(color, int) else np.clip(color, 0, 1)
        self.pixels *= 1 - cover
        self.pixels[..., :3] += cover * levels
        self.pixels[..., 3:] += cover

    def fill(self, shape: Field, color: int | Field, opacity: float = 1) -> None:
        self.blend(np.clip(0.5 - shape * SAMPLES * self.zoom, 0, 1) * opacity, color)

    def glow(self, shape: Field, color: int, reach: float, opacity: float = 1) -> None:
        self.blend(opacity * np.clip(1 - shape / reach, 0, 1) ** 2, color)

    def part(
        self, shape: Field, color: int | Field, depth: float = 3, outline: float = 1.4
    ) -> None:
        """An outlined shape, lit from above, with a shadow `depth` thick below."""
        self.fill(shape - outline, INK)
        self.fill(shape, color)
        depth *= self.zoom
        self.fill(overlap(shape, -moved(shape, -depth / 2, depth)), 0x2A1458, 0.32)
        lit = -moved(shape, 0.5 * self.zoom, -1.3 * self.zoom)
        self.fill(overlap(shape, lit), WHITE, 0.35)

    def image(self, scale: int) -> Image.Image:
        """The picture at `scale` pixels for each unit."""
        step = SAMPLES // scale
        shape = (self.height * scale, step, self.width * scale, step, 4)
        pixels = self.pixels.reshape(shape).mean(axis=(1, 3))
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-6)
        # Half as many levels of colour look the same, and make a smaller file.
        pixels[..., :3] = np.round(pixels[..., :3] * 127) / 127
        levels = np.round(np.clip(pixels, 0, 1) * 255).astype(np.uint8)
        levels[levels[..., 3] == 0] = 0
        return Image.fromarray(levels)
