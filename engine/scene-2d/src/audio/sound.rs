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
        let mut bytes = file::read_bytes(path)?;
        fill_in_wav_sizes(&mut bytes);
        let bytes: Arc<[u8]> = bytes.into();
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

/// A program that writes a WAV to a pipe cannot go back to give its sizes, and leaves them at zero
/// or at about the greatest. The samples then run to the end of the file.
fn fill_in_wav_sizes(bytes: &mut [u8]) -> Option<()> {
    let size_at = |at: usize| Some(u32::from_le_bytes(*bytes.get(at + 4..)?.first_chunk()?));
    let length = u32::try_from(bytes.len()).ok().filter(|_| bytes.starts_with(b"RIFF"))?;
    let mut chunk = 12;
    while !bytes.get(chunk..)?.starts_with(b"data") {
        chunk += 8 + (size_at(chunk)? as usize).next_multiple_of(2);
    }
    if !(1..0x7FFF_0000).contains(&size_at(chunk)?) && size_at(0)? != length - 8 {
        for at in [0, chunk] {
            bytes[at + 4..at + 8].copy_from_slice(&(length - 8 - at as u32).to_le_bytes());
        }
    }
    Some(())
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
