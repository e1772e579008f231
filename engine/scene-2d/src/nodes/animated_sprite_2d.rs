use glam::DVec2;
use pyssel_scene::{Color, Node, NodeId, ProjectPath, Res, Result, This, Tree, methods, refuse};

use super::{Node2D, SpriteAnimation, SpriteFrames};
use crate::{Canvas, Rect, Texture};

/// Six sixtieths must make a tenth, however they round.
const ROUNDING: f64 = 1e-9;

/// Shows animations, frame by frame. Select it to edit them in the Frames dock.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:animated-sprite-2d", icon = "film")]
#[signal(animation_finished, doc = "An animation that does not loop has shown its last frame.")]
#[signal(animation_looped, doc = "An animation has come round to its first frame.")]
#[signal(frame_changed, doc = "Time has moved the animation on to another frame.")]
pub struct AnimatedSprite2D {
    #[base]
    pub node: Node2D,
    /// The animations that it can show.
    #[property]
    pub sprite_frames: Option<Res<SpriteFrames>>,
    /// The name of the animation that it shows. With none, it shows the first.
    #[property]
    pub animation: String,
    /// The frame that it shows, counted from 0.
    #[property]
    pub frame: u32,
    /// Start playing in the node's first frame.
    #[property]
    pub autoplay: bool,
    /// Multiplies every animation's speed.
    #[property(range(0.0, 4.0))]
    pub speed_scale: f64,
    /// Whether the node's position is the picture's centre, or else its top left corner.
    #[property]
    pub centered: bool,
    /// Moves the picture away from the node's position, about which it still turns.
    #[property(offset)]
    pub offset: DVec2,
    /// Mirrors the picture from left to right.
    #[property]
    pub flip_h: bool,
    /// Mirrors the picture from top to bottom.
    #[property]
    pub flip_v: bool,
    /// `None` until it is played or stopped, while autoplay decides.
    pub playing: Option<bool>,
    /// How much of the frame's duration has passed.
    pub frame_progress: f64,
}

impl Default for AnimatedSprite2D {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            sprite_frames: None,
            animation: String::new(),
            frame: 0,
            autoplay: true,
            speed_scale: 1.0,
            centered: true,
            offset: DVec2::ZERO,
            flip_h: false,
            flip_v: false,
            playing: None,
            frame_progress: 0.0,
        }
    }
}

#[methods]
impl AnimatedSprite2D {
    /// Plays the animation of that name, or with none the one that it shows. One that is under way
    /// goes on, and any other starts from its first frame.
    pub fn play(this: &mut This<Self>, name: Option<String>) -> Result<()> {
        let name = name.as_deref().unwrap_or(&this.animation);
        let Some(wanted) = this.find(name) else { refuse!("it has no animation \"{name}\"") };
        let is_same = this.shown().is_some_and(|shown| *shown == *wanted);
        if !is_same || this.has_finished(&wanted.read()) {
            (this.frame, this.frame_progress) = (0, 0.0);
        }
        if this.animation != wanted.read().title {
            this.animation.clone_from(&wanted.read().title);
        }
        if this.playing != Some(true) {
            this.playing = Some(true);
        }
        Ok(())
    }

    /// Holds the frame that it shows.
    pub fn pause(this: &mut This<Self>) -> Result<()> {
        this.playing = Some(false);
        Ok(())
    }

    /// Stops, and goes back to the first frame.
    pub fn stop(this: &mut This<Self>) -> Result<()> {
        (this.playing, this.frame, this.frame_progress) = (Some(false), 0, 0.0);
        Ok(())
    }

    /// Whether time moves the animation on.
    pub fn is_playing(this: &mut This<Self>) -> Result<bool> {
        Ok(this.playing.unwrap_or(this.autoplay))
    }

