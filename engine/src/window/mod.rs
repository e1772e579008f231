//! Runs a tree in a window of its own.

mod keys;
mod scaling;
mod screen;
mod surface;

use std::time::{Duration, Instant};

use pyssel_scene::{
    Button, Color, DVec2, Error, InputEvent, Project, Result, Scaling, Tree, TreeWindow, UVec2,
    dvec2,
};
use pyssel_scene_2d::{Frame, Rect, Speaker, Tree2D, TreeAudio};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseScrollDelta, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

pub use self::scaling::{fit_viewport, scale_viewport};
use self::screen::Screen;
pub use self::surface::{PixelRect, Surface};
use crate::Gamepads;

/// How long a tree waits for its next frame when the last one drew nothing new, and so did not
/// wait for the display.
const STILL_FRAME: Duration = Duration::from_micros(16_667);
/// Keeps a game from spinning where presenting does not wait for the display.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// A gap between frames that is longer than this counts as a sleep.
const SLEEP: Duration = Duration::from_millis(50);
const PIXELS_PER_NOTCH: f64 = 40.0;

#[derive(Debug, Clone)]
pub struct RunOptions {
    pub title: String,
    pub background: Color,
    pub scaling: Scaling,
    /// How many times the viewport's size the window is as it opens.
    pub zoom: u32,
    /// Ends the run after this many frames.
    pub frames: Option<u64>,
    /// Runs frames of a sixtieth of a second as fast as they can be drawn, for timing a game.
    pub is_unthrottled: bool,
}

impl RunOptions {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::from(&Project::default()) }
    }
}

impl From<&Project> for RunOptions {
    fn from(project: &Project) -> Self {
        Self {
            title: project.name.clone(),
            background: project.background,
            scaling: project.scaling,
            zoom: project.window_zoom,
            frames: None,
            is_unthrottled: false,
        }
    }
}

/// Plays `tree` in a window of its viewport's size, until the tree quits or the window is closed.
/// Call it once, on the main thread.
pub fn run(tree: Tree, options: RunOptions) -> Result<()> {
    host(tree, options, None)
}

/// As [`run`], but `drive` is given the seconds that pass and runs the frames itself, as a replay
/// does. The window's input does not reach the tree.
pub fn run_driven(
    tree: Tree,
    options: RunOptions,
    drive: impl FnMut(&mut Tree, f64) -> Result<()> + 'static,
) -> Result<()> {
    // A viewport of another size would make another run.
    let resizes = matches!(options.scaling, Scaling::Expand | Scaling::Off);
    let scaling = if resizes { Scaling::Fit } else { options.scaling };
    host(tree, RunOptions { scaling, ..options }, Some(Box::new(drive)))
}

type Driver = Box<dyn FnMut(&mut Tree, f64) -> Result<()>>;

fn host(mut tree: Tree, options: RunOptions, driver: Option<Driver>) -> Result<()> {
    // winit panics if a library that it loads is missing.
    let events = Error::catch(|| EventLoop::new().map_err(|error| Error::new(error.to_string())));
    let events = events.map_err(|error| no_display(&error))?;
    let waker = || {
        let proxy = events.create_proxy();
        move || _ = proxy.send_event(())
    };
    tree.set_waker(waker());
    tree.set_speaker(Some(Speaker::device()));
    let mut host = Host {
        base_size: tree.viewport_size(),
        is_fullscreen: false,
        tree,
        options,
        driver,
        gamepads: Gamepads::listen(waker()),
        screen: None,
        frame: Frame::default(),
        last_frame: None,
        is_stale: true,
        failure: None,
    };
    events.run_app(&mut host).map_err(|error| Error::new(error.to_string()))?;
    host.failure.map_or(Ok(()), Err)
}

/// Says that no window can be opened, and what to do about it.
pub fn no_display(cause: &dyn std::fmt::Display) -> Error {
    let cause = cause.to_string();
    // winit starts some of its messages with a place in its own source.
    let cause = cause
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*cause, |(_, rest)| rest);
    let advice = if cfg!(target_os = "linux") {
        "Run it in a desktop session, where DISPLAY or WAYLAND_DISPLAY is set, or without one under xvfb-run.\n\
         On Debian or Ubuntu, what it needs there is:\n  \
         sudo apt install xvfb libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1"
    } else {
        "Run it in a desktop session."
    };
    Error::new(format!(
        "there is no display to open a window on: {}.\n{advice}",
        cause.trim_end_matches('.')
    ))
}

struct Host {
    /// The size that the game was made at.
    base_size: UVec2,
    is_fullscreen: bool,
    tree: Tree,
    options: RunOptions,
    driver: Option<Driver>,
    gamepads: Gamepads,
    screen: Option<Screen>,
    frame: Frame,
    last_frame: Option<Instant>,
    /// The window needs painting even if the tree shows nothing new.
    is_stale: bool,
    failure: Option<Error>,
}

