"""Oscillators, filters and a WAV writer."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 44100


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(note: float) -> float:
    """The pitch of a MIDI note."""
    return float(440 * 2 ** ((note - 69) / 12))


def tone(
    pitch: Signal, harmonics: int = 1, step: int = 1, brightness: Signal | float = 1
) -> Signal:
    """A sine; with more harmonics a saw, or with a `step` of 2 a square. It does not alias."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    total = np.zeros_like(phase)
    for n in range(1, harmonics * step + 1, step):
        if n * pitch.max() < RATE / 2.2:
            total += np.sin(n * phase) * brightness ** (n - 1) / n
    return total


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Signal:
    """Noise between two frequencies, with a peak of 1."""
    count = len(clock(seconds))
    frequency = np.fft.rfftfreq(count, 1 / RATE) + 1e-6
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=count))
    band = np.fft.irfft(
        spectrum / (1 + (frequency / high) ** 2) / (1 + (low / frequency) ** 2), count
    )
    return normalized(band, 1)


def envelope(
    t: Signal, decay: float, attack: float = 0.002, release: float = 0.02
) -> Signal:
    """Rises, dies away, and reaches silence by the end, so that nothing clicks."""
    edges: Signal = np.minimum(t / attack, 1) * np.minimum((t[-1] - t) / release, 1)
    fall: Signal = np.exp(-t / decay)
    return edges * fall


def normalized(signal: Signal, peak: float) -> Signal:
    return signal * (peak / float(np.abs(signal).max()))


def write_wav(file: Path, signal: Signal) -> None:
    """Writes mono samples, or rows of left and right, as 16-bit PCM."""
    with wave.open(str(file), "wb") as out:
        out.setnchannels(signal.ndim)
        out.setsampwidth(2)
        out.setframerate(RATE)
        out.writeframes(np.round(signal * 32767).astype("<i2").tobytes())
