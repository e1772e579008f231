"""The layers behind the platformer. Each repeats from side to side."""

import math
import random

from pixels import Art, dither, mix
from scenery import foliage, pine

WIDTH, HEIGHT = 512, 304
# The sky goes on this far above the level.
HEADROOM = 96


def sky(bands, sun, stars):
    """`bands` run from the top down to the horizon."""
    steps = [mix(a, b, part / 3) for a, b in zip(bands, bands[1:]) for part in range(3)] + [bands[-1]]

    def ink(x, y):
        band, within = divmod(max(0, y - HEADROOM) / 190 * len(steps), 1)
        return steps[min(len(steps) - 1, int(band) + (within > 0.7 + 0.3 * dither(x, y)))]

    art, chance = Art.by(WIDTH, HEADROOM + 224, ink), random.Random(4)
    for _ in range(stars):
        x, y = chance.randrange(WIDTH), int((HEADROOM + 100) * chance.random() ** 1.2)
        art.put(Art.of(".m. mwm .m." if chance.random() < 0.12 else chance.choice("wmv")), x, y)
    x, y, radius = sun[0], sun[1] + HEADROOM, sun[2]
    for reach, share in ((1.9, 0.14), (1.4, 0.3)):
        for px, py in Art(WIDTH, HEIGHT).oval(x, y, radius * reach, radius * reach, "Y").inks:
            art.dot(px, py, mix(ink(px, py), "Y", share))
    return art.oval(x, y, radius, radius, "Y")


def clouds(light, shadow):
    art, chance = Art(WIDTH, HEIGHT, wraps=True), random.Random(7)
    for left, base, length in ((20, 62, 84), (150, 34, 46), (235, 84, 110), (400, 48, 66), (130, 104, 40)):
        cloud = Art(length + 40, 40)
        puffs = [
            (x, 3 + length / 8 * math.sin(math.pi * x / length) * chance.uniform(0.6, 1.2))
            for x in range(0, length + 1, 9)
        ]
        for ink, shift in ((shadow, 0), (light, 3)):
            for x, radius in puffs:
                cloud.oval(
                    20 + x - shift / 2,
                    40 - radius * 0.6 - shift,
                    radius * 1.3 - shift / 3,
                    radius - shift / 3,
                    ink,
                )
        art.put(cloud, left - 20, base - 40)
    return art


def mountains(rock, snow, haze):
    art, chance = Art(WIDTH, HEIGHT, wraps=True), random.Random(2)
    peaks = (
        (150, 104, 0.62),
        (330, 96, 0.62),
        (480, 112, 0.62),
        (60, 82, 0.3),
        (245, 98, 0.36),
        (405, 74, 0.3),
    )
    for middle, top, distance in peaks:
        left = right = ridge = 0.0
        for y in range(top, HEIGHT):
            if (y - top) % 5 == 0:
                steps = [
                    chance.uniform(0.5, 1.8),
                    chance.uniform(0.5, 1.8),
                    chance.choice((-0.9, -0.4, 0.8, 1.1)),
                ]
            left, right, ridge = left + steps[0], right + steps[1], ridge + steps[2] * (y > top + 2)
            for x in range(-round(left), round(right)):
                is_snow = y - top < 20 + abs(x % 14 - 7) * 1.3 + abs((x + 3) % 9 - 4)
                mist = min(4, math.floor(max(0, y - 135) / 14 + dither(x, y) * 0.5)) / 4
                art.dot(
                    middle + x,
                    y,
                    mix((snow if is_snow else rock)[x < ridge], haze, distance + (0.9 - distance) * mist),
                )
    return art


def woods(base, heights, gap, ramp, seed, undergrowth):
    """Pines along a rolling ridge."""
    art, chance = Art(WIDTH, HEIGHT, wraps=True), random.Random(seed)
    ridge = lambda x: round(
        base + 8 * math.sin(x * 2 * math.tau / WIDTH + seed) + 4 * math.sin(x * 5 * math.tau / WIDTH)
    )
    for x in range(0, WIDTH, gap):
        if chance.random() < 0.8:
            tree = pine(chance.randint(*heights), ramp)
            art.put(tree, x + chance.randrange(gap) - tree.width // 2, ridge(x) - tree.height + 10)
    for x in range(0, WIDTH, 16):
        foliage(
            art,
            [(x, ridge(x) + 5, 13, chance.uniform(6, undergrowth))],
            (ramp[0], ramp[0], ramp[1], ramp[1], ramp[2]),
            x,
        )
    for x in range(WIDTH):
        art.box(x, ridge(x) + 8, 1, HEIGHT, ramp[0])
    return art


def layers(bands, sun, stars, cloud, rock, snow, leaves, haze):
    hazy = lambda share: [mix(ink, mix(haze, rock[0], 0.35), share) for ink in leaves]
    return {
        "sky": sky(bands, sun, stars),
        "clouds": clouds(*cloud).cropped(WIDTH, 112),
        "mountains": mountains(rock, snow, haze).cropped(WIDTH, 224),
        "far-woods": woods(186, (24, 38), 7, hazy(0.76), 1, 7).cropped(WIDTH, 256),
        "near-woods": woods(226, (50, 84), 24, hazy(0.42), 3, 12),
    }


def day():
    return layers("bcC", (330, 44, 13), 0, ("w", "C"), "Bb", "cw", "fFg", mix("c", "C", 0.7))


def dusk():
    return layers("1Ppnoy", (290, 112, 22), 120, ("n", "p"), "Pp", "mn", "k1P", mix("p", "n", 0.5))