impl Host {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size = self.base_size * self.options.zoom.max(1);
        let size = winit::dpi::LogicalSize::new(size.x, size.y);
        let attributes =
            Window::default_attributes().with_title(&self.options.title).with_inner_size(size);
        let window = events.create_window(attributes).map_err(|error| no_display(&error))?;
        let waits = !self.options.is_unthrottled;
        let surface = Surface::new(window.into(), events.owned_display_handle(), waits);
        self.screen = Some(Screen::new(surface.map_err(|error| Error::new(error.to_string()))?));
        self.describe_window();
        Ok(())
    }

    fn describe_window(&mut self) {
        let title = self.options.title.clone();
        self.tree.set_tree_window(
            self.screen.as_ref().map(|screen| TreeWindow { title, size: screen.size() }),
        );
        let window = self.screen.as_ref().map_or(self.base_size, Screen::size).as_dvec2();
        if matches!(self.options.scaling, Scaling::Expand | Scaling::Off) {
            self.tree
                .set_viewport_size(scale_viewport(self.options.scaling, self.base_size, window).0);
        }
    }

    /// Where the viewport lies in the window.
    fn area(&self) -> Rect {
        let window = self.tree.tree_window().map_or(UVec2::ONE, |window| window.size);
        match self.options.scaling {
            Scaling::Expand | Scaling::Off => Rect::from_corners(DVec2::ZERO, window.as_dvec2()),
            scaling => scale_viewport(scaling, self.tree.viewport_size(), window.as_dvec2()).1,
        }
    }

    fn step(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let now = Instant::now();
        let delta = self.last_frame.replace(now).map_or(STILL_FRAME, |last| now - last);
        let seconds = if self.options.is_unthrottled { 1.0 / 60.0 } else { delta.as_secs_f64() };
        match &mut self.driver {
            Some(drive) => drive(&mut self.tree, seconds)?,
            None => self.tree.advance_tree(seconds)?,
        }
        let (changed, area) = (self.tree.prepare_viewport(), self.area());
        let Some(screen) = &mut self.screen else { return Ok(()) };
        if changed {
            self.tree.draw_viewport(&mut self.frame);
        }
        let fullscreen = self.tree.viewport_fullscreen();
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) != fullscreen {
            screen
                .surface
                .window()
                .set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if std::mem::take(&mut self.is_stale) || changed {
            screen.show(&self.frame, area, self.options.background);
        }
        let delay = match changed {
            _ if self.options.is_unthrottled => Some(Duration::ZERO),
            true => Some(SHORTEST_FRAME),
            false => self.tree.next_frame_delay().map(|delay| delay.max(STILL_FRAME)),
        };
        let next_frame = delay.and_then(|delay| now.checked_add(delay));
        events.set_control_flow(next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if self.tree.is_quitting()
            || self.options.frames.is_some_and(|last| self.tree.frame_count() >= last)
        {
            events.exit();
        }
        Ok(())
    }

    /// Spends a sleep in a frame of its own, or a key that ends it would seem held all through it.
    fn catch_up(&mut self, events: &ActiveEventLoop) {
        let slept = self.last_frame.is_some_and(|last| last.elapsed() > SLEEP);
        if slept && !events.exiting() && self.tree.next_frame_delay() != Some(Duration::ZERO) {
            let stepped = self.step(events);
            self.end_on_error(events, stepped);
        }
    }

    fn translate(&self, event: &WindowEvent) -> Option<InputEvent> {
        Some(match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                ..
            } => InputEvent::key(keys::key(code)?, state.is_pressed()),
            WindowEvent::MouseInput { button, state, .. } => InputEvent::Button {
                button: Button::Mouse(keys::mouse_button(button)?),
                pressed: state.is_pressed(),
            },
            WindowEvent::CursorMoved { position, .. } => {
                let across = (dvec2(position.x, position.y) - self.area().min) / self.area().size();
                InputEvent::MouseMoved(across * self.tree.viewport_size().as_dvec2())
            }
            WindowEvent::MouseWheel { delta, .. } => InputEvent::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => dvec2(x.into(), y.into()),
                MouseScrollDelta::PixelDelta(pixels) => {
                    dvec2(pixels.x, pixels.y) / PIXELS_PER_NOTCH
                }
            }),
            _ => return None,
        })
    }

    fn request_frame(&self) {
        if let Some(screen) = &self.screen {
            screen.surface.window().request_redraw();
        }
    }

    fn end_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure = Some(error);
            events.exit();
        }
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = self.open(events);
            self.end_on_error(events, opened);
            self.request_frame();
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            // A hidden window is not redrawn, and must not spin while it waits.
            events.set_control_flow(ControlFlow::Wait);
            self.request_frame();
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        let is_heard = self.driver.is_none();
        for input in self.gamepads.take_events().into_iter().filter(|_| is_heard) {
            self.catch_up(events);
            self.tree.push_input(&input);
        }
        self.request_frame();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let stepped = self.step(events);
                self.end_on_error(events, stepped);
            }
            WindowEvent::Resized(_) | WindowEvent::Occluded(false) | WindowEvent::Focused(true) => {
                self.is_stale = true;
                self.describe_window();
                self.request_frame();
            }
            _ if self.driver.is_some() => {}
            WindowEvent::Focused(false) => {
                self.tree.release_input();
                self.request_frame();
            }
            _ => {
                for input in self.translate(&event).into_iter().chain(keys::typed(&event)) {
                    self.catch_up(events);
                    self.tree.push_input(&input);
                    self.request_frame();
                }
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still open.
        self.screen = None;
    }
}
