"""The parts of menus. Most are stretched as nine-slices."""

import numpy as np
from paint import Field, Sheet, mirrored, ramp


def chamfered(s: Sheet, margin: float, cut: float) -> Field:
    x, y = s.width / 2 - margin, s.height / 2 - margin
    return s.polygon(
        mirrored([(x - cut, y), (x, y - cut), (x, cut - y), (x - cut, -y)])
    )


def button(top: int, bottom: int, edge: int, halo: float) -> Sheet:
    s = Sheet(56, 56)
    shape = chamfered(s, 6, 9)
    s.glow(shape, edge, 6, halo)
    s.fill(shape, ramp(s.y, {-22: bottom, 22: top}), 0.92)
    s.fill(np.maximum(shape + 3, -s.y), 0xFFFFFF, 0.06)
    s.fill(np.abs(shape + 0.75) - 0.75, edge)
    return s


def panel() -> Sheet:
    s = Sheet(72, 72)
    shape = chamfered(s, 4, 16)
    s.fill(shape, 0x080D22, 0.88)
    s.fill(np.abs(shape + 0.5) - 0.5, 0x34508C)
    corners = 12 - np.minimum(np.abs(s.x), np.abs(s.y))
    s.fill(np.maximum(np.abs(shape + 0.5) - 1.2, corners), 0x45D4FF)
    return s


def bar(top: int, bottom: int, edge: int) -> Sheet:
    s = Sheet(24, 12)
    shape = s.box(0, 0, 23, 11, 4)
    s.fill(shape, edge)
    s.fill(shape + 1, ramp(s.y, {-5: bottom, 5: top}))
    return s


def knob() -> Sheet:
    s = Sheet(28, 28)
    s.plate(s.circle(0, 0, 11.5), 0xE6EEFA, 4, round_=True)
    s.fill(s.circle(0, 0, 5.5), 0x0B1226)
    s.lamp(s.circle(0, 0, 3.6), 0x45D4FF, 2)
    return s


def switch(on: bool) -> Sheet:
    s = Sheet(60, 32)
    shape = s.box(0, 0, 56, 26, 13)
    s.fill(shape, 0x8FE8FF if on else 0x34508C)
    s.fill(shape + 1.2, 0x1C8FD8 if on else 0x0B1226)
    s.plate(
        s.circle(15 if on else -15, 0, 9.5),
        0xE6EEFA if on else 0x8893AE,
        4,
        round_=True,
    )
    return s


def pause() -> Sheet:
    s = Sheet(44, 44)
    shape = chamfered(s, 5, 7)
    s.fill(shape, 0x080D22, 0.6)
    s.fill(np.abs(shape + 0.5) - 0.6, 0x5A7CC0)
    s.fill(s.both(s.box(4.5, 0, 4.5, 15, 1)), 0xDCEBFF)
    return s
