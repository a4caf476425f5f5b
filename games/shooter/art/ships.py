"""The player's ship, which faces up, and the enemies, which face down."""

import numpy as np
from paint import Sheet, mirrored, ramp

STEEL, DARK, WHITE = 0x77829C, 0x333A52, 0xE6EEFA


def player(color: int, trim: int) -> Sheet:
    s = Sheet(76, 76)
    s.plate(s.both(s.stroke([(21, -8), (21, 13)], 2.4)), STEEL, 1.2, round_=True)
    s.plate(s.both(s.box(21, 2, 4.6, 11, 1.5)), DARK, 2.3, round_=True)
    wings = s.polygon(
        mirrored([(0, 18), (9, 9), (32, -13), (32, -23), (15, -18), (0, -20)])
    )
    s.plate(wings, WHITE, 2.2)
    s.decal(s.both(s.polygon([(23, 0), (28, -4), (28, -25), (23, -25)])), wings, trim)
    s.decal(s.both(s.stroke([(20.5, 0), (20.5, -25)], 1.3)), wings, trim)
    s.seam(s.both(s.stroke([(10, 1), (29, -16)])), wings)
    s.plate(s.both(s.polygon([(31, -1), (35, -12), (35, -27), (30, -23)])), color, 2.4)
    s.plate(s.both(s.box(10, -25, 7.5, 9, 1.5)), DARK, 3.7, round_=True)
    pods = s.both(
        s.polygon([(7, 8), (13, 2), (15, -17), (14, -24), (6, -24), (5, -10)])
    )
    s.plate(pods - 0.5, color, 5, round_=True, gloss=0.6)
    for y in (-13, -16, -19):
        s.seam(s.both(s.stroke([(8, y), (13, y)], 0.5)), pods)
    s.plate(s.polygon(mirrored([(0, 27), (12, 14), (12, 11), (0, 14)])), STEEL, 1.5)
    hull = (
        s.polygon(mirrored([(0, 35), (3.4, 27), (6.6, 8), (7, -8), (4, -21), (0, -26)]))
        - 0.5
    )
    s.plate(hull, WHITE, 7, round_=True)
    s.decal(s.box(0, 33, 20, 11), hull, trim)
    s.seam(s.stroke([(-8, -8), (0, -11), (8, -8)]), hull)
    glass = ramp(s.y, {-2: 0x0A2C66, 10: 0x1596DC, 20: 0x8FF4FF})
    s.plate(s.ellipse(0, 8, 3.9, 10.5), glass, 3.9, round_=True, gloss=1)
    s.plate(s.polygon(mirrored([(0, -10), (1.6, -19), (0, -30)])), trim, 1.6)
    s.lamp(s.both(s.box(10, -29.5, 5.5, 2, 1)), 0x45D4FF)
    s.lamp(s.both(s.circle(32.7, -15, 0.9)), 0x45FFE0, 3)
    return s


def dart() -> Sheet:
    s = Sheet(56, 56)
    s.lamp(s.ellipse(0, 17, 3.4, 6), 0xFF8A2A, 5)
    s.plate(s.polygon(mirrored([(0, 11), (17, 12), (17, 3), (0, -5)])), DARK, 2)
    blades = s.both(
        s.polygon([(10, 13), (19, 23), (25, 7), (20, -12), (13, -23), (15, -4)])
    )
    s.plate(blades, 0xF03A4A, 5, gloss=0.6)
    s.decal(s.both(s.stroke([(10, 4), (26, 12)], 2.4)), blades, 0xFFE0C0)
    hull = s.polygon(mirrored([(0, 15), (6, 14), (9, 3), (4.5, -12), (0, -20)]))
    s.plate(hull, 0xD8303F, 8, gloss=0.6)
    s.seam(s.stroke([(-9, 9), (0, 6), (9, 9)]), hull)
    s.plate(s.ellipse(0, -3, 4, 6.5), DARK, 2)
    s.lamp(s.ellipse(0, -3, 2.5, 4.8), 0xFFC530)
    return s


def saucer() -> Sheet:
    s = Sheet(60, 60)
    turns = np.arange(6) * np.pi / 3
    for c, n in zip(np.cos(turns), np.sin(turns), strict=True):
        blade = [(14, -7), (28, 3), (22, 6), (14, 7)]
        s.plate(
            s.polygon([(x * c - y * n, x * n + y * c) for x, y in blade]), 0xB4C0D4, 3
        )
    disc = s.circle(0, 0, 19.5)
    s.plate(disc, 0x2FB868, 9, round_=True, gloss=0.55)
    for c, n in zip(np.cos(turns), np.sin(turns), strict=True):
        s.seam(s.stroke([(0, 0), (22 * c, 22 * n)], 0.3), disc)
        s.lamp(
            s.circle(15 * (c * 0.866 - n / 2), 15 * (n * 0.866 + c / 2), 1.5),
            0xE4FF55,
            3,
        )
    s.plate(s.circle(0, 0, 10.5), DARK, 2.5)
    s.lamp(s.circle(0, 0, 6.5), 0x7CFF4A, 6)
    return s


