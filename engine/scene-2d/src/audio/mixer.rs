use kira::sound::static_sound::StaticSoundHandle;
use kira::sound::{PlaybackState, Region};
use kira::{AudioManager, AudioManagerSettings, Tween};

use super::speaker::Output;
use super::{Sound, Speaker};

/// Plays sounds through a speaker, which it opens at the first. All end when it is dropped.
pub struct Mixer {
    /// Until the first sound. If it cannot be opened then, the mixer stays silent.
    unopened: Option<Speaker>,
    manager: Option<AudioManager<Output>>,
}

/// How a sound is played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tone {
    pub volume_db: f64,
    pub pitch_scale: f64,
    pub looping: bool,
}

/// A sound that has been started. Dropping this lets it play on.
pub struct Voice {
    handle: StaticSoundHandle,
    tone: Tone,
}

impl Mixer {
    pub fn new(speaker: Speaker) -> Self {
        Self { unopened: Some(speaker), manager: None }
    }

    /// Starts `from` seconds in. `None` means silence: there is no device, the sound is missing, or
    /// 128 are playing.
    pub fn play(&mut self, sound: &Sound, tone: Tone, from: f64) -> Option<Voice> {
        let samples = sound.samples.as_ref()?;
        if let Some(speaker) = self.unopened.take() {
            let settings = AudioManagerSettings {
                capacities: Default::default(),
                main_track_builder: Default::default(),
                internal_buffer_size: 128,
                backend_settings: speaker,
            };
            self.manager = AudioManager::new(settings).ok();
        }
        let data = samples.volume(tone.decibels()).playback_rate(tone.pitch_scale);
        let data = data.loop_region(tone.region()).start_position(from);
        Some(Voice { handle: self.manager.as_mut()?.play(data).ok()?, tone })
    }
}

impl Tone {
    pub const PLAIN: Self = Self { volume_db: 0.0, pitch_scale: 1.0, looping: false };

    fn decibels(self) -> f32 {
        self.volume_db.clamp(-80.0, 24.0) as f32
    }

    fn region(self) -> Option<Region> {
        self.looping.then(|| Region::from(..))
    }
}

// kira's default tween takes 10 ms, which keeps a change from clicking.
impl Voice {
    pub fn set_tone(&mut self, tone: Tone) {
        if std::mem::replace(&mut self.tone, tone) != tone {
            self.handle.set_volume(tone.decibels(), Tween::default());
            self.handle.set_playback_rate(tone.pitch_scale, Tween::default());
            self.handle.set_loop_region(tone.region());
        }
    }

    pub fn stop(mut self) {
        self.handle.stop(Tween::default());
    }

    /// Lets it end by itself, or stops it if it never would.
    pub fn let_go(self) {
        if self.tone.looping {
            self.stop();
        }
    }

    /// By the device's clock, so nothing in a game may depend on it.
    pub fn has_ended(&self) -> bool {
        self.handle.state() == PlaybackState::Stopped
    }
}
