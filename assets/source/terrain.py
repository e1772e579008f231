"""Terrain sheets: the 47 tiles of a blob in the 12 × 4 layout, with variants in a fifth row."""

import math
import random

from pixels import Art, shade

# Each tile's neighbours, as the editor's "Blob, 12 × 4" layout has them.
LAYOUT = """
    ... ... ... ... ##. ... ... .## ... .#. ... ...
    .#. .## ### ##. ### ### ### ### .## ### ### ##.
    .#. .#. .#. .#. .#. .## ##. .#. .## ### ### ##.

    .#. .#. .#. .#. .#. .## ##. .#. .## .## --- ##.
    .#. .## ### ##. .## ### ### ##. .## ### --- ###
    .#. .#. .#. .#. .## ### ### ##. .## ##. --- ##.

    .#. .#. .#. .#. .## ### ### ##. .## ### ##. ##.
    .#. .## ### ##. .## ### ### ##. ### ### ### ##.
    ... ... ... ... .#. .## ##. .#. .## ### .## ##.

    ... ... ... ... .#. .## ##. .#. .## ### ### ##.
    .#. .## ### ##. ### ### ### ### .## ### ### ##.
    ... ... ... ... ##. ... ... .## ... ... .#. ...
"""
INNER, TOP = "#########", "...######"
VARIANTS = [INNER] * 4 + [TOP] * 3


def masks():
    lines = [line.split() for line in LAYOUT.splitlines() if line.strip()]
    tiles = {
        (x, y): "".join(line[x] for line in lines[3 * y : 3 * y + 3]) for y in range(4) for x in range(12)
    }
    return {at: mask for at, mask in tiles.items() if "-" not in mask}


