"""The sound effects and the music."""

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 32000
STEP = 4800
"""Samples in an eighth note of the music, which is a jig in D minor."""

D, C, B_FLAT, A, G = (
    (50, 53, 57),
    (48, 52, 55),
    (46, 50, 53),
    (45, 49, 52),
    (43, 46, 50),
)
CHORDS = [D, D, C, C, B_FLAT, B_FLAT, A, A, D, D, C, C, B_FLAT, G, A, A] * 2
# Six steps to a bar. A 0 holds the note before it.
TUNE = """
74 0 69 74 76 77  81 0 0 77 0 74  76 0 72 76 77 79  84 0 0 79 0 76
77 0 74 70 74 77  82 0 81 79 0 77  76 0 73 69 73 76  81 0 0 0 0 0
86 0 81 77 81 86  89 0 88 86 0 81  84 0 79 76 79 84  88 0 86 84 0 79
82 0 81 82 0 77  79 0 77 79 0 74  76 77 76 73 0 76  69 0 0 0 0 0
"""


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def fade(t: Signal, decay: float, attack: float = 0.003) -> Signal:
    """Rises, dies away and ends in silence, so that nothing clicks."""
    level: Signal = np.exp(-t / decay) * np.minimum(t / attack, 1)
    ending: Signal = np.minimum((t[-1] - t) / 0.02, 1)
    return level * ending


def slide(seconds: float, start: float, end: float, rasp: float = 0) -> Signal:
    t = clock(seconds)
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** (t / seconds)) / RATE
    return np.sin(phase + rasp * np.sin(phase)) * fade(t, seconds / 2.5)


def hiss(seconds: float, pitch: float, attack: float = 0.003) -> Signal:
    """Noise in a band around a pitch."""
    t = clock(seconds)
    octaves = np.log2((np.fft.rfftfreq(len(t), 1 / RATE) + 1) / pitch)
    white = np.fft.rfft(np.random.default_rng(1).normal(size=len(t)))
    band = np.fft.irfft(white * np.exp(-(octaves**2) / 2), len(t))
    return leveled(band, 1) * fade(t, seconds / 3.5, attack)


def note(
    pitch: float,
    seconds: float,
    overtones: list[float],
    decay: float,
    attack: float = 0.003,
) -> Signal:
    """A MIDI note, whose higher overtones die sooner."""
    t = clock(seconds)
    phase = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * t
    total = np.zeros_like(t)
    for n, level in enumerate(overtones, 1):
        total += level * np.sin(n * phase) * fade(t, decay / n**0.7, attack)
    return total


def run(pitches: list[int], gap: float, overtones: list[float], decay: float) -> Signal:
    notes = [note(pitch, 4 * decay, overtones, decay) for pitch in pitches]
    step, last = round(gap * RATE), len(notes) - 1
    total: Signal = np.sum(
        [np.pad(it, (i * step, (last - i) * step)) for i, it in enumerate(notes)],
        axis=0,
    )
    return total


def leveled(signal: Signal, peak: float) -> Signal:
    return signal * (peak / float(np.abs(signal).max()))


BELL = [1, 0.3, 0, 0.2]
HARP = [1, 0.5, 0.35, 0.2, 0.12, 0.08]
HORN = [1, 0.8, 0.6, 0.4, 0.25, 0.15, 0.1]
FLUTE = [1, 0.2, 0.25, 0.04, 0.05]


def effects() -> dict[str, Signal]:
    """Each effect by name, at its loudness in the mix."""
    boom = np.tanh(3 * hiss(0.8, 160) + hiss(0.8, 1200) + 1.5 * slide(0.8, 90, 28))
    return {
        "cast": leveled(hiss(0.13, 1600) + 0.5 * slide(0.13, 760, 240), 0.14),
        "curse": leveled(slide(0.3, 240, 620, 2.5), 0.14),
        "hit": leveled(hiss(0.07, 2200) + slide(0.07, 300, 110), 0.2),
        "pop": leveled(slide(0.22, 520, 70, 1) + 0.8 * hiss(0.22, 700), 0.35),
        "hurt": leveled(slide(0.35, 380, 90, 3.5) + hiss(0.35, 500), 0.45),
        "dash": leveled(hiss(0.25, 2400, 0.08), 0.25),
        "snort": leveled(hiss(0.45, 420, 0.1) + 0.5 * slide(0.45, 70, 130, 4), 0.35),
        "boom": leveled(boom, 0.55),
        "gem": leveled(run([88, 93], 0.045, BELL, 0.05), 0.16),
        "power": leveled(run([74, 78, 81, 86, 90], 0.055, BELL, 0.1), 0.35),
        "wave": leveled(run([50, 57, 62], 0.16, HORN, 0.25), 0.35),
        "defeat": leveled(run([62, 60, 58, 57, 50], 0.22, HORN, 0.25), 0.4),
        "click": leveled(run([74, 81], 0.04, HARP, 0.04), 0.25),
    }


def music() -> Signal:
    """A stereo loop. What rings past its end comes round to its start."""
    track = np.zeros((len(CHORDS) * 6 * STEP, 2))

    def add(step: int, sound: Signal, gain: float, pan: float = 0) -> None:
        places = (step * STEP + np.arange(len(sound))) % len(track)
        track[places] += gain * sound[:, None] * np.sqrt([1 - pan, 1 + pan])

    for bar, (root, third, fifth) in enumerate(CHORDS):
        for i, pitch in enumerate(
            (root, fifth, root + 12, third + 12, root + 12, fifth)
        ):
            add(6 * bar + i, note(pitch + 12, 0.7, HARP, 0.2), 0.09, 0.5 * (-1) ** i)
        for held, pan in ((root + 0.05, -0.7), (third + 12, 0), (fifth - 0.05, 0.7)):
            add(6 * bar, note(held, 1.1, HORN, 0.9, 0.3), 0.05, pan)
        for i in (0, 2, 3, 5):
            add(6 * bar + i, note(root - 12, 0.3, HARP, 0.16), 0.14 if i % 3 else 0.24)
    tune = [int(word) for word in TUNE.split()]
    starts = [step for step, pitch in enumerate(tune) if pitch]
    for start, end in zip(starts, [*starts[1:], len(tune)], strict=True):
        seconds = (end - start) * STEP / RATE + 0.04
        add(len(tune) + start, note(tune[start], seconds, FLUTE, 1, 0.025), 0.17)
        if start % 3 == 0:
            add(start, note(tune[start], 1.2, BELL, 0.3), 0.09, -0.2)
    for echo in (1, 2):
        track += 0.25 / echo * np.roll(track, 2 * echo * STEP, axis=0)[:, ::-1]
    for step in range(6 * len(CHORDS)):
        add(step, hiss(0.07, 8000), 0.05 if step % 3 else 0.1, 0.3)
        if step % 6 in (0, 5) or step % 48 > 44:
            add(step, slide(0.22, 130, 42), 0.22 if step % 6 else 0.45)
        if step % 6 == 3:
            add(step, hiss(0.2, 1800) + 0.5 * slide(0.2, 220, 130), 0.3)
    return leveled(np.tanh(track), 0.5)