    fn animate(this: &mut This<Self>, delta: f64) -> Result<()> {
        let is_playing = Self::is_playing(this)?;
        let Some(shown) = this.shown().filter(|_| is_playing) else { return Ok(()) };
        let (frame, looped, finished) = {
            let animation = shown.read();
            let Some(frame) = animation.frames.get(this.frame_in(&animation)) else {
                return Ok(());
            };
            let rate = (animation.speed * this.speed_scale).clamp(0.0, 1e9);
            let progress = this.frame_progress + delta * rate;
            if progress + ROUNDING < frame.read().span() {
                // Nothing that is drawn has changed.
                let id = this.id();
                let sprite = this.tree_mut().get_mut_quietly::<Self>(id);
                sprite.into_iter().for_each(|sprite| sprite.frame_progress = progress);
                return Ok(());
            }
            let time = animation.start_of(this.frame_in(&animation)) + progress + ROUNDING;
            let (is_past_end, loops) = (time >= animation.length(), animation.r#loop);
            let (frame, left) =
                animation.frame_at(if loops { time % animation.length() } else { time });
            this.frame_progress = left;
            (frame as u32, is_past_end && loops, is_past_end && !loops)
        };
        this.playing = Some(!finished);
        let changed = std::mem::replace(&mut this.frame, frame) != frame;
        let signals = [Self::FRAME_CHANGED, Self::ANIMATION_LOOPED, Self::ANIMATION_FINISHED];
        let due = signals.into_iter().zip([changed, looped, finished]).filter(|(_, due)| *due);
        due.into_iter().try_for_each(|(signal, _)| this.emit(signal, ()))
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let Some((texture, mut source, target)) = this.picture() else { return Ok(()) };
        if this.flip_h {
            std::mem::swap(&mut source.min.x, &mut source.max.x);
        }
        if this.flip_v {
            std::mem::swap(&mut source.min.y, &mut source.max.y);
        }
        canvas.draw_image_region(&texture.read().image, source, target, Color::WHITE);
        canvas.name_if_missing(&texture, target);
        Ok(())
    }

    /// The frame's image, its pixels in that, and where they go in the node's own space.
    pub fn picture(&self) -> Option<(Res<Texture>, Rect, Rect)> {
        let animation = self.shown()?;
        let animation = animation.read();
        let frame = animation.frames.get(self.frame_in(&animation))?.read();
        let (texture, source) = frame.picture()?;
        let corner = if self.centered { self.offset - source.size() / 2.0 } else { self.offset };
        Some((texture, source, Rect::from_corners(corner, corner + source.size())))
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        match self.shown() {
            Some(shown) if !shown.read().frames.is_empty() => Vec::from_iter(
                self.missing_image().map(|path| format!("{path} is missing, or cannot be read.")),
            ),
            None if self.find("").is_some() => {
                vec![format!("Its frames have no animation \"{}\".", self.animation)]
            }
            _ => vec!["It has no frames to show. Add some in the Frames dock.".into()],
        }
    }

    pub fn has_animation(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The animation that it shows.
    pub fn shown(&self) -> Option<Res<SpriteAnimation>> {
        self.find(&self.animation)
    }

    /// The first among all its animations.
    fn missing_image(&self) -> Option<ProjectPath> {
        let animations = self.sprite_frames.as_ref()?.read().animations.clone();
        let frames = animations.iter().flat_map(|animation| animation.read().frames.clone());
        let mut textures = frames.filter_map(|frame| frame.read().texture.clone());
        textures.find(|texture| texture.read().image.is_missing())?.path().cloned()
    }

    fn find(&self, name: &str) -> Option<Res<SpriteAnimation>> {
        self.sprite_frames.as_ref()?.read().animation(name)
    }

    /// A frame past an animation's end stands for its last.
    fn frame_in(&self, animation: &SpriteAnimation) -> usize {
        (self.frame as usize).min(animation.frames.len().saturating_sub(1))
    }

    fn has_finished(&self, animation: &SpriteAnimation) -> bool {
        let time = animation.start_of(self.frame_in(animation)) + self.frame_progress;
        !animation.r#loop && time + ROUNDING >= animation.length()
    }
}
