"""Every sound is a few struck chimes."""

import math
import struct
import wave
from pathlib import Path

RATE = 22050

# Semitones from the A of 440 Hz, the seconds between notes, and how long each rings.
TUNES: dict[str, tuple[list[int], float, float]] = {
    "select": ([15], 0, 0.08),
    "swap": ([3, 8], 0.05, 0.1),
    "refuse": ([-9, -14], 0.11, 0.2),
    "pop": ([10, 15, 19], 0.04, 0.4),
    "shuffle": ([3, 10, 5, 12, 7, 15, 10, 19], 0.06, 0.2),
    "over": ([15, 10, 7, 3, 7, 10, 15], 0.13, 0.7),
}


def chime(note: int, time: float, length: float) -> float:
    if not 0 <= time < length:
        return 0
    phase = math.tau * 440 * math.pow(2, note / 12) * time
    left = 1 - time / length
    tone = math.sin(phase) + 0.3 * left**3 * math.sin(2.76 * phase)
    return min(1, time / 0.003) * left**3 * tone


def write_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (notes, gap, length) in TUNES.items():
        count = round(RATE * (gap * (len(notes) - 1) + length))
        samples = [
            sum(chime(n, at / RATE - i * gap, length) for i, n in enumerate(notes))
            for at in range(count)
        ]
        gain = 12000 / max(map(abs, samples))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(
                struct.pack(f"<{count}h", *(round(s * gain) for s in samples))
            )
