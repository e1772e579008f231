//! The pictures of a run, which scrubbing shows.

use std::sync::Arc;

use pyssel_scene::{Tree, UVec2};
use pyssel_scene_2d::{Frame, Tree2D, View};

const MOST_BYTES: usize = 128 << 20;

#[derive(Clone)]
pub struct Shot {
    pub frame: u32,
    pub picture: Arc<Frame>,
    pub viewport_size: UVec2,
    pub view: Option<View>,
}

impl Shot {
    /// `None` if the tree would show what it last did. `scratch` is kept for its memory.
    pub(crate) fn take(tree: &mut Tree, scratch: &mut Frame) -> Option<Self> {
        tree.prepare_viewport().then(|| {
            tree.draw_viewport(scratch);
            Self {
                frame: tree.frame_count() as u32,
                picture: Arc::new(scratch.clone()),
                viewport_size: tree.viewport_size(),
                view: tree.stage().map(|stage| stage.view(tree)),
            }
        })
    }

    fn bytes(&self) -> usize {
        let frame = &*self.picture;
        size_of::<(Self, Frame)>()
            + size_of_val(&*frame.batches)
            + size_of_val(&*frame.sprites)
            + size_of_val(&*frame.vertices)
            + size_of_val(&*frame.indices)
    }
}

/// A run that outgrows the memory for it keeps every second picture, then every fourth, and so on.
#[derive(Default)]
pub(crate) struct Film {
    shots: Vec<Shot>,
    bytes: usize,
    /// The power of two that is the least number of frames between shots.
    thinnings: u32,
}

impl Film {
    pub fn wants(&self, frame: u32) -> bool {
        let is_due = |last: &Shot| frame >> self.thinnings != last.frame >> self.thinnings;
        self.shots
            .last()
            .is_none_or(|last| last.frame == frame || last.frame < frame && is_due(last))
    }

    pub fn push(&mut self, shot: Shot) {
        if !self.wants(shot.frame) {
            return;
        }
        let replaced = self.shots.pop_if(|last| last.frame == shot.frame);
        self.bytes = self.bytes + shot.bytes() - replaced.map_or(0, |old| old.bytes());
        self.shots.push(shot);
        while self.bytes > MOST_BYTES && self.shots.len() > 1 {
            self.thinnings += 1;
            let thinnings = self.thinnings;
            self.shots.dedup_by_key(|shot| shot.frame >> thinnings);
            self.bytes = self.shots.iter().map(Shot::bytes).sum();
        }
    }

    pub fn cut_at(&mut self, frame: u32) {
        self.shots.retain(|shot| shot.frame <= frame);
        self.bytes = self.shots.iter().map(Shot::bytes).sum();
    }

    /// The last that was taken by `frame`.
    pub fn at(&self, frame: u32) -> Option<&Shot> {
        self.shots.get(self.shots.partition_point(|shot| shot.frame <= frame).saturating_sub(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_film_stays_in_its_memory_and_covers_all_of_its_run() {
        let picture = Arc::new(Frame { indices: vec![0; 1 << 16], ..Frame::default() });
        let mut film = Film::default();
        for frame in 0..36_000 {
            film.push(Shot {
                frame,
                picture: picture.clone(),
                viewport_size: UVec2::ONE,
                view: None,
            });
            assert!(film.bytes <= MOST_BYTES);
        }
        assert!((0..36_000).all(|frame| frame - film.at(frame).unwrap().frame < 128));
    }
}
