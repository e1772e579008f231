"""Everything that moves or can be touched. Each sheet has one animation on each row."""

import math

from pixels import Art, ball, sheet

HAT_SIDE = Art.of("""
    ....rrrr......
    ..rrRRRRr.....
    .RRddRRRRr....
    ww..dRRRRRr...
    wv..dRRRRRr...
    ...dRRRRRRRr..
    ..ddRRRRRRRRr.
    ..ddddddddddd.
""")
HAT_FLYING = Art.of("""
    ww............
    wvRrrrrr......
    ..ddRRRRrr....
    ....dRRRRRr...
    ....dRRRRRr...
    ...dRRRRRRRr..
    ..ddRRRRRRRRr.
    ..ddddddddddd.
""")
HAT_FRONT = Art.of("""
    ......rrR.....
    .....rRRRRd...
    ....rRRRddRd..
    ....rRRRRd.ww.
    ...rRRRRRRdwv.
    ..rRRRRRRRRd..
    .rRRRRRRRRRRd.
    .dddddddddddd.
""")
FACE_SIDE = Art.of("""
    ...vwuuuukuu..
    ...vwsssskssn.
    ...vwwsnsssnn.
    ....vwwwwwww..
    ......vwwwww..
    .......vwww...
    ........vw....
""")
FACE_FRONT = Art.of("""
    ..vuukuukuuv..
    ..wssksskssw..
    ..wwssnnssww..
    ...wwwwwwwv...
    ....wwwwwv....
    .....wwwv.....
    ......wv......
""")
FACE_BACK = Art.of("..vvvvvvvvvv.. ..wwwwwwwwwv.. ..wwvwwwvwwv.. ...w.vwv.wv...")
COAT_SIDE = Art.of("....DBBBBB.... ...DBBBBBBB... ...DBBBBBBB... ...eeeeeeee... ...DBBBBBBB...")
COAT_FRONT = Art.of("...bBBBBBBD... ..bBBBBBBBBD.. ..BBBBBBBBBD.. ...eeeeeeee... ...BBBBBBBD...")
ARM, BOOT, FAR_BOOT = Art.of("bb bb ss"), Art.of("Tt. TTT"), Art.of("te. ttt")


def gnome_side(near=(4, 0), far=(8, 0), bob=0, arm=(4, 0), hat=HAT_SIDE, blinks=False):
    """The feet are a column and a lift each, and `bob` lowers the body."""
    art = Art(24, 24)
    art.put(FAR_BOOT, 5 + far[0], 21 - far[1]).put(COAT_SIDE, 5, 16 + bob).put(
        BOOT, 5 + near[0], 21 - near[1]
    )
    art.put(FACE_SIDE, 5, 13 + bob).put(ARM, 5 + arm[0], 17 + bob - arm[1]).put(hat, 5, 5 + bob)
    return (art.dot(14, 13 + bob, "u") if blinks else art).outlined()


def gnome_upright(is_back, step=0, bob=0):
    art = Art(24, 24).put(COAT_FRONT, 5, 16 + bob)
    for column, swing in ((9, step), (13, -step)):
        art.put(Art.of("TT tt"), column, 21 - (swing > 0))
        art.box(6 if column == 9 else 16, 18 + bob + swing, 2, 2, "s")
    art.put(FACE_BACK if is_back else FACE_FRONT, 5, 13 + bob)
    return art.put(HAT_FRONT.mirrored() if is_back else HAT_FRONT, 5, 5 + bob).outlined()


IDLE = [gnome_side(), gnome_side(bob=1), gnome_side(), gnome_side(bob=1, blinks=True)]
RUN = [
    gnome_side((9, 1), (2, 1), -1, (2, 1), HAT_FLYING),
    gnome_side((7, 0), (3, 2), 0, (3, 0), HAT_FLYING),
    gnome_side((5, 0), (7, 1), 0, (4, 0)),
    gnome_side((2, 1), (9, 1), -1, (6, 1), HAT_FLYING),
    gnome_side((3, 2), (7, 0), 0, (5, 0), HAT_FLYING),
    gnome_side((7, 1), (5, 0), 0, (4, 0)),
]


