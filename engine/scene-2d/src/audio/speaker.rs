use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kira::backend::{Backend, Renderer};
use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend::{Alsa, CoreAudio, PulseAudio, Wasapi};
use maudio::context::{Context, ContextBuilder};
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use parking_lot::Mutex;

/// The system's sound library, loaded at the first sound and never unloaded: that can crash a process
/// that is ending. It is locked while a device opens or closes, which miniaudio cannot do for two at once.
static SYSTEM: Mutex<Option<Context>> = Mutex::new(None);

/// Where a host has sound go. Clones are the same speaker, on any thread.
#[derive(Clone)]
pub struct Speaker {
    paused: Arc<AtomicBool>,
    capture: Option<Arc<Mutex<Option<Renderer>>>>,
}

impl Speaker {
    /// Pairs of left and right samples a second.
    pub const RATE: u32 = 48_000;

    /// The system's default device, which is not opened until the first sound.
    pub fn device() -> Self {
        Self { paused: Arc::default(), capture: None }
    }

    /// No device: the mix waits for [`Self::capture`].
    pub fn capturing() -> Self {
        Self { capture: Some(Arc::default()), ..Self::device() }
    }

    /// Holds every sound where it is. It takes no lock, so it also silences a game that hangs.
    pub fn set_paused(&self, paused: bool) {
        self.paused.store(paused, Ordering::Relaxed);
    }

    /// The next `seconds` of a capturing speaker's mix, left and right in turn, or `None` while it
    /// is not open.
    pub fn capture(&self, seconds: f64) -> Option<Vec<f32>> {
        let mut samples = vec![0.0; 2 * (seconds * f64::from(Self::RATE)).round() as usize];
        self.fill(self.capture.as_ref()?.lock().as_mut()?, &mut samples);
        Some(samples)
    }

    fn fill(&self, renderer: &mut Renderer, samples: &mut [f32]) {
        if self.paused.load(Ordering::Relaxed) {
            return samples.fill(0.0);
        }
        renderer.on_start_processing();
        renderer.process(samples, 2);
    }
}

/// A speaker as kira sees it. It is open until this is dropped.
pub(super) struct Output {
    speaker: Speaker,
    device: Option<Device<f32>>,
}

impl Backend for Output {
    type Settings = Speaker;
    type Error = maudio::MaudioError;

    fn setup(speaker: Speaker, _: usize) -> MaResult<(Self, u32)> {
        Ok((Self { speaker, device: None }, Speaker::RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> MaResult<()> {
        if let Some(capture) = &self.speaker.capture {
            *capture.lock() = Some(renderer);
            return Ok(());
        }
        let (speaker, mut system) = (self.speaker.clone(), SYSTEM.lock());
        let load = || {
            ContextBuilder::new().preferred_backends([Wasapi, CoreAudio, PulseAudio, Alsa]).build()
        };
        let context = system.take().map_or_else(load, Ok)?;
        let device = DeviceBuilder::playback()
            .f32()
            .context(system.insert(context))
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, samples| speaker.fill(&mut renderer, samples))?;
        self.device.insert(device).device_start()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.speaker.capture.iter().for_each(|capture| *capture.lock() = None);
        if let Some(device) = self.device.take() {
            let _alone = SYSTEM.lock();
            drop(device);
        }
    }
}
