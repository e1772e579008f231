use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Weak};

use kira::sound::FromFileError;
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::StreamingSoundData;
use parking_lot::Mutex;
use pyssel_scene::{Declared, Error, FileType, Resource, Result, file, refuse};

/// A WAV or Ogg Vorbis file. One that cannot be read is silent, and has no length.
#[derive(Resource, Default)]
#[class(name = "pyssel/scene-2d:sound", icon = "music", internal)]
pub struct Sound {
    pub(super) samples: Option<Arc<StaticSoundData>>,
}

impl Sound {
    /// A sound is held decoded, at 8 bytes a sample. This is ten minutes at 48 kHz.
    pub const MAX_SAMPLES: usize = 600 * 48_000;

    /// Reads a WAV or an Ogg Vorbis file, whatever its extension.
    pub fn load(path: &Path) -> Result<Self> {
        // Each run loads its own resources, and must not wait for music that the editor has decoded.
        static DECODED: Mutex<Vec<(u64, Weak<StaticSoundData>)>> = Mutex::new(Vec::new());
        let bytes: Arc<[u8]> = file::read_bytes(path)?.into();
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let key = hasher.finish();
        let known = DECODED.lock().iter().filter(|(k, _)| *k == key).find_map(|(_, s)| s.upgrade());
        if known.is_some() {
            return Ok(Self { samples: known });
        }
        // The decoders panic on some broken headers.
        let samples = Arc::new(Error::catch(|| decode(bytes)).map_err(|e| e.in_file(path))?);
        let mut decoded = DECODED.lock();
        decoded.retain(|(_, samples)| samples.strong_count() > 0);
        decoded.push((key, Arc::downgrade(&samples)));
        Ok(Self { samples: Some(samples) })
    }

    /// Whether this stands in for a file that could not be read.
    pub fn is_missing(&self) -> bool {
        self.samples.is_none()
    }

    /// In seconds.
    pub fn length(&self) -> f64 {
        self.samples.as_ref().map_or(0.0, |samples| samples.duration().as_secs_f64())
    }

    pub(super) fn file_type() -> FileType {
        let load = |path: &Path| Ok(Box::new(Self::load(path)?) as _);
        FileType { class: Self::class(), extensions: &["wav", "ogg"], load }
    }
}

fn decode(bytes: Arc<[u8]>) -> Result<StaticSoundData> {
    let broken = |error: FromFileError| {
        Error::new(format!("cannot read the sound as WAV or Ogg Vorbis: {error}"))
    };
    // The header alone gives the length, so nothing past the limit is decoded.
    let header = StreamingSoundData::from_cursor(Cursor::new(bytes.clone()));
    if header.map_or(bytes.len() / 2, |header| header.num_frames()) > Sound::MAX_SAMPLES {
        refuse!("the sound is past the limit of {} samples, or ten minutes", Sound::MAX_SAMPLES);
    }
    let samples = StaticSoundData::from_cursor(Cursor::new(bytes)).map_err(broken)?;
    if samples.frames.is_empty() || samples.sample_rate == 0 {
        refuse!("the sound has no samples");
    }
    Ok(samples)
}
