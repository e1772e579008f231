use std::sync::Arc;

use glam::dvec2;
use pyssel_scene::{Mode, Node, NodeId, Result, This, Tree, methods};

use super::{Node2D, Path2D, Track};

/// Stands on its parent's path, and carries its children along it.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:path-follow-2d", icon = "route", tool)]
#[signal(reached_end, doc = "Its speed has brought it to either end of the path.")]
pub struct PathFollow2D {
    #[base]
    pub node: Node2D,
    /// How far along the path it is, in pixels.
    #[property]
    pub progress: f64,
    /// How many pixels it moves on by itself in a second of play. Below 0 it goes backwards.
    #[property]
    pub speed: f64,
    /// Go on past an end, where it would otherwise stop.
    #[property]
    pub r#loop: bool,
    /// When it loops, turn back at an end instead of jumping to the other.
    #[property]
    pub ping_pong: bool,
    /// Turn to face along the path.
    #[property]
    pub rotates: bool,
    /// Moves it along the path's direction at its place.
    #[property]
    pub h_offset: f64,
    /// Moves it across the path, to the right of the path's direction.
    #[property]
    pub v_offset: f64,
}

impl Default for PathFollow2D {
    fn default() -> Self {
        let (node, progress, speed, ping_pong, h_offset, v_offset) = Default::default();
        Self { node, progress, speed, r#loop: true, ping_pong, rotates: true, h_offset, v_offset }
    }
}

#[methods]
impl PathFollow2D {
    /// How far along the path it is, from 0 to 1.
    pub fn progress_ratio(this: &mut This<Self>) -> Result<f64> {
        let length = this.track(this.tree(), this.id()).map_or(0.0, |track| track.length());
        Ok(if length > 0.0 { this.distance(length) / length } else { 0.0 })
    }

    /// Moves it to that share of the path's length.
    pub fn set_progress_ratio(this: &mut This<Self>, ratio: f64) -> Result<()> {
        if let Some(track) = this.track(this.tree(), this.id()) {
            this.progress = ratio * track.length();
        }
        Self::animate(this, 0.0)
    }

    fn enter_tree(this: &mut This<Self>) -> Result<()> {
        Self::animate(this, 0.0)
    }

    /// In steps, so that a platform that it carries moves with what stands on it.
    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        let length = this.track(this.tree(), this.id()).map_or(0.0, |track| track.length());
        if this.tree().mode() == Mode::Edit || this.speed == 0.0 || length == 0.0 {
            return Ok(());
        }
        let (before, after) = (this.progress, this.progress + this.speed * delta);
        let is_at_end = if this.r#loop {
            let period = if this.ping_pong { 2.0 * length } else { length };
            this.progress = after.rem_euclid(period);
            let laps = |progress: f64| (progress * this.speed.signum() / length).floor();
            laps(before) != laps(after)
        } else {
            this.progress = after.clamp(0.0, length);
            this.progress != before && (after <= 0.0 || after >= length)
        };
        Self::animate(this, 0.0)?;
        if is_at_end { this.emit(Self::REACHED_END, ()) } else { Ok(()) }
    }

    /// Follows whatever has changed its progress or its path.
    fn animate(this: &mut This<Self>, _: f64) -> Result<()> {
        let Some(track) = this.track(this.tree(), this.id()) else { return Ok(()) };
        let (point, direction) = track.sample(this.distance(track.length()));
        let position = point + direction.rotate(dvec2(this.h_offset, this.v_offset));
        let rotation = if this.rotates { direction.to_angle() } else { this.rotation };
        if (position, rotation) != (this.position, this.rotation) {
            (this.position, this.rotation) = (position, rotation);
        }
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let warning = "It has no path to follow. Make it a child of a Path2D.";
        Vec::from_iter(self.track(tree, id).is_none().then(|| warning.into()))
    }

    fn track(&self, tree: &Tree, id: NodeId) -> Option<Arc<Track>> {
        Some(tree.get::<Path2D>(tree[id].parent()?)?.track())
    }

    /// Its progress, brought within a path of that length.
    fn distance(&self, length: f64) -> f64 {
        match self.r#loop && length > 0.0 && !(0.0..=length).contains(&self.progress) {
            true if self.ping_pong => {
                length - (self.progress.rem_euclid(2.0 * length) - length).abs()
            }
            true => self.progress.rem_euclid(length),
            false => self.progress.clamp(0.0, length),
        }
    }
}
