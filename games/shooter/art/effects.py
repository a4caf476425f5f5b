"""Shots, pickups, flames and explosions."""

import numpy as np
from paint import SAMPLES, Sheet, clouds, mirrored, ramp, smooth

EXPLOSION_FRAMES = 16
FLAME_FRAMES = 4


def bolt() -> Sheet:
    s = Sheet(18, 44)
    s.blend(
        smooth(3.5, 0, np.abs(s.x)) * smooth(-22, 8, s.y) * smooth(14, 8, s.y), 0x2080FF
    )
    s.lamp(
        s.polygon(mirrored([(0, 15), (2, 10), (1.6, 0), (0, -11)])) - 0.9, 0x45D4FF, 6
    )
    return s


def plasma() -> Sheet:
    s = Sheet(28, 28)
    s.glow(s.circle(0, 0, 5), 0xFF2060, 9)
    s.lamp(s.circle(0, 0, 5.8), 0xFF4F9A, 3)
    return s


def spark() -> Sheet:
    s = Sheet(16, 16)
    s.glow(s.circle(0, 0, 1), 0xFFFFFF, 7)
    return s


def flare() -> Sheet:
    s = Sheet(40, 40)
    s.glow(s.circle(0, 0, 2), 0x9FE4FF, 14)
    s.lamp(np.minimum(s.ellipse(0, 0, 17, 0.9), s.ellipse(0, 0, 0.9, 17)), 0xCFF2FF, 2)
    s.glow(s.circle(0, 0, 2), 0xFFFFFF, 5)
    return s


def ring() -> Sheet:
    s = Sheet(96, 96)
    radius = s.circle(0, 0, 0)
    s.blend(smooth(22, 45, radius) ** 3 * smooth(47, 43.5, radius), 0xFFFFFF)
    return s


def pickup(color: int, symbol: str) -> Sheet:
    s = Sheet(48, 48)
    case = (
        s.polygon([(15 * np.sin(a), 15 * np.cos(a)) for a in np.arange(6) * np.pi / 3])
        - 1
    )
    s.glow(case, color, 8, 0.9)
    s.plate(case, color, 3, gloss=0.9)
    s.fill(case + 3.4, 0x0B1226)
    if symbol == "chevrons":
        for y in (-5.5, 0.5):
            s.lamp(s.stroke([(-5.5, y), (0, y + 5), (5.5, y)], 2.8), color, 3)
    else:
        s.lamp(np.minimum(s.box(0, 0, 15, 4.4, 1), s.box(0, 0, 4.4, 15, 1)), color, 3)
    return s


def flame(frame: int) -> Sheet:
    """The two jets behind the player's ship."""
    s = Sheet(40, 40)
    length = (26, 31, 22, 29)[frame]
    jet = s.polygon(
        [(x + 10, y) for x, y in mirrored([(0, 16), (2.6, 13), (0, 16 - length)])]
    )
    s.glow(s.both(jet), 0x2060FF, 4, 0.8)
    s.lamp(s.both(jet), 0x55D8FF, 2)
    return s


def explosion(frame: int) -> Sheet:
    """Puffs that fly apart, and cool from white through orange to smoke."""
    s = Sheet(96, 96)
    t = (frame + 0.6) / EXPLOSION_FRAMES
    spread = 1 - (1 - t) ** 3.2
    shape = s.x.shape
    x = s.x + 2.4 * spread * clouds(shape, 16 * SAMPLES, 0.7, 3)
    y = s.y + 2.4 * spread * clouds(shape, 16 * SAMPLES, 0.7, 4)
    detail = clouds(shape, 14 * SAMPLES, 0.85, 5)
    s.glow(s.circle(0, 0, 8), 0xFF8020, 39, max(0.0, 0.9 - 1.5 * t))
    random = np.random.default_rng(11)
    for puff in range(26):
        # The outer puffs come first, so that the hot middle lies on top.
        out = (1 - puff / 26) ** 0.6
        angle = puff * 2.4 + random.uniform(-0.4, 0.4)
        distance = 27 * out * spread * random.uniform(0.8, 1.1)
        size = random.uniform(10, 14.5) * (0.35 + 0.7 * spread)
        u, v = (
            (x - distance * np.cos(angle)) / size,
            (y - distance * np.sin(angle)) / size,
        )
        body = np.clip(1 - u * u - v * v, 0, 1)
        heat = (1.32 - 0.42 * out - 1.38 * t) + 0.34 * (body - 0.6) + 0.055 * detail
        colors = {
            -0.3: 0x1E1A24,
            0.05: 0x4A3A40,
            0.22: 0xA02814,
            0.42: 0xF06414,
            0.66: 0xFFBE3C,
        }
        color = ramp(heat, {**colors, 0.9: 0xFFF4B0, 1.1: 0xFFFFFF})
        erosion = max(0.0, t - 0.45) * 1.5
        alpha = smooth(erosion, erosion + 0.4, body * (1 + 0.2 * detail))
        s.blend(alpha * min(1.0, 2.6 * (1 - t)), color)
    return s