def side_hero():
    return sheet(
        IDLE,
        RUN,
        [gnome_side((3, 0), (9, 2), -1, (2, 0))],
        [gnome_side((7, 0), (3, 1), -1, (1, 3), HAT_FLYING)],
    )


def top_down_hero():
    walk = lambda is_back: [gnome_upright(is_back, step, -abs(step)) for step in (1, 0, -1, 0)]
    stand = lambda is_back: [gnome_upright(is_back, 0, bob) for bob in (0, 1)]
    rows = (stand(False), walk(False), stand(True), walk(True), IDLE, RUN)
    shadow = lambda: Art(24, 24).oval(12, 22, 7, 2, (31, 24, 50, 80))
    return sheet(*([shadow().put(frame) for frame in row] for row in rows))


def slime():
    def frame(rx, ry):
        art = Art(16, 16).oval(8, 15 - ry * 0.6, rx, ry, ball("dRro", 0.1))
        art.inks = {at: ink for at, ink in art.inks.items() if at[1] < 15}
        top = round(15 - ry * 1.6)
        art.box(5, top + 2, 2, 1, "w").dot(4, top + 3, "w")
        for x in (8, 11):
            art.box(x, top + 4, 2, 3, "w").box(x + 1, top + 5, 1, 2, "k")
        return art.outlined()

    return sheet([frame(6.5, 6.2), frame(7, 5.4), frame(6.5, 6.2), frame(5.7, 7.4)])


def bee():
    body = Art.of("""
        ...yy1yyy...
        ..y1y1yyYYy.
        .1y1y1yywkyy
        v1o1y1yykkyy
        .1o1o1oyyyyo
        ..o1o1ooooo.
        ...oo1ooo...
    """)
    wings = ((Art.of("CC..ww CCC.ww .CCwww ..cCw."), 2), (Art.of("CCCwww. .ccCwww"), 4))
    return sheet(
        [
            Art(16, 16).put(body, 2, 6 + bob).put(wing, 4, top + bob).outlined()
            for bob in (0, 1)
            for wing, top in wings
        ]
    )


def ghost():
    def frame(step):
        top = 2 + (0, 0, 1, 1)[step]
        art = Art(16, 24).oval(8, top + 6, 6, 6, ball("cCww", 0.2))
        for x in range(2, 14):
            art.box(x, top + 6, 1, 6 + (0, 1, 2, 1)[(x + step) % 4], "w" if x < 8 else "C" if x < 12 else "c")
        art.box(6, top + 5, 2, 3, "1").box(10, top + 5, 2, 3, "1").box(8, top + 9, 2, 2, "P")
        return Art(16, 24).oval(8, 22, 5, 2, (31, 24, 50, 80)).put(art.outlined("2"))

    return sheet([frame(step) for step in range(4)])


def coin():
    def frame(half):
        art = Art(16, 16).oval(8.6, 8, half + 0.3, 5.5, "T").oval(7.8, 8, half, 5.5, ball("oyyY", 0.12))
        if half > 3:
            art.box(7, 5, 1, 6, "w").box(8, 5, 1, 6, "o")
        return art.outlined("e")

    return sheet([frame(half) for half in (4.8, 4.8, 3.6, 1.4, 1.0, 3.2)])


def gem():
    stone = Art.of("..CwCcc.. .CwCccbb. CwCcccbbB cccbbbBBD .cCbbBBD. ..cbbBD.. ...cbD... ....B....")
    glint = Art.of(".w. www .w.")
    frames = [stone.stood(lift=lift).outlined("1") for lift in (4, 5, 5, 4, 3, 3)]
    return sheet([frame.put(glint, 10, 2) if index == 1 else frame for index, frame in enumerate(frames)])


def key():
    metal = Art.of(".YYy........ Yy.yy....... Y...yYYYYYYy yy.yoooooyoy .ooo.....y.o .........o..")
    return sheet([metal.stood(lift=lift).outlined("a") for lift in (5, 6, 6, 5, 4, 4)])


def heart():
    return Art.of(".rr.RR. rwrRRRR rrRRRRd .RRRRd. ..RRd.. ...d...").stood(11, 10, 2).outlined()


