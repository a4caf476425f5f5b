"""Square-wave sound effects."""

import wave
from pathlib import Path

RATE = 22050
# The seconds that each lasts, and its notes in semitones from A4.
TUNES = {
    "jump": (0.12, list(range(-7, 6))),
    "coin": (0.24, [14, 19, 19, 19]),
    "hurt": (0.36, list(range(0, -24, -3))),
    "checkpoint": (0.3, [3, 7, 10, 10]),
    "goal": (0.9, [3, 7, 10, 15, 10, 15, 19, 19, 19]),
}


def write_sounds(folder: Path) -> None:
    for name, (seconds, notes) in TUNES.items():
        count, phase, samples = int(seconds * RATE), 0.0, bytearray()
        for i in range(count):
            phase += 440 * 2 ** (notes[i * len(notes) // count] / 12) / RATE
            level = 18 * min(1, i / 50, 2 * (1 - i / count))
            samples.append(128 + round(level if phase % 1 < 0.5 else -level))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(1)
            file.setframerate(RATE)
            file.writeframes(samples)
