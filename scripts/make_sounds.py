"""Synthesises the demos' sounds into their assets folders: `python scripts/make_sounds.py`."""

import wave
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Shape = Callable[[Samples], Samples]

RATE = 16_000
PEAK = 0.7
EXAMPLES = Path(__file__).resolve().parent.parent / "server" / "tickwire" / "examples"
USES = {
    "flap": ("jump", "pickup", "hit"),
    "gallery": ("click", "jump", "pickup"),
    "starfall": ("shoot", "hit", "explode", "click", "game_over", "music"),
    "hockey": ("hit", "thud", "pickup"),
    "platformer": ("jump", "pickup", "thud", "hit"),
    "tower": ("jump", "thud", "pickup", "game_over"),
}


def sine(cycles: Samples) -> Samples:
    return np.sin(2 * np.pi * cycles)


def reed(cycles: Samples) -> Samples:
    """A square wave's first harmonics: as bright, without the aliasing."""
    return sine(cycles) + sine(3 * cycles) / 3 + sine(5 * cycles) / 6


def hertz(midi_note: float) -> float:
    return float(440 * 2 ** ((midi_note - 69) / 12))


def struck(samples: Samples, decay: float) -> Samples:
    """Fade in over 3 ms and die away to exactly nothing, so that neither end clicks."""
    through = np.linspace(0, 1, len(samples))
    attack = np.minimum(1, np.arange(len(samples)) / (0.003 * RATE))
    shaped: Samples = samples * attack * (1 - through) ** decay
    return shaped


def sweep(
    start: float, end: float, seconds: float, shape: Shape = sine, decay: float = 2
) -> Samples:
    """A tone that glides between two frequencies."""
    frequency = np.geomspace(start, end, round(seconds * RATE))
    return struck(shape(np.cumsum(frequency) / RATE), decay)


def note(midi_note: float, seconds: float, shape: Shape = reed, decay: float = 2) -> Samples:
    return sweep(hertz(midi_note), hertz(midi_note), seconds, shape, decay)


def noise(seconds: float, dullness: int, decay: float = 3) -> Samples:
    """White noise averaged over `dullness` samples."""
    white = np.random.default_rng(dullness).uniform(-1, 1, round(seconds * RATE))
    return struck(np.convolve(white, np.ones(dullness) / dullness**0.5, "same"), decay)


def mix(parts: Sequence[tuple[float, Samples]], loop_seconds: float = 0) -> Samples:
    """Add up parts that each start at a time. In a loop, tails wrap round to the beginning."""
    placed = [(round(start * RATE), part) for start, part in parts]
    length = round(loop_seconds * RATE) or max(first + len(part) for first, part in placed)
    total = np.zeros(length)
    for first, part in placed:
        np.add.at(total, (first + np.arange(len(part))) % length, part)
    return total


def tune(midi_notes: Sequence[int], gap: float, ring: float) -> Samples:
    return mix([(index * gap, note(pitch, ring)) for index, pitch in enumerate(midi_notes)])


def music() -> Samples:
    """Four bars at 120 beats a minute: a bass, a broken chord and drums."""
    eighth = 0.25
    chords = ((57, 60, 64, 69), (53, 57, 60, 65), (48, 55, 60, 64), (55, 59, 62, 67))
    parts = []
    for bar, chord in enumerate(chords):
        for beat, voice in enumerate((0, 2, 3, 1, 2, 3, 2, 1)):
            start = (bar * 8 + beat) * eighth
            parts.append((start, 0.3 * note(chord[voice] + 12, 0.5, sine, 3)))
            parts.append((start, 0.25 * note(chord[0] - 12, 0.24, reed, 1)))
            drum = 0.12 * noise(0.05, 1) if beat % 2 else 0.5 * sweep(140, 45, 0.14)
            parts.append((start, drum))
    return mix(parts, loop_seconds=len(chords) * 8 * eighth)


SOUNDS: dict[str, Callable[[], Samples]] = {
    "shoot": lambda: sweep(1300, 280, 0.13, reed),
    "hit": lambda: mix([(0, noise(0.09, 3)), (0, sweep(420, 140, 0.12, reed))]),
    "explode": lambda: mix([(0, noise(0.55, 14)), (0, sweep(130, 35, 0.45))]),
    "pickup": lambda: tune((79, 84, 91), 0.055, 0.16),
    "jump": lambda: sweep(240, 720, 0.16, reed, 1),
    "thud": lambda: mix([(0, 0.4 * noise(0.06, 10)), (0, sweep(220, 70, 0.15))]),
    "click": lambda: sweep(1400, 900, 0.04),
    "game_over": lambda: tune((69, 65, 62, 57), 0.2, 0.5),
    "music": music,
}


def write(path: Path, samples: Samples) -> None:
    """Save as 16-bit mono, with the same peak as every other sound."""
    scaled = samples * (PEAK * 32767 / np.abs(samples).max())
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(scaled.astype(np.int16).tobytes())


def main() -> None:
    for demo, names in USES.items():
        for name in names:
            write(EXAMPLES / demo / "assets" / f"{name}.wav", SOUNDS[name]())
        print(f"{demo}: {', '.join(names)}")


if __name__ == "__main__":
    main()