def flag():
    def frame(step, ramp, top, length):
        art = (
            Art(32, 32)
            .box(15, 4, 1, 27, "v")
            .box(16, 4, 1, 27, "3")
            .oval(16, 3, 2, 2, ball("oyY"))
            .box(13, 30, 6, 2, "2")
        )
        for x in range(length):
            wave, half = math.sin(x * 0.6 - step * math.pi / 2), round(4 * (1 - x / (length + 2)))
            art.box(17 + x, top + 4 - half + round(wave * x / 8), 1, 2 * half + 1, ramp[wave < 0.3])
        return art.outlined()

    return sheet([frame(0, "34", 19, 8)], [frame(step, "Rr", 6, 13) for step in range(4)])


def lever():
    def frame(lean, knob):
        art = Art(16, 16)
        for step in range(7):
            art.box(7 + lean * step * 2 // 3, 12 - step, 2, 1, "T")
        return art.oval(8 + lean * 4.5, 5, 2.3, 2.3, ball(knob)).oval(8, 16, 5.5, 5, ball("234v")).outlined()

    return sheet([frame(-1, "dRr")], [frame(1, "gGh")])


def floor_switch():
    frame = lambda rise, ramp: (
        Art(16, 16)
        .oval(8, 9, 7, 5.5, ball("234"))
        .oval(8, 9, 4.5, 3.2, ramp[0])
        .oval(8, 9 - rise, 4.5, 3.2, ball(ramp[1:], 0.2))
        .outlined()
    )
    return sheet([frame(2, "dRr")], [frame(0, "FgG")])


def gate(width, height):
    """Iron bars that draw up out of the way."""

    def frame(lift):
        def ink(x, y):
            y += lift
            if y < height and y % 12 in (3, 4, 5) and y < height - 3:
                return "y" if y % 12 == 4 and x % 5 == 2 else "Tte"[y % 12 - 3]
            return y < height - (x % 5 == 3) * 2 and {1: "k", 2: "v", 3: "3", 4: "k"}.get(x % 5)

        return Art.by(width, height, ink)

    return sheet([frame(0)], [frame(round((height - 5) * part / 4)) for part in range(1, 5)])


def door():
    """Two cells wide, with a lock."""

    def frame(gap):
        art = Art(32, 32).box(0, 0, 32, 32, "k")
        leaf = Art.by(
            12,
            25,
            lambda x, y: (
                "2"
                if y in (5, 18)
                else "3"
                if y in (4, 17)
                else "e"
                if x % 4 == 3
                else "T"
                if x % 4 == 0
                else "t"
            ),
        )
        art.put(leaf, 4 - gap, 7).put(leaf.mirrored(), 16 + gap, 7)
        if gap == 0:
            art.put(Art.of(".kkkkkk. kYYyyyok kYykkyok kyykkyok kyyykyok kyooooTk .kkkkkk."), 12, 15)
        for x, y, width, height in ((0, 0, 4, 32), (28, 0, 4, 32), (0, 0, 32, 7)):
            stone = lambda u, v: (
                "k"
                if min(u, v, width - 1 - u) == 0 or v == height - 1
                else "2"
                if (u if y + height < 9 else v) % 8 == 7
                else "v"
                if v == 1
                else "4"
            )
            art.put(Art.by(width, height, stone), x, y)
        return art

    return sheet([frame(0)], [frame(gap) for gap in (3, 6, 9, 12)])


def chest():
    return Art.of("""
        .yTTTTTTTTTTy. yoTuuuuuuuuToy yoTTTTTTTTTToy yottttttttttoy yyyyyyYYyyyyyy ooeeeeykoeeeoo
        yoTTTTyyoTTToy yoTTTTTTTTTToy yottttttttttoy oooooooooooooo
    """).stood(lift=1).outlined()  # fmt: skip


def lift():
    def ink(x, y):
        if min(x, 47 - x) + min(y, 9 - y) < 1:
            return None
        if x in (0, 47) or y in (0, 9):
            return "k"
        if min(x, 47 - x) < 6:
            return "y" if y in (4, 5) and min(x, 47 - x) == 3 else "v4433322"[y - 1]
        return "e" if x % 9 == 5 else "uTTTTtte"[y - 1]

    return Art.by(48, 10, ink)
