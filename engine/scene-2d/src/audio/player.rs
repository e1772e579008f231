use glam::dvec2;
use pyssel_scene::{Color, Mode, Node, NodeId, Res, Result, This, Tree, methods};
use rustc_hash::FxHashMap;

use super::{Mixer, Sound, Speaker, Tone, Voice};
use crate::{Canvas, Node2D, Rect};

/// Plays a sound, equally loud wherever the node stands. A sound that does not loop rings on if the
/// node is freed, so a coin can be heard after it has gone.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:audio-player", icon = "volume-2")]
#[signal(finished, doc = "The sound has reached its end, and does not loop.")]
pub struct AudioPlayer {
    #[base]
    pub node: Node2D,
    /// The WAV or Ogg file to play.
    #[property]
    pub stream: Option<Res<Sound>>,
    /// In decibels: 0 is as recorded, -6 about half as strong, and -60 silent.
    #[property(range(-60.0, 24.0))]
    pub volume_db: f64,
    /// How fast it plays: 2 is twice as fast, and an octave higher.
    #[property(range(0.01, 4.0))]
    pub pitch_scale: f64,
    /// Start again at the end.
    #[property]
    pub r#loop: bool,
    /// Start in the node's first frame.
    #[property]
    pub autoplay: bool,
    /// Set by the first frame, `play` or `stop`, after which autoplay has no say.
    pub has_begun: bool,
    /// The sound that is playing, and how many seconds into it.
    pub playback: Option<(Res<Sound>, f64)>,
}

impl Default for AudioPlayer {
    fn default() -> Self {
        let (node, stream, r#loop, autoplay, has_begun, playback) = Default::default();
        Self {
            node,
            stream,
            volume_db: 0.0,
            pitch_scale: 1.0,
            r#loop,
            autoplay,
            has_begun,
            playback,
        }
    }
}

#[methods]
impl AudioPlayer {
    /// Plays the sound from its start, even if it is playing already.
    pub fn play(this: &mut This<Self>) -> Result<()> {
        Self::stop(this)?;
        this.playback = this.stream.clone().map(|sound| (sound, 0.0));
        Self::update_voice(this);
        Ok(())
    }

    /// Stops the sound, without emitting finished.
    pub fn stop(this: &mut This<Self>) -> Result<()> {
        (this.has_begun, this.playback) = (true, None);
        Self::take_voice(this).into_iter().for_each(Voice::stop);
        Ok(())
    }

    /// Whether the sound has started, and has neither finished nor been stopped.
    pub fn is_playing(this: &mut This<Self>) -> Result<bool> {
        Ok(this.playback.is_some())
    }

    /// How many seconds into the sound it is, or 0 if it is not playing.
    pub fn playback_position(this: &mut This<Self>) -> Result<f64> {
        Ok(this.playback.as_ref().map_or(0.0, |(_, position)| *position))
    }

    fn animate(this: &mut This<Self>, delta: f64) -> Result<()> {
        if this.autoplay && !this.has_begun {
            Self::play(this)?;
        }
        let Some((sound, position)) = &this.playback else { return Ok(()) };
        if this.stream.as_deref() != Some(sound) {
            return Self::stop(this);
        }
        let (sound, tone) = (sound.clone(), this.tone());
        let (length, position) = (sound.read().length(), position + delta * tone.pitch_scale);
        if position < length || tone.looping && length > 0.0 {
            this.playback = Some((sound, position % length));
            Self::update_voice(this);
            return Ok(());
        }
        // The device runs a little behind the tree, and plays the end out.
        this.playback = None;
        Self::take_voice(this).into_iter().for_each(Voice::let_go);
        this.emit(Self::FINISHED, ())
    }

    /// A loop goes on from the same place if the node joins the tree again.
    fn exit_tree(this: &mut This<Self>) -> Result<()> {
        Self::take_voice(this).into_iter().for_each(Voice::let_go);
        if !this.r#loop {
            this.playback = None;
        }
        Ok(())
    }

