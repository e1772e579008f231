"""Sound effects and music, from square waves, triangles and noise."""

import math
import random
import struct
import wave

RATE = 16_000
SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def pitch(note):
    """The frequency of a note such as "a4"."""
    return 440 * 2 ** ((SEMITONES[note[0]] - 9) / 12 + int(note[1]) - 4)


def square(turns):
    """With only its first harmonics, which keeps it from whistling."""
    return sum(math.sin(math.tau * turns * odd) / odd for odd in (1, 3, 5))


def triangle(turns):
    return 4 * abs((turns + 0.75) % 1 - 0.5) - 1


def bell(turns):
    return 0.75 * math.sin(math.tau * turns) + 0.25 * math.sin(math.tau * turns * 4)


def noise(turns):
    return random.Random(int(turns * 2)).uniform(-1, 1)


def tone(shape, seconds, start, end=None, volume=0.3):
    """One note that dies away, and slides if it has an `end`."""
    count, turns, samples = round(seconds * RATE), 0.0, []
    for index in range(count):
        turns += start * ((end or start) / start) ** (index / count) / RATE
        samples.append(shape(turns) * volume * min(1, index / 40) * (1 - index / count) ** 2)
    return samples


def together(*parts):
    """Mixes pairs of a start, in seconds, and samples."""
    mixed = [0.0] * max(round(start * RATE) + len(samples) for start, samples in parts)
    for start, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            mixed[index] += sample
    return mixed


def melody(shape, notes, beat, ring, volume):
    """A dash is a rest."""
    played = [(index * beat, note) for index, note in enumerate(notes.split()) if note != "-"]
    return together(*((start, tone(shape, ring, pitch(note), volume=volume)) for start, note in played))


def music(beat, lead, bass):
    """What rings past the last beat is mixed into the first, so that the loop has no seam."""
    tune = melody(bell, lead, beat, 4 * beat, 0.2)
    mixed = together(
        (0, tune), (3 * beat, [0.25 * s for s in tune]), (0, melody(triangle, bass, 2 * beat, 4 * beat, 0.22))
    )
    length = round(len(lead.split()) * beat * RATE)
    return [sum(mixed[index::length]) for index in range(length)]


def stroll():
    return music(
        0.2,
        """e5 - g5 e5 c5 - d5 e5  a4 - c5 e5 a5 - g5 -   f5 - a5 f5 c5 - d5 f5  d5 - g4 b4 d5 - - -
           e5 - g5 e5 c6 - b5 g5  a5 - e5 c5 a4 - c5 e5  f5 - d5 f5 g5 - b4 d5  c5 - g4 - c5 - - -""",
        """c3 g3 e3 g3  a2 e3 c3 e3  f2 c3 a2 c3  g2 d3 b2 d3
           c3 g3 e3 g3  a2 e3 c3 e3  d3 a3 g2 d3  c3 g2 c3 g2""",
    )


def wander():
    return music(
        0.24,
        """a4 - c5 - e5 - d5 c5  b4 - g4 - b4 - d5 -  c5 - a4 - f5 - e5 c5  e5 - - b4 e4 - - -
           a4 - c5 - e5 - a5 g5  g5 - d5 - b4 - d5 -  f5 - e5 c5 d5 - b4 g4  a4 - - e4 a4 - - -""",
        """a2 e3 a3 e3  g2 d3 g3 d3  f2 c3 f3 c3  e2 b2 e3 b2
           a2 e3 a3 e3  g2 d3 g3 d3  f2 c3 g2 d3  a2 e3 a2 e2""",
    )


def effects():
    return {
        "coin": melody(square, "b5 e6", 0.06, 0.25, 0.2),
        "hurt": together((0, tone(square, 0.3, 420, 90)), (0, tone(noise, 0.15, 1500, 400, 0.2))),
        "switch": together((0, tone(noise, 0.04, 2500)), (0.07, tone(square, 0.1, 330, 220))),
        "door": together(*((step * 0.08, tone(noise, 0.12, 220 + 30 * step)) for step in range(6))),
        "checkpoint": melody(bell, "g5 c6 e6", 0.08, 0.45, 0.3),
        "exit": melody(square, "c5 e5 g5 c6 - g5 c6", 0.09, 0.35, 0.18),
    }


def jump():
    return tone(square, 0.18, 260, 720, 0.2)


def save(samples, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(
            struct.pack(f"<{len(samples)}h", *(round(32767 * max(-1, min(1, s))) for s in samples))
        )
