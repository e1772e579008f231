//! Hearing a sound from the Files dock.

use std::path::PathBuf;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use pyssel::{Error, Mixer, ProjectPath, Sound, Speaker, Tone};

/// A sound that is being played, on a thread of its own: decoding music takes a while. Dropping this
/// stops it and closes the device.
pub struct Listening {
    pub path: ProjectPath,
    _alive: Sender<()>,
    outcome: Receiver<pyssel::Result<()>>,
}

impl Listening {
    pub fn start(context: &egui::Context, path: ProjectPath, file: PathBuf) -> Self {
        let (alive, dropped) = crossbeam_channel::bounded(0);
        let ((ended, outcome), context) = (crossbeam_channel::bounded(1), context.clone());
        std::thread::spawn(move || {
            _ = ended.send(play(&file, &dropped));
            context.request_repaint();
        });
        Self { path, _alive: alive, outcome }
    }

    /// How it went, once it is over.
    pub fn outcome(&self) -> Option<pyssel::Result<()>> {
        self.outcome.try_recv().ok()
    }
}

fn play(file: &std::path::Path, dropped: &Receiver<()>) -> pyssel::Result<()> {
    let mut mixer = Mixer::new(Speaker::device());
    let voice = mixer.play(&Sound::load(file)?, Tone::PLAIN, 0.0);
    let voice = voice.ok_or_else(|| Error::new("no sound device could be opened"))?;
    let wait =
        || dropped.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout);
    while !voice.has_ended() && wait() {}
    // The device still holds the last of it.
    wait();
    Ok(())
}
