"""The wizard and the monsters. Each faces right, at a `phase` of its stride."""

from math import cos, sin

import numpy as np
from paint import BONE, GOLD, INK, WHITE, Sheet, edge, melt, overlap, ramp, union


def wizard(phase: float) -> Sheet:
    s = Sheet(56, 72)
    stride, bob = 5 * sin(phase), 1.3 * abs(cos(phase)) - 4
    for side in (-1, 1):
        lift = max(0, 2 * side * sin(phase + 0.8))
        s.part(s.ellipse(side * (4 + stride), -26 + lift, 5, 3), 0x7A4A2C, 1.5)
    s.y -= bob
    robe = s.polygon([(-7, 0), (7, 0), (11, -18), (-12 - stride / 3, -18)]) - 2
    s.part(robe, 0x3F7BF0)
    s.fill(overlap(robe, s.y + 17), GOLD)
    s.part(s.ellipse(1, 4, 11, 9.5), 0xFFCFA3, 2)
    beard = melt(s.ellipse(2, -3, 10.5, 4.5), s.line([(2, -4), (4, -14)], 13, 1), 4)
    s.part(beard, 0xF6F6FF, 2.5, 1.1)
    for x in (-2, 7):
        s.fill(s.ellipse(x, 5, 1.6, 2.3), INK)
        s.fill(s.circle(x - 0.4, 6, 0.6), WHITE)
    s.part(s.ellipse(3.5, 1.3, 3, 2.2), 0xFF9F88, 1, 0.7)
    s.part(s.ellipse(0, 13, 19, 4.6), 0x3568DC, 2)
    cone = s.line([(0, 14), (-1, 23), (-5, 31), (-14, 29 + stride / 3)], 21, 2)
    cone = overlap(cone, -s.ellipse(0, 3, 30, 10.5))
    s.part(cone, 0x4A8BFF, 2)
    s.fill(overlap(cone, s.y - 17.5), GOLD)
    s.part(s.box(3, 15.8, 4.5, 4.5, 1.2), 0xFF5A3C, 1, 0.8)
    return s


def staff() -> Sheet:
    s = Sheet(52, 24)
    s.part(s.line([(-20, 0), (-4, 0.6), (10, 0)], 2.6, 4), 0xA86A38, 1.2, 1.2)
    s.part(overlap(edge(s.circle(15, 0, 6), 2.6), s.x - 17), GOLD, 1, 1.1)
    s.glow(s.circle(16, 0, 3), 0xFFB040, 7)
    s.fill(s.circle(16, 0, 4), ramp(s.circle(16, 0, 0), {1: WHITE, 4: 0xFF9A20}))
    s.part(s.circle(-6, 0, 3.2), 0xFFCFA3, 1, 1.1)
    return s


def slime(phase: float, light: int, dark: int, zoom: float) -> Sheet:
    s = Sheet(round(52 * zoom), round(48 * zoom), zoom)
    stretch = 1 + 0.13 * sin(phase)
    s.x, s.y = s.x * stretch, (s.y + 16) / stretch - 16
    body = melt(s.ellipse(0, -1, 14, 14), s.ellipse(0, -9, 17, 6.5), 5)
    s.part(body, ramp(s.y, {-14: dark, 12: light}), 3.5, 1.4 / zoom**0.5)
    s.fill(s.line([(-9, 3), (-7, 7), (-3, 9.5)], 2.2, 3), WHITE, 0.75)
    for bubble in ((-10, -7, 2), (-6, -10, 1.2), (13, -9, 1.3)):
        s.fill(s.circle(*bubble), light, 0.8)
    for x, side in ((-1.5, 1), (8.5, -1)):
        brow = s.y - 2.2 + 0.5 * side * (s.x - x)
        s.part(overlap(s.ellipse(x, 0, 3.5, 4.2), brow), WHITE, 0.5, 0.9)
        s.fill(overlap(s.circle(x + 0.9, -0.6, 1.9), brow), INK)
    s.fill(overlap(s.ellipse(4, -9.5, 4, 2.8), -9.5 - s.y), INK)
    return s


def bat(phase: float) -> Sheet:
    s = Sheet(64, 48)
    s.x = np.abs(s.x)
    flap = sin(phase)
    s.y += 2 * flap
    tip, wrist = (27 - 3 * abs(flap), 1 + 13 * flap), (16, 8 + 7 * flap)
    fingers = [(21, -1 + 8 * flap), (18, -7 + 6 * flap), (13, -3 + 3 * flap), (7, -7)]
    s.part(s.polygon([(5, 3), wrist, tip, *fingers]) - 0.6, 0xE2569E, 2.5)
    s.fill(s.line([(5, 3), wrist, tip], 2.6, 1.2), 0x8442C0)
    s.fill(s.line([wrist, fingers[1]], 1), 0x8442C0)
    ears = s.polygon([(1, 6), (8, 16), (9, 3)])
    s.part(melt(s.ellipse(0, 0, 9.5, 9.5), ears, 1.5), 0xA463E6)
    eye = overlap(s.circle(4.2, 1.5, 3), s.y - 0.6 - 0.55 * s.x)
    s.part(eye, 0xFFEE58, 0, 0.8)
    s.fill(s.line([(0, -4), (4.5, -3.5)], 1.1), INK)
    s.fill(s.polygon([(1.3, -4), (4, -4), (2.7, -7.8)]), WHITE)
    return s


