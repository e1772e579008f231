//! How a sheet is cut into frames.

use pyssel::{Image, Rect, UVec2, uvec2};

/// More cells than this are not worth showing, or waiting for.
pub const MOST_ACROSS: u32 = 128;
/// A guess at frames smaller than this is more likely the gaps within one picture.
const SMALLEST_GUESS: u32 = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slicing {
    pub sheet: UVec2,
    pub size: UVec2,
    pub margin: UVec2,
    pub spacing: UVec2,
}

impl Slicing {
    /// Cuts along each axis into as many equal parts as leave no picture cut, and none empty.
    pub fn guess(image: &Image) -> Self {
        let sheet = image.size();
        let size = [0, 1].map(|axis| {
            let stride = if axis == 0 { 1 } else { sheet.x as usize };
            // For each line across the axis: whether it has ink, and ink that touches the last's.
            let mut lines = vec![(false, false); sheet[axis] as usize];
            for (index, _) in image.pixels().iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                let line = index / stride % lines.len();
                let is_joined = line > 0 && image.pixels()[index - stride][3] > 0;
                lines[line] = (true, lines[line].1 || is_joined);
            }
            let is_frame = |part: &[(bool, bool)]| !part[0].1 && part.iter().any(|line| line.0);
            let sizes =
                (SMALLEST_GUESS..sheet[axis]).filter(|size| sheet[axis].is_multiple_of(*size));
            sizes
                .into_iter()
                .find(|size| lines.chunks(*size as usize).all(is_frame))
                .unwrap_or(sheet[axis])
        });
        Self { sheet, size: size.into(), margin: UVec2::ZERO, spacing: UVec2::ZERO }
    }

    /// The columns and rows that fit whole.
    pub fn count(&self) -> UVec2 {
        (self.room() / (self.size + self.spacing)).min(UVec2::splat(MOST_ACROSS))
    }

    pub fn set_count(&mut self, count: UVec2) {
        let pitch = self.room() / count.max(UVec2::ONE);
        let size = pitch.saturating_sub(self.spacing).max(UVec2::ONE);
        self.size = UVec2::select(count.cmpeq(self.count()), self.size, size);
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = UVec2> + use<> {
        let count = self.count();
        (0..count.y).flat_map(move |y| (0..count.x).map(move |x| uvec2(x, y)))
    }

    pub fn region(&self, cell: UVec2) -> Rect {
        let corner = self.margin + cell * (self.size + self.spacing);
        Rect::from_corners(corner.as_dvec2(), (corner + self.size).as_dvec2())
    }

    pub fn is_blank(&self, cell: UVec2, image: &Image) -> bool {
        let corner = self.region(cell).min.as_uvec2();
        let rows = image.pixels().chunks(self.sheet.x as usize).skip(corner.y as usize);
        let mut rows = rows.take(self.size.y as usize);
        rows.all(|row| row[corner.x as usize..][..self.size.x as usize].iter().all(|p| p[3] == 0))
    }

    /// The last cell needs no spacing after it.
    fn room(&self) -> UVec2 {
        (self.sheet + self.spacing).saturating_sub(self.margin)
    }
}
