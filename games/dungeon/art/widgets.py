"""The menus' pictures."""

import numpy as np
from paint import GOLD, INK, WHITE, Point, Sheet, edge, moved, overlap, ramp, union

LETTERS: dict[str, list[list[Point]]] = {
    "E": [[(4, 8), (0, 8), (0, 0), (4, 0)], [(0, 4.2), (2.9, 4.2)]],
    "M": [[(0, 0), (0, 8), (3, 3.4), (6, 8), (6, 0)]],
    "B": [
        [
            (0, 4.3),
            (2, 4.3),
            (4, 6.2),
            (2.4, 8),
            (0, 8),
            (0, 0),
            (2.6, 0),
            (4.4, 2.1),
            (2, 4.3),
        ]
    ],
    "R": [[(0, 0), (0, 8), (2.5, 8), (4.2, 6), (1.6, 3.7), (4.4, 0)]],
    "K": [[(0, 0), (0, 8)], [(4.2, 8), (0.8, 4.2), (4.4, 0)]],
    "P": [[(0, 0), (0, 8), (2.6, 8), (4.4, 5.7), (2.4, 3.3), (0, 3.3)]],
}


def logo() -> Sheet:
    s = Sheet(600, 130)
    # The word is taller at its ends.
    s.y = (s.y - 30) / (0.9 + 0.3 * (s.x / 280) ** 2) + 22
    left, strokes = -263.0, []
    for letter in "EMBERKEEP":
        for stroke in LETTERS[letter]:
            strokes.append(s.line([(left + 8 * x, 8 * y - 30) for x, y in stroke], 15))
        left += 8 * max(x for stroke in LETTERS[letter] for x, _ in stroke) + 26.5
    word = union(*strokes)
    s.glow(word, 0xFF5010, 18, 0.55)
    s.fill(union(word, moved(word, 0, -3), moved(word, 0, -6)) - 3.5, INK)
    s.fill(union(moved(word, 0, -3), moved(word, 0, -6)), 0x8C2020)
    s.fill(word, ramp(s.y, {-38: 0xF03C18, -4: 0xFF9A20, 20: 0xFFD850, 42: 0xFFF6C0}))
    s.fill(overlap(word, -moved(word, 1, -2.2)), WHITE, 0.6)
    s.fill(overlap(word, -moved(word, -2, 2)), 0xB02810, 0.45)
    return s


def button(top: int, bottom: int, rim: int) -> Sheet:
    s = Sheet(64, 48)
    shape = overlap(s.box(0, 0, 60, 44), (np.abs(s.x) + np.abs(s.y) - 45) / 2**0.5)
    s.part(shape, rim, 2, 1.8)
    s.fill(shape + 2.5, INK)
    s.fill(shape + 3.5, ramp(s.y, {-18: bottom, 18: top}))
    return s


def panel() -> Sheet:
    s = Sheet(96, 96)
    s.x, s.y = np.abs(s.x), np.abs(s.y)
    shape = s.box(0, 0, 86, 86, 5)
    s.fill(shape, 0x1C1534, 0.95)
    s.fill(edge(shape, 6), INK)
    s.fill(edge(shape, 2.6), 0x9A8458)
    s.fill(edge(shape + 7, 1), 0x4A3E74)
    s.part(s.polygon([(40, 33), (47, 40), (40, 47), (33, 40)]) + 0.5, GOLD, 0)
    return s


def bar(top: int, bottom: int) -> Sheet:
    s = Sheet(32, 14)
    s.part(s.box(0, 0, 29, 11, 5), ramp(s.y, {-5: bottom, 5: top}), 0)
    return s


def knob() -> Sheet:
    s = Sheet(26, 26)
    s.part(s.polygon([(0, 9), (9, 0), (0, -9), (-9, 0)]) - 1.5, GOLD)
    return s


def tick_box(is_on: bool) -> Sheet:
    s = Sheet(30, 30)
    s.part(s.box(0, 0, 26, 26, 5), 0x7C70B0, 2)
    s.fill(s.box(0, 0, 21, 21, 3), 0x140E26)
    if is_on:
        s.part(s.line([(-6, 0), (-2, -5), (7, 6)], 4), GOLD, 1, 1)
    return s


def vignette() -> Sheet:
    s = Sheet(96, 54)
    s.blend(np.clip(np.hypot(s.x / 48, s.y / 27) - 0.55, 0, 1) ** 1.6, WHITE)
    return s
