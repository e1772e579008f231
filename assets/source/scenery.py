"""Trees, buildings and the small things that stand about."""

import math
import random

from pixels import Art, ball, dither, mix, shade, sheet
from terrain import brick_at, cobble_at

LEAF, AUTUMN = "fFgGh", "dRroy"


def foliage(art, lobes, ramp, seed):
    """Fills ovals with clumps of leaves, each lit by where on its oval it sits."""
    chance = random.Random(seed)
    for cx, cy, rx, ry in lobes:
        art.oval(cx, cy, rx, ry, ramp[0])
        grid = [(x + y // 3 % 2 * 2, y) for y in range(-30, 30, 3) for x in range(-32, 32, 4)]
        for x, y in reversed(grid):
            x, y = x + chance.uniform(-1, 1), y + chance.uniform(-1, 1)
            if math.hypot(x / rx, y / ry) < 0.92:
                light = math.floor(
                    4.55 - 2.35 * math.hypot(x / rx + 0.35, y / ry + 0.65) + chance.uniform(-0.2, 0.2)
                )
                art.oval(cx + x, cy + y, 3.1, 2.6, lambda u, v: shade(ramp, light - (v + 0.4 * u > 0.55)))
    return art


def trunk(art, middle, top, half):
    for y in range(top, art.height):
        reach = half + max(0, y - art.height + 5) ** 2 / 5
        for x in range(round(middle - reach), round(middle + reach)):
            is_furrow = (x * 5 + y // 4 * 3) % 7 == 0
            art.dot(x, y, shade("aetT", 2.5 - 1.4 * (x - middle) / reach - is_furrow - (y < top + 12)))
    return art


def oak(ramp=LEAF, seed=1):
    lobes = (
        (32, 30, 20, 16),
        (32, 17, 16, 13),
        (16, 31, 12, 10),
        (48, 31, 12, 11),
        (23, 42, 13, 9),
        (42, 43, 12, 8),
    )
    return foliage(trunk(Art(64, 80), 32, 44, 4.5), lobes, ramp, seed).outlined(ramp[0])


def round_tree(ramp=LEAF, seed=2):
    lobes = ((24, 15, 13, 11), (14, 24, 10, 8), (34, 24, 10, 8), (24, 27, 11, 7))
    return foliage(trunk(Art(48, 48), 24, 28, 3), lobes, ramp, seed).outlined(ramp[0])


def bush(ramp=LEAF):
    return foliage(Art(32, 16), ((17, 10, 8, 7), (9, 14, 6, 5), (24, 14, 5, 5)), ramp, 3).outlined(ramp[0])


def pine(height, ramp):
    art = Art(height // 2 + 8, height)
    middle, tiers = art.width / 2, max(3, height // 11)
    art.box(round(middle) - 2, height - 12, 4, 12, ramp[0])
    for tier in reversed(range(tiers)):
        top, span = 1 + tier * (height - 22) / tiers, 12 + tier * 10 / tiers
        reach = (art.width / 2 - 2) * (tier + 1.6) / (tiers + 0.6)
        for x in range(art.width):
            across = (x + 0.5 - middle) / reach
            bottom = top + span + (0, 1, 2, 1)[(x + tier) % 4] - 3 * across**2
            for y in range(
                round(top + abs(across) ** 0.85 * (span - 4)), round(bottom) if abs(across) < 1 else 0
            ):
                is_lit = across < 0.1 + (y % 3) * 0.08
                art.dot(x, y, ramp[0] if y > bottom - 1.5 else ramp[1 + is_lit])
    return art


def cottage():
    """A toadstool to live in."""
    art = Art(64, 64)
    for y in range(28, 64):
        reach = 15 + 4 * math.sin((y - 28) / 36 * 2.2)
        for x in range(round(32 - reach), round(32 + reach)):
            art.dot(x, y, shade("Tusw", 3.1 - 1.5 * (x - 32) / reach - 2 * (y < 38)))
    art.box(43, 4, 6, 12, "3").box(43, 4, 2, 12, "4").box(42, 3, 8, 2, "v")
    art.oval(32, 32, 29, 4.5, "e")
    art.oval(32, 31, 30.5, 25, lambda u, v: v < 0.1 * (1 - u * u) - 0.02 and ball("dRRr", 0.08)(u, v))
    for x, y, size in ((18, 16, 4.5), (34, 12, 3.5), (46, 21, 5), (29, 24, 4), (9, 26, 3), (56, 28, 2.2)):
        art.oval(x, y, size, size * 0.72, lambda u, v: "w" if u + v < 0.7 else "n")
    art.oval(30, 51, 8, 8, "e").box(22, 51, 16, 13, "e")
    art.oval(30, 51, 6.6, 6.6, "T").box(23, 51, 14, 13, "T")
    for x in (26, 30, 34):
        art.box(x, 46, 1, 18, "t")
    art.box(34, 55, 2, 2, "y").oval(44, 46, 4, 4, "e").oval(44, 46, 3, 3, ball("oyY")).box(44, 43, 1, 6, "e")
    return art.outlined("a")


def arch():
    """A stone doorway, two cells wide and three high."""

    def ink(x, y):
        out = math.hypot(x - 15.5, min(0, y - 24))
        if out < 9.5:
            return shade("kk1Ppm", (y - 14) / 7 - out / 6 + dither(x, y))
        turn = math.atan2(24 - y, x - 15.5) * 2.23 if y < 24 else (y - 24) / 6
        return out < 15 and (
            "1" if out < 10.5 or turn % 1 < 0.17 else "v" if out > 13.8 and x < 19 else "4" if x < 19 else "3"
        )

    return Art.by(32, 48, ink).outlined()


def rock():
    return Art(16, 16).oval(7, 13, 6, 6, ball("234v")).oval(12, 15, 3, 3, ball("234")).outlined("1")


def flower(petal, heart):
    return (
        Art.of("..P...... .PHP..... ..P...P.. ..g..PHP. G.g...P.. .gg.G.g.G ..gg..gg. ..F...F..")
        .recoloured("PH", (petal, heart))
        .stood()
    )


TUFT = Art.of("....h...... .h..G...h.. .G..G..G... ..G.g.Gg..h G.gGg.gg.G. .gFgFgFgFg.").stood()
SPROUT = Art.of("..h... h.G..h .Gg.G. .gFgg.").stood()
TOADSTOOLS = (
    Art.of("..rrR...... .rwRRR..... rRRRwRd.... dddddd..rR. ..su...rwRd ..su....su. ..su....su.")
    .stood()
    .outlined("a")
)
SIGN = Art.of("""
    uuuuuuuuuuu.. uTTTTTTwTTTu. TTwwwwwwwTTTT TTTTTTTwTTTt. ttttttttttt.. ....ee....... ....Tt.......
    ....Tt....... ....Tt....... ....Tt.......
""").stood().outlined("a")  # fmt: skip
FENCE = Art.of("""
    ...a.......a.... ..aua.....aua... .auTta...auTta.. aauTtaaaaauTtaaa TTuTteTTTTuTteTT ttuTtettttuTtett
    aauTtaaaaauTtaaa aauTtaaaaauTtaaa TTuTteTTTTuTteTT aauTtaaaaauTtaaa .auTta...auTta..
""").stood()  # fmt: skip
VINE = Art.of("""
    ..F.....F...F. ..g.....g..Gg. .Gg.....gG..g. ..gG....g...F. ..g....Gg..... ..F.....g..... .Gg.....gG....
    ..g.....F..... ..h.....g..... .......Gg..... ........g..... ........h.....
""")  # fmt: skip
SPIKES = Art.of("""
    ...k.......k.... ..kwk.....kwk... ..kwk.....kwk... ..kw4k....kw4k.. .kwv4k...kwv4k.. .kwv3k...kwv3k..
    .kwv43k..kwv43k. kwvv43k.kwvv43k. kv4432kkkv4432kk k222211kk222211k
""").stood()  # fmt: skip
BANNER = Art.of("""
    tTTTTTTTTTTt .dRRRRRRRRd. .dRRRRRRRRd. .dRRRyyRRRd. .dRRyYyoRRd. .dRRyyooRRd. .dRRRooRRRd. .dRRRRRRRRd.
    .dRRRRRRRRd. .dRRRddRRRd. .dRRd..dRRd. .dRd....dRd. .yy......yy.
""").stood(lift=2).outlined()  # fmt: skip
POT = (
    Art.of(
        "..uuuuTT.. ..TeaaeT.. ...TTtt... .uuTTTttt. usuTTTttte uuTRRRRdte uTTTTTttte .TTTtttte. ..tttee..."
    )
    .stood(lift=2)
    .outlined()
)


def plank(left, right):
    def ink(x, y):
        if y > 5:
            is_brace = (left and 0 <= x - 2 < 3 or right and 0 <= 13 - x < 3) and y < 9
            return is_brace and ("a" if y == 8 else "e")
        is_end = left and x == 0 or right and x == 15
        return (
            "a" if is_end or y in (0, 5) else "e" if x == 7 or (x, y) in ((2, 3), (12, 3)) else "uTTt"[y - 1]
        )

    return Art.by(16, 16, ink)


def crate():
    def ink(x, y):
        rim = min(x, y, 15 - x, 15 - y)
        if rim < 3:
            return "a" if rim == 0 else "u" if y == 1 or x == 1 else "T"
        return "T" if abs(x + y - 15) < 2 else "e" if rim == 3 or x % 3 == 0 or x + y == 17 else "t"

    return Art.by(16, 16, ink)


def torch(frame):
    art, sway = Art(16, 16), (0, 1, 0, -1)[frame]
    art.put(Art.of("344443 .2332. ..Tt.. ..Tt.. .1221. ..te.."), 5, 9)
    for ink, width, height in (("r", 3, 8 - frame % 2), ("o", 2.2, 6), ("Y", 1.2, 3 + frame % 2)):
        for step in range(height):
            reach, middle = (
                width * math.sin(math.pi * (step + 1.5) / (height + 1.6)),
                8 + sway * (step / 6) ** 2,
            )
            art.box(round(middle - reach), 8 - step, max(1, round(2 * reach)), 1, ink)
    return art


def waves(frame):
    def ink(x, y):
        depth = y - 4 - round(math.sin((x + 4 * frame) * math.pi / 8))
        return depth >= 0 and (
            "w" if depth == 0 else "c" if depth < 2 else "b" if y < 10 + (x + y) % 2 * 3 else "B"
        )

    return Art.by(16, 16, ink)


def pillar(is_top):
    shaft = Art.by(16, 16, lambda x, y: 2 < x < 13 and "k34333221k"[x - 3])
    return shaft.box(1, 0, 14, 5, "k").box(2, 1, 12, 1, "v").box(2, 2, 12, 2, "3") if is_top else shaft


def back_wall(ramp, stone_at, lacks=()):
    """Dim masonry for behind the player, with the stones at some places fallen out."""
    gone = [stone_at(*at) for at in lacks]
    is_joint = lambda x, y: stone_at(x, y) != stone_at(x + 1, y) or stone_at(x, y) != stone_at(x, y + 1)
    return Art.by(16, 16, lambda x, y: ramp[not (is_joint(x, y) or stone_at(x, y) in gone)])


def side_props():
    """The platformer's tiles that are not terrain."""
    dim = mix("k", "1", 0.4), mix("1", "2", 0.3)
    walls = [back_wall(dim, brick_at, lacks) for lacks in ((), [(8, 5)], [(3, 9), (11, 1)])] + [
        back_wall(("k", "a"), cobble_at)
    ]
    return sheet(
        [plank(True, False), plank(False, False), plank(False, True), SPIKES, crate(), SIGN, FENCE, rock()],
        [
            TUFT,
            SPROUT,
            flower("w", "y"),
            flower("n", "Y"),
            flower("c", "w"),
            TOADSTOOLS,
            Art(16, 16).put(VINE, 1),
            BANNER,
        ],
        [*map(torch, range(4)), *map(waves, range(4))],
        [pillar(True), pillar(False), Art(16, 16).box(0, 0, 16, 16, "B"), POT.stood(lift=-2), *walls],
    )


def lawn(seed):
    chance, art = random.Random(seed), Art(16, 16).box(0, 0, 16, 16, "G")
    for _ in range(seed % 3):
        art.put(
            Art.of(chance.choice(("g.g .g.", "h..h .h.h", "..g g.g g.."))),
            chance.randrange(12),
            chance.randrange(13),
        )
    return art


def flagstone(crack=None):
    art = Art.by(16, 16, lambda x, y: "a" if 15 in (x, y) else "t" if 0 in (x, y) and x + y < 12 else "e")
    return art.put(Art.of(crack), 4, 5) if crack else art


def stairs():
    return Art.by(16, 16, lambda x, y: "k" if x in (0, 15) or y % 4 == 3 else "1234v"[y // 4 + (y % 4 == 0)])


def floor_props():
    """The top-down game's tiles that are not terrain."""
    bloom = lambda petal: (
        Art.of(".P....... PyP...... .Pg...P.. .g...PyP. ......Pg. ...P..g.. ..PyP.... ...Pg....")
        .recoloured("P", petal)
        .stood(lift=4)
    )
    bridge = Art.by(
        16, 16, lambda x, y: "aute"[y] if y < 4 else "t" if x % 4 == 3 else "u" if x % 4 == 0 else "T"
    )
    pit = Art.by(16, 16, lambda x, y: "k" if 0 < x < 15 and 0 < y < 15 else "a")
    for x, y in ((2, 1), (8, 1), (2, 8), (8, 8)):
        pit.put(Art.of("..w.. .wv3. .wv3. wv432 22211"), x, y + 1)
    cracks = (None, "a.... .aa.. ...a. ...aa", "tt..... aa..... .....t.", ".gF.... FgGF... .FF...F")
    return sheet(
        [*map(lawn, (0, 1, 2, 4)), *map(flagstone, cracks)],
        [bloom("w"), bloom("n"), bloom("c"), TUFT, TOADSTOOLS, rock(), FENCE, SIGN],
        [*map(torch, range(4)), BANNER, POT, crate(), pit],
        [
            bridge,
            stairs(),
            Art.by(
                16,
                16,
                lambda x, y: (
                    "y"
                    if x in (1, 14)
                    else "d"
                    if x in (0, 15) or (abs(x - 7.5) + abs(y - 7.5)) == 5
                    else "R"
                ),
            ),
        ],
    )


def shaded(art, lift=3):
    """With a shadow on the ground under it."""
    shadow = Art(art.width, art.height + lift).oval(
        art.width / 2, art.height - 2, art.width * 0.32, 5, (29, 65, 73, 90)
    )
    return shadow.put(art)
