"""Draws the art and synthesises the sounds of the platformer and top-down templates."""

import subprocess
from pathlib import Path

import actors
import backdrops
import scenery
import sounds
import terrain
from lettering import headline, words

PROJECTS = Path(__file__).resolve().parent.parent / "projects"


def platformer():
    return {
        "tiles/grass": terrain.grass(),
        "tiles/ruin": terrain.ruin(),
        "tiles/props": scenery.side_props(),
        "tiles/oak": scenery.oak(),
        "tiles/maple": scenery.oak(scenery.AUTUMN, 5),
        "tiles/pine": scenery.pine(64, "fFg").outlined("f"),
        "tiles/bush": scenery.bush(),
        "actors/hero": actors.side_hero(),
        "actors/bee": actors.bee(),
        "things/coin": actors.coin(),
        "things/lever": actors.lever(),
        "things/gate": actors.gate(16, 48),
        "things/lift": actors.lift(),
        "things/arch": scenery.arch(),
        "things/cottage": scenery.cottage(),
        "hud/coin": actors.coin().cropped(16, 16),
        "words/how": words("Arrows to run   Space to jump"),
        "words/end": headline("Home again!"),
        **{f"day/{name}": art for name, art in backdrops.day().items()},
        **{f"dusk/{name}": art for name, art in backdrops.dusk().items()},
    }


def top_down():
    return {
        "tiles/path": terrain.sand(),
        "tiles/water": terrain.water(),
        "tiles/hedge": terrain.hedges(),
        "tiles/wall": terrain.walls(),
        "tiles/props": scenery.floor_props(),
        "actors/hero": actors.top_down_hero(),
        "actors/ghost": actors.ghost(),
        "things/tree": scenery.shaded(scenery.round_tree()),
        "things/maple": scenery.shaded(scenery.round_tree(scenery.AUTUMN, 4)),
        "things/pine": scenery.shaded(scenery.pine(52, "fFg").outlined("f")),
        "things/cottage": scenery.shaded(scenery.cottage()),
        "things/gem": actors.gem(),
        "things/plate": actors.floor_switch(),
        "things/gate": actors.gate(32, 24),
        "things/door": actors.door(),
        "hud/gem": actors.gem().cropped(16, 16),
        "words/how": words("Arrows to walk   Find the key"),
        "words/end": headline("Treasure!"),
    }


def in_both():
    return {
        "actors/slime": actors.slime(),
        "things/key": actors.key(),
        "things/flag": actors.flag(),
        "things/chest": actors.chest(),
        "hud/heart": actors.heart(),
        "hud/key": actors.key().cropped(16, 16),
        "words/again": words("Play again"),
    }


def write(project, pictures, effects, music):
    folder = PROJECTS / project
    for name, art in pictures.items():
        art.save(folder / "art" / f"{name}.png")
    for name, samples in effects.items():
        sounds.save(samples, folder / "sounds" / f"{name}.wav")
    tune = folder / "sounds" / "music.wav"
    sounds.save(music, tune)
    subprocess.run(["oggenc", "--quiet", "--serial=1", "--quality=3", tune], check=True)
    tune.unlink()


if __name__ == "__main__":
    write("platformer", platformer() | in_both(), sounds.effects() | {"jump": sounds.jump()}, sounds.stroll())
    write("top-down", top_down() | in_both(), sounds.effects(), sounds.wander())
