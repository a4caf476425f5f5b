"""The sound effects."""

import numpy as np
from synth import RATE, Signal, clock, envelope, hertz, noise, normalized, tone


def zap(seconds: float, start: float, end: float) -> Signal:
    t = clock(seconds)
    pitch = end + (start - end) * np.exp(-t * 4 / seconds)
    return tone(pitch, 5, 2, np.exp(-t * 3 / seconds)) * envelope(t, seconds / 3)


def blast(seconds: float) -> Signal:
    t = clock(seconds)
    crack = noise(seconds, 500, 4500, 1) * envelope(t, seconds / 14)
    rumble = noise(seconds, 40, 420, 2) * envelope(t, seconds / 4, release=seconds / 3)
    thump = tone(42 + 130 * np.exp(-t * 22)) * envelope(t, seconds / 6)
    return np.tanh(1.1 * crack + 2.2 * rumble + 0.9 * thump)


def chime(notes: list[int], gap: float, ring: float) -> Signal:
    t = clock(ring)
    total = np.zeros(len(t) + round(gap * RATE) * (len(notes) - 1))
    for i, note in enumerate(notes):
        start = round(gap * RATE) * i
        bell = tone(np.full_like(t, hertz(note)), 4, 2, np.exp(-t * 9))
        total[start : start + len(t)] += bell * envelope(t, ring / 4)
    return total


def siren() -> Signal:
    t = clock(1.2)
    pulse = np.sin(np.pi * (t * 2.5 % 1)) ** 0.5
    return tone(290 + 170 * (t * 2.5 % 1), 8, 1, 0.75) * pulse * envelope(t, 4)


def effects() -> dict[str, Signal]:
    """Each effect by name, at its loudness in the mix."""
    return {
        "shot": normalized(zap(0.11, 1900, 420), 0.13),
        "enemy_shot": normalized(zap(0.18, 620, 150), 0.16),
        "hit": normalized(noise(0.06, 900, 5000) * envelope(clock(0.06), 0.014), 0.2),
        "explosion": normalized(blast(0.55), 0.4),
        "big_explosion": normalized(blast(1.3), 0.6),
        "pickup": normalized(chime([76, 81, 84, 88], 0.055, 0.25), 0.35),
        "alarm": normalized(siren(), 0.3),
        "select": normalized(chime([81, 88], 0.05, 0.14), 0.3),
        "move": normalized(chime([81], 0, 0.07), 0.16),
    }
