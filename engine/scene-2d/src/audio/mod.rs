//! Sound. What a run can see of it follows the tree's clock, and the device only listens.
//!
//! ```text
//! AudioPlayer ──▶ Voice ──▶ Mixer ──▶ Speaker
//! the tree's time  kira's sound  kira       the host's: a device, or a capture
//! ```

mod mixer;
mod player;
mod sound;
mod speaker;

pub use mixer::{Mixer, Tone, Voice};
pub use player::{AudioPlayer, TreeAudio};
use pyssel_scene::Registry;
pub use sound::Sound;
pub use speaker::Speaker;

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with_file_type(Sound::file_type()).with_class::<AudioPlayer>()
}
