//! The ways that artists commonly lay out a terrain's tiles.

use glam::U16Vec2;

use super::{Mask, TerrainKind};

pub struct TerrainLayout {
    pub name: &'static str,
    pub kind: TerrainKind,
    /// Each tile's mask, as it lies in the sheet. Dashes are a place that is not used.
    picture: &'static str,
}

impl TerrainLayout {
    pub const ALL: [Self; 5] = [BLOB, PACKED_BLOB, EDGES, CORNERS, BOX];

    /// In columns and rows.
    pub fn size(&self) -> U16Vec2 {
        self.tiles().into_iter().fold(U16Vec2::ZERO, |size, (at, _)| size.max(at + 1))
    }

    /// Each tile's place from the layout's top left corner, with its mask.
    pub fn tiles(&self) -> Vec<(U16Vec2, Mask)> {
        let lines = self.picture.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        let rows = (0..).zip(lines.chunks(3)).flat_map(|(y, three)| {
            (0..three[0].len()).filter_map(move |x| {
                let marks: String = three.iter().map(|line| line[x]).collect();
                Some((U16Vec2::new(x as u16, y), Mask::parse(&marks)?))
            })
        });
        rows.collect()
    }
}

/// The layout of Godot's "3×3 minimal" template.
const BLOB: TerrainLayout = TerrainLayout {
    name: "Blob, 12 × 4",
    kind: TerrainKind::Blob,
    picture: "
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
        ... ... ... ... ##. ... ... .## ... ... .#. ...",
};

const PACKED_BLOB: TerrainLayout = TerrainLayout {
    name: "Blob, 7 × 7",
    kind: TerrainKind::Blob,
    picture: "
        ... ... ... ... ... ... ---
        .#. .## ### ### ### ##. ---
        ... ... .## ### ##. .#. ---

        ... ... .## ### ##. .#. ...
        .#. .## ### ### ##. .## ##.
        .#. .#. .#. .## ##. .#. ...

        .#. .#. .#. .## ##. .#. ...
        .## ### ### ### ### ### ##.
        .## ##. .#. ... .## ### ##.

        .## ##. .#. ... .## ### ##.
        .## ### ##. .## ### ### ##.
        .## ### ##. .## ### ##. .#.

        .## ### ##. .## ### ##. .#.
        .## ### ### ### ### ### ##.
        .#. ... .#. .## ### ##. .#.

        .#. ... .#. .## ### ##. .#.
        .## ### ### ### ### ##. .#.
        ... .#. .## ##. .#. ... .#.

        --- .#. .## ##. .#. ... .#.
        --- .#. .## ### ### ### ##.
        --- ... ... ... ... ... ...",
};

const EDGES: TerrainLayout = TerrainLayout {
    name: "Edges, 4 × 4",
    kind: TerrainKind::Edges,
    picture: "
        ... ... ... ...
        .#. .## ### ##.
        .#. .#. .#. .#.

        .#. .#. .#. .#.
        .#. .## ### ##.
        .#. .#. .#. .#.

        .#. .#. .#. .#.
        .#. .## ### ##.
        ... ... ... ...

        ... ... ... ...
        .#. .## ### ##.
        ... ... ... ...",
};

const CORNERS: TerrainLayout = TerrainLayout {
    name: "Corners, 4 × 4",
    kind: TerrainKind::Corners,
    picture: "
        ... ..# #.. ...
        ... ... ... ...
        #.. ..# #.# #.#

        #.. ..# #.# #.#
        ... ... ... ...
        ..# #.# #.# #..

        ..# #.# #.# #..
        ... ... ... ...
        ... ... ..# #..

        --- ... ..# #..
        --- ... ... ...
        --- ..# #.. ...",
};

/// Has no tiles for ground that is one cell thick, which takes the nearest.
const BOX: TerrainLayout = TerrainLayout {
    name: "Box, 3 × 3",
    kind: TerrainKind::Edges,
    picture: "
        ... ... ...
        .## ### ##.
        .#. .#. .#.

        .#. .#. .#.
        .## ### ##.
        .#. .#. .#.

        .#. .#. .#.
        .## ### ##.
        ... ... ...",
};
