"""The music: sixteen bars in A minor that loop without a seam."""

import numpy as np
from synth import RATE, Signal, clock, envelope, hertz, noise, normalized, tone

STEP = 5000
"""Samples in a sixteenth note, which makes about 132 beats a minute."""

AM, F, C, G, DM, E = (
    (57, 60, 64),
    (53, 57, 60),
    (55, 60, 64),
    (55, 59, 62),
    (53, 57, 62),
    (52, 56, 59),
)
CHORDS = [AM, F, C, G, AM, F, DM, E] * 2
ROOTS = [33, 29, 36, 31, 33, 29, 38, 28] * 2

# The tune of the second half, bar by bar: each note with its length in steps.
TUNE = [
    [(76, 6), (74, 2), (72, 4), (74, 2), (76, 2)],
    [(77, 6), (76, 2), (72, 8)],
    [(79, 6), (77, 2), (76, 4), (72, 4)],
    [(74, 10), (71, 2), (72, 2), (74, 2)],
    [(76, 6), (79, 2), (81, 8)],
    [(84, 6), (83, 2), (81, 4), (77, 4)],
    [(81, 6), (77, 2), (74, 4), (77, 4)],
    [(76, 8), (80, 4), (83, 4)],
]


class Track:
    """A stereo loop. What rings past its end comes round to its start."""

    def __init__(self) -> None:
        self.samples: Signal = np.zeros((len(CHORDS) * 16 * STEP, 2))

    def add(self, step: int, sound: Signal, gain: float, pan: float = 0) -> None:
        places = (step * STEP + np.arange(len(sound))) % len(self.samples)
        self.samples[places] += gain * sound[:, None] * np.sqrt([1 - pan, 1 + pan])

    def echoed(self) -> Signal:
        """With repeats that bounce from side to side."""
        total, echo = self.samples.copy(), self.samples
        for _ in range(4):
            echo = 0.38 * np.roll(echo, 3 * STEP, axis=0)[:, ::-1]
            total += echo
        return total


def pluck(note: int, steps: float, harmonics: int, step: int) -> Signal:
    t = clock(steps * STEP / RATE)
    brightness = 0.45 + 0.5 * np.exp(-t * 14)
    return tone(np.full_like(t, hertz(note)), harmonics, step, brightness) * envelope(
        t, 0.2
    )


def held(note: float, steps: float, attack: float, brightness: float) -> Signal:
    t = clock(steps * STEP / RATE)
    vibrato = 1 + 0.005 * np.sin(2 * np.pi * 5.5 * t) * np.minimum(t * 2, 1)
    return tone(hertz(note) * vibrato, 10, 1, brightness) * envelope(
        t, 3, attack, attack + 0.04
    )


def drums() -> Signal:
    t = clock(0.3)
    kick = tone(46 + 120 * np.exp(-t * 38)) * envelope(t, 0.1, 0.001)
    snare = noise(0.3, 900, 7000, 3) * envelope(t, 0.07)
    snare += 0.35 * tone(170 + 70 * np.exp(-t * 40)) * envelope(t, 0.04)
    hat = noise(0.3, 7000, 13000, 4)
    track = Track()
    for step in range(len(CHORDS) * 16):
        if step % 4 == 0:
            track.add(step, kick, 0.62)
        if step % 8 == 4 or step % 128 > 124:
            track.add(step, snare, 0.42)
        offbeat = step % 4 == 2
        track.add(step, hat * envelope(t, 0.045 if offbeat else 0.012), 0.12, 0.3)
    return track.samples


def music() -> Signal:
    low, high = Track(), Track()
    for bar, (chord, root) in enumerate(zip(CHORDS, ROOTS, strict=True)):
        for step in range(0, 16, 2):
            low.add(
                bar * 16 + step, pluck(root + 12 * (step % 4 == 2), 1.9, 20, 1), 0.3
            )
        for note in chord:
            for side in (-1, 1):
                low.add(
                    bar * 16, held(note + 0.07 * side, 18, 0.25, 0.7), 0.04, 0.8 * side
                )
        for step in range(16):
            note = [*chord, chord[0] + 12][(0, 1, 2, 3, 2, 1, 3, 2)[step % 8]] + 12
            high.add(bar * 16 + step, pluck(note, 1.2, 5, 2), 0.065, 0.5 * (-1) ** step)
    step = 8 * 16
    for note, length in (entry for bar in TUNE for entry in bar):
        for side in (-1, 1):
            high.add(
                step, held(note + 0.05 * side, length, 0.012, 0.78), 0.075, 0.4 * side
            )
        step += length
    # The low parts duck under each kick.
    beat = np.arange(len(low.samples)) % (4 * STEP) / RATE
    duck = 1 - 0.6 * np.exp(-beat * 12) * np.minimum(beat * 300, 1)
    return normalized(
        np.tanh(drums() + low.samples * duck[:, None] + high.echoed()), 0.5
    )
