"""Copra's logo: half a coconut, whose kernel holds a play button."""

import numpy as np
from paint import Sheet, clouds, ramp, smooth


def logo() -> Sheet:
    s = Sheet(208, 208)
    radius, angle = np.hypot(s.x, s.y), np.arctan2(s.y, s.x)
    grain = clouds(s.x.shape, 8, 1.2, 1)

    for turn, length, color in [
        (118, 101, 0x2E9E4F),
        (62, 101, 0x2E9E4F),
        (90, 103, 0x4CC764),
    ]:
        for side in (0, 120, 240):
            a = np.radians(turn + side + (90 - turn) * 0.38)
            along, across = (
                s.x * np.cos(a) + s.y * np.sin(a),
                s.y * np.cos(a) - s.x * np.sin(a),
            )
            leaf = np.hypot(along - length + 38, np.abs(across) + 40) - 55
            s.plate(leaf, color, 14, gloss=0.15)

    # Noise looked up by angle and radius stretches into fibres that run round the shell.
    strands = clouds((512, 512), 5, 0.9, 2)
    swirl = radius * 5 + 9 * np.sin(angle * 7) + 6 * np.sin(angle * 11)
    columns = (angle / np.pi + 1) * 40
    left, mix = columns.astype(int), columns % 1
    rows = swirl.astype(int) % 512
    fibres = strands[rows, left % 80] * (1 - mix) + strands[rows, (left + 1) % 80] * mix
    husk = ramp(fibres, {-2.5: 0x5A3016, 0: 0x93562A, 2.5: 0xC98B4C})
    s.plate(radius - 80 - 0.25 * fibres, husk, 17, round_=True, gloss=0.12)

    wobble = 0.5 * np.sin(angle * 5 + 1) + 0.4 * np.sin(angle * 9)
    s.plate(radius - 65 + wobble, 0x44230F, 2, gloss=0.1)
    s.plate(
        radius - 61.5 + wobble,
        ramp(grain, {-3: 0xFFF3DC, 3: 0xFFFFF8}) * 1.08,
        3,
        gloss=0.1,
    )

    hollow = radius - 44 + wobble
    s.fill(hollow - 1.5, ramp(s.x - s.y, {-60: 0xCDBFA5, 60: 0xFFFFFF}))
    s.fill(
        hollow, ramp(s.circle(12, -16, 0), {0: 0x46E0D2, 34: 0x14A5B8, 66: 0x0A4A78})
    )
    crescent = smooth(1.5, 0, np.abs(radius - 38) - 1) * smooth(
        0.6, 0.1, np.abs(angle + 0.85)
    )
    s.blend(crescent * 0.55, 0xFFFFFF)
    s.plate(
        s.polygon([(-11, 18), (20, 0), (-11, -18)]) - 4,
        np.full(3, 1.08),
        4,
        round_=True,
    )
    return s
