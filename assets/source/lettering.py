"""Words as pictures, in capitals five pixels high."""

from pixels import Art

GLYPHS = {
    "A": ".#. #.# ### #.# #.#", "B": "##. #.# ##. #.# ##.", "C": ".## #.. #.. #.. .##", "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###", "F": "### #.. ##. #.. #..", "G": ".### #... #.## #..# .###", "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###", "J": "..# ..# ..# #.# .#.", "K": "#.# #.# ##. #.# #.#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#", "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..", "R": "##. #.# ##. #.# #.#", "S": ".## #.. .#. ..# ##.", "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.", "V": "#.# #.# #.# #.# .#.", "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#.# #.# .#. .#. .#.", "!": "# # # . #", " ": "..",
}  # fmt: skip


def words(text, inks="wwwww"):
    """`inks` has a colour for each row of pixels, and its length sets the size."""
    glyphs, scale = [Art.of(GLYPHS[letter]) for letter in text.upper()], len(inks) // 5
    line, left = Art(sum(glyph.width + 1 for glyph in glyphs) - 1, 5), 0
    for glyph in glyphs:
        line.put(glyph, left)
        left += glyph.width + 1
    face = Art.by(
        line.width * scale, 5 * scale, lambda x, y: (x // scale, y // scale) in line.inks and inks[y]
    )
    art = Art(face.width + 2, face.height + 3)
    return art.put(face.recoloured(inks, "k" * len(inks)), 1, 2).put(face, 1, 1).outlined()


def headline(text):
    return words(text, "wYYYYyyyyyyoooo")