def skull(s: Sheet, x: float, y: float, eyes: int) -> None:
    head = melt(s.ellipse(x, y + 1, 8.5, 7.5), s.box(x, y - 5.5, 9, 6, 2), 1.5)
    s.part(head, BONE, 1.8, 0.9)
    for side in (-1, 1):
        at = x + 3.8 * side
        s.fill(
            overlap(s.circle(at, y, 2.9), s.y - y - 2 - 0.35 * side * (s.x - at)), INK
        )
        s.glow(s.circle(at, y - 0.3, 0.8), eyes, 2.6)
        s.fill(s.circle(at, y - 0.3, 0.8), WHITE)
    s.fill(s.polygon([(x, y - 2.2), (x + 1.1, y - 4.4), (x - 1.1, y - 4.4)]), INK)
    for tooth in (-2, 0, 2):
        s.fill(s.line([(x + tooth, y - 6), (x + tooth, y - 8.5)], 0.6), INK)


def wraith(phase: float, is_king: bool = False) -> Sheet:
    zoom, cloth, magic = (2, 0xC8304E, 0x62FFD0) if is_king else (1, 0x9C94C8, 0xFF58D8)
    outline = 1.4 / zoom**0.6
    s = Sheet(60 * zoom, 68 * zoom, zoom)
    s.y -= 1.5 * sin(phase)
    hem = -19 - 3 * np.sin(s.x * 0.75 + phase) - s.y
    robe = overlap(s.polygon([(-9, 6), (9, 6), (14, -30), (-18, -30)]) - 1, hem * 0.6)
    s.part(robe, ramp(s.y, {-34: 0x2A2058, -2: cloth}), 2.5, outline)
    s.fill(
        overlap(robe, s.line([(1, 0), (0, -26)], 2.5, 4)), GOLD if is_king else INK, 0.6
    )
    for side in (-1, 1):
        y = -4 + 1.5 * side * cos(phase)
        s.part(s.line([(9 * side, 0), (16 * side, y)], 5, 8), cloth, 2, outline)
        s.glow(s.circle(21 * side, y + 4, 2), magic, 6.5)
        s.fill(s.circle(21 * side, y + 4, 2), WHITE)
    hood = melt(s.circle(0, 10, 12), s.line([(-2, 17), (-12, 23)], 10, 1), 3)
    s.part(s.circle(0, 10, 12) if is_king else hood, cloth, 2.5, outline)
    s.fill(s.ellipse(1.5, 8.5, 9.8, 9.8), INK)
    skull(s, 1.5, 9, magic)
    if is_king:
        points = [
            (-8, 15),
            (-11, 26),
            (-4, 20.5),
            (1, 29),
            (6, 20.5),
            (13, 26),
            (10, 15),
        ]
        s.part(s.polygon(points) - 0.4, GOLD, 1.5, outline)
        s.part(s.circle(1, 19, 1.8), magic, 0.6, 0.5)
    return s


def brute(phase: float) -> Sheet:
    s = Sheet(80, 76)
    hide, stride = 0xE8603C, sin(phase)
    for side in (-1, 1):
        lift = max(0, 3 * side * stride)
        s.part(s.box(9 * side, -24 + lift, 11, 12, 4), 0x6A3434, 2)
    s.y -= 1.2 * abs(cos(phase))
    body = s.ellipse(0, -4, 20, 18)
    s.part(body, hide, 4)
    s.fill(s.ellipse(2, -9, 11, 9), 0xFFB07A)
    s.fill(overlap(body, edge(s.y + 16, 5)), 0x4A2A30)
    s.part(s.box(2, -16, 7, 6, 1.5), GOLD, 1, 0.9)
    for side in (-1, 1):
        s.part(s.circle(23 * side, -10 + 3 * side * stride, 7), hide, 2.5)
        s.part(s.ellipse(19 * side, 3, 8.5, 7), 0x98A4C4, 2.5)
        horn = [
            (3 + 8 * side, 17),
            (3 + 17 * side, 20),
            (3 + 20 * side, 26),
            (3 + 17 * side, 32),
        ]
        s.part(s.line(horn, 8, 0.8), BONE, 2)
    s.part(s.ellipse(3, 10, 13, 11.5), hide)
    s.part(s.ellipse(5, 3, 9, 5.5), 0xFFB898, 1.8, 1)
    for side in (-1, 1):
        x = 4 + 5.5 * side
        s.part(
            overlap(s.circle(x, 13, 3), s.y - 14 - 0.6 * side * (s.x - x)),
            0xFFEE58,
            0,
            1,
        )
        s.fill(s.ellipse(5 + 3.4 * side, 4, 1.3, 1.7), INK)
    s.part(overlap(edge(s.circle(5, -0.5, 3.4), 1.5), s.y - 1.5), GOLD, 0, 0.7)
    return s


def grave() -> Sheet:
    s = Sheet(48, 52)
    s.part(union(s.circle(0, 8, 14), s.box(0, -5, 28, 26, 2)), 0xA8AECB, 4)
    s.part(s.box(0, -19, 36, 7, 2), 0x8A90B0, 2)
    s.fill(union(s.box(0, 3, 3.5, 20, 1), s.box(0, 7, 14, 3.5, 1)), 0x565A7C)
    return s