class Shape:
    """The ground of a tile and its eight neighbours. The tile's own pixels run from 0 to 15."""

    def __init__(self, has):
        self.has = has
        is_edge = lambda x, y: any(has(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        self.air = [(x, y) for x in range(-15, 31) for y in range(-15, 31) if not has(x, y) and is_edge(x, y)]

    @staticmethod
    def of(mask, rounding):
        cell = lambda x, y: mask[(y // 16 + 1) * 3 + x // 16 + 1] == "#"

        def has(x, y):
            if not (0 <= x < 16 and 0 <= y < 16):
                return cell(x, y)
            is_corner = not cell(-1 if x < 8 else 16, 8) and not cell(8, -1 if y < 8 else 16)
            inset = [max(0, rounding - 0.5 - min(part, 15 - part)) for part in (x, y)]
            return not (is_corner and math.hypot(*inset) > rounding)

        return Shape(has)

    def depth(self, x, y):
        return min((math.hypot(x - ax, y - ay) for ax, ay in self.air), default=99)

    def depth_from_top(self, x, y):
        tops = ((ax, ay) for ax, ay in self.air if ay <= y and self.has(ax, ay + 1))
        return min((math.hypot(x - ax, y - ay) for ax, ay in tops), default=99)

    def drop_below(self, x, y):
        """How far it is down to open ground."""
        return next((step for step in range(1, 16) if not self.has(x, y + step)), 99)


def cobble_at(x, y):
    """The middle of the stone that a pixel belongs to, in a pattern that repeats with the tiles."""
    seeds = ((3, 2), (11, 4), (6, 9), (14, 11), (9, 14.5), (1, 14))
    near = ((sx + dx, sy + dy) for sx, sy in seeds for dx in (-16, 0, 16) for dy in (-16, 0, 16))
    return min(near, key=lambda seed: math.hypot(x - seed[0], (y - seed[1]) * 1.25))


def brick_at(x, y):
    row = y // 4
    return ((x + 4 * (row % 2)) // 8 * 8 - 4 * (row % 2) + 3.5, row * 4 + 1.5)


def masonry(shape, x, y, ramp, stone_at):
    """Stones that are bright at the surface, and sink into the dark within."""
    stone = stone_at(x, y)
    depth = shape.depth(*stone)
    if depth > 15 or shape.depth(x, y) > 16:
        return ramp[1]
    level = 3 if depth < 7 else 2
    if stone != stone_at(x + 1, y) or stone != stone_at(x, y + 1):
        return ramp[level - 1]
    is_lit = depth < 13 and stone != stone_at(x, y - 1) and x <= stone[0] + 1
    return ramp[level + is_lit]


def turf(ramp, stone_at, cap, fringes):
    """Ground as it is seen from the side, with `cap` growing over its top."""

    def ink(shape, x, y, variant):
        fringe, down = int(fringes[variant % len(fringes)][x]), shape.depth_from_top(x, y)
        if shape.depth(x, y) <= 1:
            return cap[0] if down <= fringe else ramp[0]
        if down <= fringe:
            return cap[4] if down <= 2.2 else cap[3] if down <= fringe - 2 else cap[2]
        if down <= fringe + 1:
            return cap[1]
        return ramp[1] if down <= fringe + 2 else masonry(shape, x, y, ramp, stone_at)

    return ink


GRASS = turf("aetTu", cobble_at, "fFgGh", ("5566544567765445", "5567876544565445", "5544566544578655"))
RUIN = turf("k1234", brick_at, "k24vw", ("4444444444444444", "4444443344444444", "4444444444433444"))

WOBBLE = (0, 0, 0.5, 1, 1, 1, 0.5, 0, 0, 0, 0.5, 1, 1, 0.5, 0, 0)


def path(shape, x, y, variant):
    depth = shape.depth(x, y) - WOBBLE[x] - WOBBLE[y]
    return (
        None
        if depth < 1
        else "g"
        if depth < 2
        else "T"
        if depth < 3 and shape.depth(x, y - 1) < shape.depth(x, y)
        else "u"
    )


def pond(shape, x, y, variant):
    depth = shape.depth(x, y) - (WOBBLE[x] + WOBBLE[y]) / 2
    if depth < 2:
        return "g" if depth < 1 else "F"
    bank = next((step for step in range(1, 8) if not shape.has(x, y - step)), 9) - WOBBLE[x] / 2
    if bank < 7:
        return ("t" if x % 4 else "e") if bank < 5 else "e" if bank < 6 else "C"
    return "C" if depth < 3 else "c" if depth < 4.5 else "b" if depth < 9 + (x + y) % 2 * 2 else "B"


def hedge(shape, x, y, variant):
    """Round clumps of leaves, each over the one below it."""
    seeds = ((3.5, 1), (11.5, 3), (6.5, 8.5), (14.5, 11))
    clumps = ((sx + dx, sy + dy) for dy in (-16, 0, 16) for sx, sy in seeds for dx in (-16, 0, 16))
    reach = lambda at: math.hypot(x - at[0], (y - at[1]) * 1.1) + 0.7 * ((x + 2 * y) % 4 == 0)
    cx, cy = next((at for at in clumps if reach(at) < 6.4), (x, y - 9))
    if shape.depth(x, y) - (WOBBLE[x] + WOBBLE[y]) / 2 <= 1:
        return "f" if shape.depth(x, y) > WOBBLE[x] + WOBBLE[y] - 0.5 else None
    level = (
        0
        if reach((cx, cy)) > 5.5
        else 1 + (reach((cx - 1, cy)) < 3.8) + (reach((cx - 1, cy)) < 2 and (x + y) % 2)
    )
    if shape.drop_below(x, y) < 6:
        return shade("fF", level - 1)
    return (
        shade("FFgg", level)
        if shape.depth(cx, cy) > 9
        else shade("FgGh" if shape.depth(cx, cy) < 5 else "FggG", level)
    )


def wall(shape, x, y, variant):
    """A wall from above, with its face towards the viewer."""
    drop, depth = shape.drop_below(x, y), shape.depth(x, y)
    if depth <= 1:
        return "k"
    if drop <= 10:
        brick = brick_at(x, y)
        is_joint = brick != brick_at(x + 1, y) or brick != brick_at(x, y + 1)
        return "1" if is_joint or drop == 10 else "3" if drop > 4 else "2"
    rim = min(math.hypot(x - ax, y - ay + max(0, min(9, ay - y))) for ax, ay in shape.air or [(99, 99)])
    return "v" if rim <= 2 else "4" if rim <= 4 else "k" if rim <= 5 else "1"


def blob(ink, rounding, finds=(), slopes=False):
    """`finds` are small pictures that set the inner variants apart."""
    art = Art(192, 80)

    def add(column, row, shape, variant=0):
        tile = Art.by(16, 16, lambda x, y: shape.has(x, y) and ink(shape, x, y, variant))
        art.put(tile, 16 * column, 16 * row)

    for (column, row), mask in masks().items():
        add(column, row, Shape.of(mask, rounding))
    chance = random.Random(1)
    for column, mask in enumerate(VARIANTS if slopes else VARIANTS[:4]):
        add(column, 4, Shape.of(mask, rounding), column)
    for column, find in enumerate(map(Art.of, finds)):
        art.put(
            find,
            16 * column + chance.randrange(1, 15 - find.width),
            64 + chance.randrange(1, 15 - find.height),
        )
    if slopes:
        add(8, 4, Shape(lambda x, y: y >= 15 - x))
        add(9, 4, Shape(lambda x, y: y >= x))
    return art


def grass():
    finds = (
        ".ttt. tTttt ttttt .aaa.",
        "tt..... aa..... .....t. .....a.",
        "..tt..... .tttt.... .aaa...tt .......aa",
        "aa.... ..aa.a ....a.",
    )
    return blob(GRASS, 4, finds, slopes=True)


def ruin():
    finds = (
        "2222222 2222222 kkkkkkk",
        "222..... kkk..... ....2222 ....kkkk",
        "k... .k.. .kk. ...k",
        "22222.2 kkkkk.k",
    )
    return blob(RUIN, 2, finds, slopes=True)


def sand():
    return blob(path, 7, ("ss. TTT", "T..... ....s. ....T.", ".ss. sssT .TT.", "s.... ..... ...TT"))


def water():
    return blob(pond, 7, ("bbb... ...bbb", "cc.bb", ".gGG. gGGhG gG.Gg .g.g.", "..n.. .nwn. gGnGg .ggg."))


def hedges():
    return blob(hedge, 6, ("rR Rd", "r.... ..... ....r", ".w. wyw .w.", "h"))


def walls():
    return blob(wall, 1, ("22 kk", "k.. .kk", "2", "222"))
