"""The palette, and a small canvas to draw with it."""

import math

from PIL import Image

# One letter for each colour, so that sprites can be written as text.
PALETTE = {
    letter: tuple(bytes.fromhex(code))
    for letter, code in {
        "k": "1f1832", "1": "2f2a4c", "2": "46436e", "3": "676893", "4": "959bbd", "v": "c6cce0", "w": "fbf6ea",
        "a": "3b2538", "e": "5c3741", "t": "86524a", "T": "b47957", "u": "dcab76", "s": "f6d7a7",
        "f": "1d4149", "F": "25664f", "g": "3d924f", "G": "72bd55", "h": "b9e06d",
        "D": "27407e", "B": "366cb5", "b": "52a3dc", "c": "8ad2ec", "C": "cdf0f2",
        "d": "7f2749", "R": "c93a4c", "r": "f2694f", "o": "fba455", "y": "ffd860", "Y": "fff3b4",
        "P": "5b3585", "p": "9556b4", "m": "cf86d2", "n": "f7a09a",
    }.items()
}  # fmt: skip


def colour(ink):
    return PALETTE[ink] if isinstance(ink, str) else ink


def mix(near, far, share):
    """A colour as it looks through haze."""
    return tuple(round(a + (b - a) * share) for a, b in zip(colour(near), colour(far)))


def shade(ramp, level):
    """A ramp is letters, from shadow to light."""
    return ramp[max(0, min(len(ramp) - 1, math.floor(level)))]


def dither(x, y):
    """A threshold from 0 to 1, in an even pattern."""
    return ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))[y % 4][x % 4] / 16


class Art:
    """A picture. With `wraps`, what leaves at one side comes in at the other."""

    def __init__(self, width, height, wraps=False):
        self.width, self.height, self.wraps, self.inks = width, height, wraps, {}

    @staticmethod
    def of(text):
        """From rows of the palette's letters, with a dot where it is clear."""
        rows = text.split()
        art = Art(max(map(len, rows)), len(rows))
        art.inks = {(x, y): ink for y, row in enumerate(rows) for x, ink in enumerate(row) if ink != "."}
        return art

    @staticmethod
    def by(width, height, ink_at):
        art = Art(width, height)
        for y in range(height):
            for x in range(width):
                art.dot(x, y, ink_at(x, y))
        return art

    def dot(self, x, y, ink):
        x = x % self.width if self.wraps else x
        if ink and 0 <= x < self.width and 0 <= y < self.height:
            self.inks[x, y] = ink
        return self

    def box(self, x, y, width, height, ink):
        return self.put(Art.by(width, height, lambda *_: ink), x, y)

    def oval(self, cx, cy, rx, ry, ink):
        """`ink` may be a function of the place within the oval, from -1 to 1 each way."""
        for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
            for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                if u * u + v * v <= 1:
                    self.dot(x, y, ink(u, v) if callable(ink) else ink)
        return self

    def put(self, art, left=0, top=0):
        for (x, y), ink in art.inks.items():
            self.dot(left + x, top + y, ink)
        return self

    def cropped(self, width, height):
        return Art(width, height).put(self)

    def mirrored(self):
        return Art.by(self.width, self.height, lambda x, y: self.inks.get((self.width - 1 - x, y)))

    def recoloured(self, old, new):
        swaps = dict(zip(old, new))
        return Art.by(self.width, self.height, lambda *at: swaps.get(self.inks.get(at), self.inks.get(at)))

    def outlined(self, ink="k"):
        """With a line round it, within the same size."""
        touches = lambda x, y: any(at in self.inks for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        return Art.by(self.width, self.height, lambda *at: self.inks.get(at) or touches(*at) and ink)

    def stood(self, width=16, height=16, lift=0):
        """In the middle of the bottom of a larger picture."""
        return Art(width, height).put(self, (width - self.width) // 2, height - self.height - lift)

    def save(self, path):
        image = Image.new("RGBA", (self.width, self.height))
        for at, ink in self.inks.items():
            image.putpixel(at, (*colour(ink), 255)[:4])
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, optimize=True)


def sheet(*rows):
    """Rows of frames, which are all of one size."""
    width, height = rows[0][0].width, rows[0][0].height
    art = Art(width * max(map(len, rows)), height * len(rows))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            art.put(frame, x * width, y * height)
    return art


def ball(ramp, boost=0.0):
    """The inks of an oval that is lit from the top left."""
    return lambda u, v: shade(ramp, len(ramp) * (1.05 + boost - 0.68 * math.hypot(u + 0.35, v + 0.5)))
