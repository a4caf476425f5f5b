"""Props, pickups and effects."""

import numpy as np
from paint import GOLD, INK, WHITE, Field, Sheet, edge, melt, overlap, ramp, union


def heart_shape(s: Sheet) -> Field:
    across = np.abs(s.x)
    lobes: Field = np.hypot(across - 5.5, s.y - 4) - 6.5
    return melt(lobes, s.polygon([(-9, 1), (9, 1), (0, -9.5)]) - 1, 1)


def heart(is_full: bool = True) -> Sheet:
    s = Sheet(32, 32)
    s.part(heart_shape(s), 0xFF4060 if is_full else 0x40365C, 3, 1.8)
    if is_full:
        s.fill(s.line([(-8.5, 4.5), (-6, 7)], 2.4), WHITE, 0.85)
    return s


def gem() -> Sheet:
    s = Sheet(24, 24)
    s.part(s.polygon([(-5, 7), (5, 7), (9, 2), (0, -9), (-9, 2)]), 0x28B8F0, 0)
    s.fill(s.polygon([(-5, 7), (5, 7), (9, 2), (-9, 2)]), 0x8CF0FF)
    s.fill(s.polygon([(-4, 2), (4, 2), (0, -9)]), 0x5ADCFF)
    s.fill(s.polygon([(0, 7), (4, 2), (-4, 2)]), WHITE)
    return s


def flask() -> Sheet:
    s = Sheet(32, 40)
    s.part(s.box(0, 13, 7, 7, 1.5), 0xB87840, 1.5)
    s.part(melt(s.circle(0, -5, 11), s.box(0, 6, 8, 9, 1), 3), 0xD8ECFF, 2)
    s.fill(overlap(s.circle(0, -5, 9.3), s.y), ramp(s.y, {-14: 0xFF5010, 0: 0xFFD840}))
    s.part(s.box(0, 10, 12, 3, 1.5), 0xD8ECFF, 1, 1.1)
    s.fill(s.line([(-7, -5), (-5, 0.5)], 2), WHITE, 0.9)
    s.fill(union(s.circle(3, -6, 1.5), s.circle(0, -10, 1)), WHITE, 0.7)
    return s


def barrel() -> Sheet:
    s = Sheet(44, 52)
    body = overlap(s.ellipse(0, -3, 17, 30), s.ellipse(0, -3, 34, 19))
    s.part(body, ramp(s.x, {-17: 0xC83828, -6: 0xF0603C, 17: 0x982430}), 2)
    for x in (-10, -3.5, 3.5, 10):
        s.fill(
            overlap(body, edge(s.x - x * (1 - (s.y + 3) ** 2 / 1800), 0.7)), INK, 0.4
        )
    for y in (5, -16):
        hoop = overlap(body - 0.5, edge(s.y - y - s.x**2 / 80, 3))
        s.part(hoop, 0x98A4C4, 1, 0.7)
    s.part(s.ellipse(0, 14, 14, 6), 0xE88858, 0)
    s.fill(s.ellipse(0, 13.6, 11, 4), 0x8A3428)
    s.part(s.line([(0, 13.5), (1, 19), (5, 21)], 1.6), 0xF4EBD6, 0, 0.8)
    s.part(
        melt(s.circle(0, -7.5, 3.8), s.line([(0, -6), (1, 1)], 5, 0), 1), GOLD, 1, 0.7
    )
    return s


def sconce() -> Sheet:
    s = Sheet(24, 32)
    s.part(s.box(0, -4, 9, 12, 3), 0x585C7C, 2)
    s.part(s.line([(0, 5), (0, -11)], 5, 2.5), 0xA86A38, 1)
    s.part(s.polygon([(-7, 10), (7, 10), (4, 4), (-4, 4)]), 0x8A90B0, 2)
    return s


def portal() -> Sheet:
    s = Sheet(80, 80)
    turns = np.linspace(0, 6 * np.pi, 9)
    star = s.line([(27 * np.sin(turn), 27 * np.cos(turn)) for turn in turns], 1.6)
    lines = union(star, edge(s.circle(0, 0, 28), 1.6), edge(s.circle(0, 0, 33), 2.4))
    s.glow(lines, WHITE, 5, 0.45)
    s.fill(lines, WHITE)
    return s


def glow() -> Sheet:
    s = Sheet(64, 64)
    s.blend(np.clip(1 - (s.circle(0, 0, 0) / 31) ** 2, 0, 1) ** 2.5, WHITE)
    return s


def shadow() -> Sheet:
    s = Sheet(44, 22)
    s.glow(s.ellipse(0, 0, 15, 5), 0x100820, 6, 0.45)
    return s


def ring() -> Sheet:
    s = Sheet(128, 128)
    rim = s.circle(0, 0, 58)
    s.blend(np.where(rim < 0, np.exp(rim / 7), np.exp(-rim * 1.5)), WHITE)
    return s


def spark() -> Sheet:
    s = Sheet(24, 24)
    s.glow(s.circle(0, 0, 1), WHITE, 8, 0.7)
    s.fill((np.abs(s.x) ** 0.6 + np.abs(s.y) ** 0.6 - 11**0.6) * 2, WHITE)
    return s


def drop() -> Sheet:
    s = Sheet(16, 16)
    s.fill(s.circle(0, 0, 7), ramp(s.circle(-2, 2, 0), {2: WHITE, 9: 0xA8A8B8}))
    return s


def splat() -> Sheet:
    s = Sheet(80, 60)
    shape = s.ellipse(0, 0, 17, 11)
    random = np.random.default_rng(4)
    for turn in np.arange(11) * 2.4:
        reach = random.uniform(14, 33)
        blot = s.circle(
            reach * np.cos(turn), 0.7 * reach * np.sin(turn), 9.5 - reach / 4.2
        )
        shape = melt(shape, blot, 5)
    s.fill(shape, WHITE)
    return s


def bolt() -> Sheet:
    s = Sheet(64, 32)
    flame = s.line([(10, 0), (-24, 0)], 12, 0.5)
    s.glow(flame, 0xFF6A10, 9, 0.75)
    s.fill(flame, ramp(flame, {-4.5: WHITE, -2.5: 0xFFE070, 0: 0xFF8A20}))
    return s


def curse() -> Sheet:
    s = Sheet(40, 40)
    ball = s.circle(0, 0, 8)
    s.glow(ball, 0xFF30C0, 11, 0.8)
    s.fill(ball - 1.2, 0x58105C)
    s.fill(ball, ramp(ball, {-4.5: WHITE, -2.5: 0xFF9CEC, 0: 0xFF30C0}))
    return s
