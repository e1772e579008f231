//! Long work, on a thread of its own, with its progress and Cancel.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use egui::mutex::Mutex;
use pyssel::{Error, Result, refuse};

use super::{Dialog, Outcome, open};
use crate::shell::Shell;
use crate::theme;

/// Work that ends sooner shows no dialog.
const PATIENCE: Duration = Duration::from_millis(250);
const UPDATE_EVERY: Duration = Duration::from_millis(100);

/// How work tells of itself, and learns that it is not wanted.
#[derive(Default, Clone)]
pub struct Progress {
    state: Arc<Mutex<(f32, String)>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// `done` is from 0 to 1. It is an error once the work has been cancelled.
    pub fn report(&self, done: f32, doing: &str) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            refuse!("it was cancelled");
        }
        let state = &mut *self.state.lock();
        state.0 = done;
        doing.clone_into(&mut state.1);
        Ok(())
    }
}

type Finish<T> = Box<dyn FnOnce(&mut Shell, T) -> Result<()>>;

struct Working<T> {
    title: String,
    started: Instant,
    progress: Progress,
    result: Receiver<Result<T>>,
    finish: Option<Finish<T>>,
}

/// Does `work` while the window goes on drawing but takes no edits, and gives its result to `finish`.
/// After Cancel there is no `finish`, so `work` itself must change nothing.
pub fn in_background<T: Send + 'static>(
    shell: &mut Shell,
    title: impl Into<String>,
    work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    finish: impl FnOnce(&mut Shell, T) -> Result<()> + 'static,
) {
    let (progress, (sender, result)) = (Progress::default(), crossbeam_channel::bounded(1));
    let (context, shared) = (shell.context.clone(), progress.clone());
    std::thread::spawn(move || {
        _ = sender.send(Error::catch(|| work(&shared)));
        context.request_repaint();
    });
    let (title, finish) = (title.into(), Some(Box::new(finish) as _));
    open(shell, Working { title, started: Instant::now(), progress, result, finish });
}

impl<T: 'static> Dialog for Working<T> {
    fn title(&self) -> &str {
        &self.title
    }

    fn is_costly_to_lose(&self) -> bool {
        true
    }

    fn is_work(&self) -> bool {
        true
    }

    fn is_visible(&self) -> bool {
        self.started.elapsed() > PATIENCE
    }

    fn show(&mut self, ui: &mut egui::Ui, _: &mut Shell) -> Outcome {
        let (done, doing) = self.progress.state.lock().clone();
        ui.add(egui::Label::new(doing).truncate());
        ui.add(egui::ProgressBar::new(done).desired_height(8.0));
        ui.add_space(2.0 * theme::GAP);
        ui.ctx().request_repaint_after(UPDATE_EVERY);
        // Not one of `buttons`: Enter, which began the work, may still be held.
        if ui.button("Cancel").clicked() {
            return Outcome::Cancelled;
        }
        match self.result.try_recv().ok().and_then(|result| Some((result, self.finish.take()?))) {
            Some((result, finish)) => Outcome::Done(Box::new(|shell| {
                let outcome = result.and_then(|result| finish(shell, result));
                shell.report(outcome);
            })),
            None => Outcome::StillOpen,
        }
    }
}

impl<T> Drop for Working<T> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }
}