def gunship() -> Sheet:
    s = Sheet(92, 80)
    s.lamp(s.both(s.ellipse(11, 28, 4, 6.5)), 0xFF5AD0, 5)
    s.plate(s.both(s.box(11, 22, 10, 12, 2)), DARK, 5, round_=True)
    wings = s.polygon(
        mirrored([(0, 18), (22, 21), (40, 29), (43, 12), (33, -6), (0, -10)])
    )
    s.plate(wings, 0x8A55E8, 3.5)
    s.decal(s.both(s.stroke([(36, 30), (39, 0)], 3)), wings, 0xFFC84A)
    s.seam(s.both(s.stroke([(12, 12), (24, 14), (42, 20)])), wings)
    s.plate(s.both(s.stroke([(25, -10), (25, -28)], 3.6)), STEEL, 1.8, round_=True)
    pods = s.both(
        s.polygon([(21, 15), (29, 15), (32, -4), (29, -17), (21, -17), (18, -4)])
    )
    s.plate(pods, 0x515A7C, 6, round_=True, gloss=0.6)
    for y in (8, 4, 0):
        s.lamp(s.both(s.box(25, y, 6, 1.3, 0.6)), 0xFF5AD0, 2)
    s.plate(s.both(s.polygon([(5, -14), (12, -14), (11, -26), (5, -36)])), 0xB4C0D4, 3)
    hull = s.polygon(
        mirrored([(0, 27), (8, 22), (15, 6), (13, -13), (5, -24), (0, -25)])
    )
    s.plate(hull, 0xA070FF, 8, gloss=0.55)
    s.seam(s.stroke([(-14, 14), (0, 9), (14, 14)]), hull)
    s.plate(s.polygon(mirrored([(0, 2), (8, -2), (6, -12), (0, -17)])), DARK, 1.5)
    s.lamp(s.polygon(mirrored([(0, -2), (5.5, -3.5), (4, -10), (0, -14)])), 0xFF5AD0, 5)
    return s


def boss() -> Sheet:
    s = Sheet(232, 168)
    red, gold = 0xD42F48, 0xF0B040
    for x, y, width in [(18, 62, 8), (48, 54, 6)]:
        s.lamp(s.both(s.ellipse(x, y + 4, width * 0.8, 10)), 0xFF8A2A, 7)
        s.plate(s.both(s.box(x, y - 8, width * 2.2, 22, 3)), DARK, width, round_=True)
    frame = s.polygon(mirrored([(0, 40), (88, 34), (92, -6), (40, -22), (0, -24)]))
    s.plate(frame, DARK, 3)
    for x in range(34, 86, 5):
        s.seam(s.both(s.stroke([(x, 30), (x, -24)], 1)), frame + 3)
    for x in (44, 54):
        s.plate(s.both(s.stroke([(x, -10), (x, -46)], 4.5)), STEEL, 2.2, round_=True)
        s.plate(s.both(s.box(x, -45, 7, 8, 1.5)), DARK, 3.5, round_=True)
    wings = s.polygon(
        mirrored([(0, 48), (40, 47), (84, 40), (84, 16), (58, 3), (0, 0)])
    )
    s.plate(wings, STEEL, 4)
    s.decal(s.both(s.stroke([(20, 38), (42, 38), (84, 31)], 5)), wings, red)
    for x in (44, 62):
        s.seam(s.both(s.stroke([(x, 50), (x + 4, 26), (x - 2, 0)])), wings)
    claw = [
        (78, 44),
        (96, 70),
        (112, 34),
        (108, -20),
        (90, -62),
        (76, -78),
        (84, -34),
        (74, 0),
    ]
    claws = s.both(s.polygon(claw))
    s.plate(claws, red, 13, gloss=0.5)
    for y in (-30, -22):
        s.decal(s.both(s.stroke([(70, y - 8), (114, y + 10)], 3.5)), claws, gold)
    s.seam(s.both(s.stroke([(70, 34), (94, 44), (114, 40)], 0.4)), claws)
    s.plate(s.both(s.box(93, 14, 9, 32, 4.5)), DARK, 2)
    s.lamp(s.both(s.box(93, 14, 3.6, 26, 1.8)), 0xFF8A2A, 7)
    s.plate(s.both(s.circle(49, -10, 13)), 0x99A4BE, 11, round_=True, gloss=0.7)
    s.lamp(s.both(s.circle(49, -12, 3.4)), 0xFF5AD0, 6)
    s.plate(
        s.both(s.polygon([(8, -34), (26, -26), (23, -52), (10, -74), (13, -50)])),
        gold,
        6,
    )
    hull = s.polygon(
        mirrored([(0, 66), (16, 54), (33, 26), (33, -12), (18, -42), (0, -54)])
    )
    s.plate(hull, red, 14, gloss=0.5)
    s.seam(s.both(s.stroke([(0, -32), (34, -20)], 0.4)), hull)
    s.plate(s.polygon(mirrored([(0, 60), (9, 46), (12, 26), (0, 18)])), STEEL, 8)
    for y in (44, 38, 32):
        s.lamp(s.box(0, y, 7, 1.6, 0.8), 0xFFC530, 3)
    s.plate(s.circle(0, -2, 21), gold, 4, round_=True, gloss=0.8)
    s.plate(s.circle(0, -2, 16), DARK, 2)
    s.lamp(s.circle(0, -2, 12), 0xFF6A20, 14)
    return s
