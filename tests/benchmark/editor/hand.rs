//! Gives the editor input events, frame by frame. A job is a future that is polled between frames.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use pyssel_editor::{Application, Editor, FileDialogs, Graphics};

use super::{edits, jobs, play, single};
use crate::workload::Workload;

/// Prints the samples of one process, which was started at `launched_ms`.
pub fn run_sample(workload: &Workload, launched_ms: f64, kind: super::Job) -> Result<()> {
    let mut opened = workload.folder.join("pyssel/bullet.scene");
    if matches!(kind, super::Job::Play | super::Job::Rounds) {
        opened = workload.folder.join("platformer");
        play::make_project(&opened)?;
    }
    if kind == super::Job::Edits {
        edits::write_tile_scene(&workload.folder.join("pyssel"))?;
    }
    let registry = pyssel::registry().with_class::<edits::Unit>().with_class::<edits::Stats>();
    let start = Editor::load(&opened, registry.into(), None)?;
    let nodes = workload.nodes;
    let create = move |context: &egui::Context, graphics: &Graphics| {
        let hand = Rc::new(Hand {
            editor: Editor::new(context, graphics, start, FileDialogs::System).into(),
            context: context.clone(),
            last_change: Instant::now().into(),
            events: RefCell::default(),
            own_time: RefCell::default(),
            named: RefCell::default(),
        });
        let job: Job = match kind {
            super::Job::Play => Box::pin(play::run(hand.clone())),
            super::Job::Rounds => Box::pin(play::run_rounds(hand.clone())),
            super::Job::Edits => Box::pin(edits::run(hand.clone())),
            super::Job::Single => Box::pin(single::run(hand.clone(), nodes)),
            super::Job::Level => Box::pin(jobs::run(hand.clone(), nodes, launched_ms)),
        };
        Driven { hand, job }
    };
    Ok(pyssel_editor::run_in_window(create)?)
}

pub struct Hand {
    pub editor: RefCell<Editor>,
    pub context: egui::Context,
    events: RefCell<Vec<Event>>,
    own_time: RefCell<Duration>,
    /// When a new picture was last shown.
    last_change: RefCell<Instant>,
    /// Each widget's name and centre, when [`Self::find`] last looked.
    named: RefCell<Vec<(String, Pos2)>>,
}

type Job = Pin<Box<dyn Future<Output = Result<jobs::Log>>>>;

pub fn key(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

impl Hand {
    /// Ends when the frame is drawn. Gives the editor's own milliseconds, without the driver's.
    pub async fn frame(&self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.events.borrow_mut().extend(events);
        self.context.request_repaint();
        let mut is_drawn = false;
        std::future::poll_fn(|_| match std::mem::replace(&mut is_drawn, true) {
            true => Poll::Ready(self.own_time.take().as_secs_f64() * 1e3),
            false => Poll::Pending,
        })
        .await
    }

    /// Gives the editor's own milliseconds.
    pub async fn press(&self, modifiers: Modifiers, key: Key) -> f64 {
        self.frame(self::key(modifiers, key)).await
    }

    /// The editor's own milliseconds in the slowest of the frames that `events` lead to.
    pub async fn slowest(&self, events: impl IntoIterator<Item = Event>) -> f64 {
        let mut slowest = self.frame(events).await;
        for _ in 0..5 {
            slowest = slowest.max(self.frame([]).await);
        }
        slowest
    }

    /// The centre of the lowest widget that has this accessible name.
    pub async fn find(&self, name: &str) -> Result<Pos2> {
        self.context.enable_accesskit();
        self.frame([]).await;
        self.context.disable_accesskit();
        let places = self.named.take().into_iter().filter(|(own, _)| own == name);
        let lowest = places.map(|(_, place)| place).max_by(|a, b| a.y.total_cmp(&b.y));
        lowest.with_context(|| format!("nothing is named {name}"))
    }

    pub async fn button(&self, button: PointerButton, pos: Pos2, pressed: bool) {
        let modifiers = Modifiers::NONE;
        self.frame([Event::PointerMoved(pos)]).await;
        self.frame([Event::PointerButton { pos, button, pressed, modifiers }]).await;
        self.settle().await;
    }

    /// Opens a picker and types in it, so that Enter picks.
    pub async fn search(&self, modifiers: Modifiers, text: &str) {
        self.press(modifiers, Key::P).await;
        self.settle().await;
        self.frame([Event::Text(text.into())]).await;
        self.settle().await;
    }

    pub async fn until(&self, what: &str, holds: impl Fn(&Editor) -> bool) -> Result<()> {
        let start = Instant::now();
        while !holds(&self.editor.borrow()) {
            ensure!(start.elapsed().as_secs() < 20, "never: {what}");
            self.frame([]).await;
        }
        Ok(())
    }

    /// The milliseconds from `start` to the last picture before three frames that change nothing.
    pub async fn until_still(&self, start: Instant) -> f64 {
        let mut quiet = 0;
        while quiet < 3 {
            let before = *self.last_change.borrow();
            self.frame([]).await;
            quiet = if *self.last_change.borrow() == before { quiet + 1 } else { 0 };
        }
        (*self.last_change.borrow() - start).as_secs_f64() * 1e3
    }

    pub async fn settle(&self) {
        self.aside(|| std::thread::sleep(Duration::from_millis(400))).await;
    }

    /// Does `work` on another thread, while the editor draws only the frames that it asks for.
    pub async fn aside<T: Send + 'static>(&self, work: fn() -> T) -> T {
        let (context, (sender, receiver)) = (self.context.clone(), std::sync::mpsc::channel());
        std::thread::spawn(move || {
            _ = sender.send(work());
            context.request_repaint();
        });
        std::future::poll_fn(|_| receiver.try_recv().map_or(Poll::Pending, Poll::Ready)).await
    }
}

struct Driven {
    hand: Rc<Hand>,
    job: Job,
}

impl Application for Driven {
    fn prepare_input(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if let Poll::Ready(log) = self.job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            match &log {
                Ok(log) => println!("{}", serde_json::json!(log)),
                Err(error) => eprintln!("{error:#}"),
            }
            std::process::exit(log.is_err().into());
        }
        // There is no window manager to give it the keyboard.
        input.focused = true;
        input.events.append(&mut self.hand.events.borrow_mut());
        self.hand.own_time.take();
        self.hand.editor.borrow_mut().prepare_input(context, input);
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        let start = Instant::now();
        self.hand.editor.borrow_mut().show(ui);
        *self.hand.own_time.borrow_mut() += start.elapsed();
        *self.hand.named.borrow_mut() = ui.ctx().viewport(|viewport| {
            let pass = &viewport.this_pass;
            let nodes = pass.accesskit_state.iter().flat_map(|state| &state.nodes);
            let place = |id| Some(pass.widgets.get(id)?.rect.center());
            nodes.filter_map(|(id, node)| Some((node.label()?.into(), place(*id)?))).collect()
        });
    }

    fn picture_changed(&mut self) {
        *self.hand.last_change.borrow_mut() = Instant::now();
    }
}