    fn mode_changed(this: &mut This<Self>) -> Result<()> {
        Self::take_voice(this).into_iter().for_each(Voice::stop);
        Ok(())
    }

    /// A sound that cannot be read shows in the editor as a crossed-out speaker, with its name.
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let Some(name) = this.missing_file().filter(|_| this.tree().mode() == Mode::Edit) else {
            return Ok(());
        };
        let (pink, dark) = (Color::rgb(1.0, 0.0, 1.0), Color::rgb(0.125, 0.125, 0.125));
        canvas.rounded_rect(Rect::new(-8.0, -8.0, 16.0, 16.0), 2.0, dark);
        let speaker = [(-6., -2.), (-3., -2.), (0., -5.), (0., 5.), (-3., 2.), (-6., 2.)];
        canvas.polygon(&speaker.map(Into::into), pink);
        for y in [-2.0, 2.0] {
            canvas.line(&[dvec2(2.0, y), dvec2(6.0, -y)], 1.0, pink);
        }
        canvas.draw_text(&name, dvec2(-8.0, 9.0), 10.0, pink);
        Ok(())
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        let none = "It has no sound. Give its Stream a WAV or Ogg file.";
        let unreadable = |name| format!("The sound {name} is missing or cannot be read.");
        let warnings = self.stream.is_none().then(|| none.into());
        warnings.into_iter().chain(self.missing_file().map(unreadable)).collect()
    }
}

impl AudioPlayer {
    fn tone(&self) -> Tone {
        // The mixer's work grows with the pitch.
        let pitch_scale = self.pitch_scale.clamp(0.01, 16.0);
        Tone { volume_db: self.volume_db, pitch_scale, looping: self.r#loop }
    }

    fn missing_file(&self) -> Option<String> {
        Some(self.stream.as_ref().filter(|sound| sound.read().is_missing())?.path()?.to_string())
    }

    /// Has the speaker follow the playback, wherever that has got to.
    fn update_voice(this: &mut This<Self>) {
        let (id, tone, tree) = (this.id(), this.tone(), this.tree());
        let is_audible = tree.mode() == Mode::Play && tree[id].is_inside_tree();
        let Some((sound, position)) = this.playback.clone().filter(|_| is_audible) else { return };
        this.tree_mut().with_system(|audio: &mut Audio, _| {
            let Some(mixer) = &mut audio.mixer else { return };
            let start = || mixer.play(&sound.read(), tone, position);
            audio.voices.entry(id).or_insert_with(start).iter_mut().for_each(|v| v.set_tone(tone));
        });
    }

    fn take_voice(this: &mut This<Self>) -> Option<Voice> {
        let id = this.id();
        this.tree_mut().with_system(|audio: &mut Audio, _| audio.voices.remove(&id)).flatten()
    }
}

#[derive(Default)]
struct Audio {
    /// Holds `None` for a sound that the mixer turned down, so that it is not tried again.
    voices: FxHashMap<NodeId, Option<Voice>>,
    mixer: Option<Mixer>,
}

/// A tree's sound.
pub trait TreeAudio {
    /// A tree is silent until it has a speaker, and runs the same with and without one. Sounds that
    /// are under way join in from where they have got to.
    fn set_speaker(&mut self, speaker: Option<Speaker>);

    /// Plays a sound once, with no node to stop it or to tell of its end.
    fn play_sound(&mut self, sound: &Res<Sound>);
}

impl TreeAudio for Tree {
    fn set_speaker(&mut self, speaker: Option<Speaker>) {
        self.with_system(|audio: &mut Audio, _| {
            *audio = Audio { voices: FxHashMap::default(), mixer: speaker.map(Mixer::new) };
        });
    }

    fn play_sound(&mut self, sound: &Res<Sound>) {
        self.with_system(|audio: &mut Audio, tree| {
            let mixer = audio.mixer.as_mut().filter(|_| tree.mode() == Mode::Play);
            mixer.and_then(|mixer| mixer.play(&sound.read(), Tone::PLAIN, 0.0));
        });
    }
}
