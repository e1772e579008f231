//! The editor's window: winit's events to egui, and egui's shapes to the screen.
//!
//! eframe would draw the whole window at every frame, and egui asks for several after each input.
//! Without a GPU that is most of the editor's time, so here only what changed is drawn.

mod damage;
mod painter;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{ViewportCommand, ViewportEvent, ViewportId, ViewportInfo};
use egui_winit::{ActionRequested, accesskit_winit};
use pyssel::{Error, Result, Surface, no_display};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

pub use self::painter::Graphics;
use self::painter::Painter;

pub const WINDOW_SIZE: egui::Vec2 = egui::vec2(1600.0, 900.0);
/// After a frame that drew something, and after one that did not and so waited for nothing.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
const STILL_FRAME: Duration = Duration::from_millis(16);
/// Wayland does not say that a window is hidden, but only stops redrawing it.
const REDRAW_OVERDUE: Duration = Duration::from_millis(200);

/// What a window shows.
pub trait Application {
    /// May change a frame's input before egui has it.
    fn prepare_input(&mut self, context: &egui::Context, input: &mut egui::RawInput);

    fn show(&mut self, ui: &mut egui::Ui);

    /// Follows a frame that changed the picture.
    fn picture_changed(&mut self) {}
}

type Creator<'a> = Box<dyn FnOnce(&egui::Context, &Graphics) -> Box<dyn Application> + 'a>;

/// Opens a window, and shows what `create` makes until that lets it close. Call it once, on the
/// main thread.
pub fn run_in_window<A: Application + 'static>(
    create: impl FnOnce(&egui::Context, &Graphics) -> A,
) -> Result<()> {
    // winit panics if a library that it loads is missing.
    let build = || {
        let mut builder = EventLoop::with_user_event();
        // Its Quit would end the process without asking about unsaved work.
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        builder.build().map_err(|error| Error::new(error.to_string()))
    };
    let events = Error::catch(build).map_err(|error| no_display(&error))?;
    let mut host = Host {
        create: Some(Box::new(|context, graphics| Box::new(create(context, graphics)))),
        proxy: events.create_proxy(),
        open: None,
        failure: None,
    };
    let run = || events.run_app(&mut host).map_err(|error| Error::new(error.to_string()));
    Error::catch(run).map_err(|error| error.context("the editor has failed"))?;
    host.failure.map_or(Ok(()), Err)
}

enum Request {
    FrameAt(Instant),
    Assistive(accesskit_winit::WindowEvent),
}

impl From<accesskit_winit::Event> for Request {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Assistive(event.window_event)
    }
}

struct Host<'a> {
    create: Option<Creator<'a>>,
    proxy: EventLoopProxy<Request>,
    open: Option<OpenWindow>,
    failure: Option<Error>,
}

struct OpenWindow {
    application: Box<dyn Application>,
    input: egui_winit::State,
    painter: Painter,
    info: ViewportInfo,
    opened_at: Instant,
    next_frame: Option<Instant>,
    /// No frame that egui asks for comes sooner. One for new input does.
    rests_until: Instant,
    redraw_asked_at: Option<Instant>,
}

impl OpenWindow {
    fn new(
        events: &ActiveEventLoop,
        proxy: EventLoopProxy<Request>,
        create: Creator,
    ) -> Result<Self> {
        let context = egui::Context::default();
        context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        let icon = image::load_from_memory(include_bytes!("../../../assets/icon.png"));
        let icon = icon.expect("it is a PNG").into_rgba8();
        let (width, height) = icon.dimensions();
        let builder = egui::ViewportBuilder::default()
            .with_title("Pyssel")
            .with_app_id("pyssel")
            .with_icon(egui::IconData { rgba: icon.into_raw(), width, height })
            .with_inner_size(WINDOW_SIZE)
            .with_min_inner_size([900.0, 540.0])
            // Until AccessKit has it, as that requires.
            .with_visible(false);
        let window = egui_winit::create_window(&context, events, &builder);
        let window = Arc::new(window.map_err(|error| no_display(&error))?);
        let surface = Surface::new(window.clone(), events.owned_display_handle(), true);
        let painter = Painter::new(surface.map_err(|error| Error::new(error.to_string()))?);
        let mut input = egui_winit::State::new(
            context.clone(),
            ViewportId::ROOT,
            events,
            Some(window.scale_factor() as f32),
            events.system_theme(),
            Some(painter.graphics().gpu.device.limits().max_texture_dimension_2d as usize),
        );
        input.init_accesskit(events, &window, proxy.clone());
        context.set_request_repaint_callback(move |request| {
            if let Some(time) = Instant::now().checked_add(request.delay) {
                _ = proxy.send_event(Request::FrameAt(time));
            }
        });
        let mut info = ViewportInfo::default();
        egui_winit::update_viewport_info(&mut info, &context, &window, true);
        let (application, now) = (create(&context, &painter.graphics()), Instant::now());
        window.set_visible(true);
        let next_frame = Some(now);
        Ok(Self {
            application,
            input,
            painter,
            info,
            opened_at: now,
            next_frame,
            rests_until: now,
            redraw_asked_at: None,
        })
    }

    fn is_hidden(&self) -> bool {
        self.info.visible() == Some(false)
            || self.redraw_asked_at.is_some_and(|time| time.elapsed() >= REDRAW_OVERDUE)
    }

    fn frame(&mut self, events: &ActiveEventLoop) {
        let (context, start) = (self.input.egui_ctx().clone(), Instant::now());
        egui_winit::update_viewport_info(&mut self.info, &context, self.painter.window(), false);
        let mut input = self.input.take_egui_input(self.painter.window());
        input.time = Some((start - self.opened_at).as_secs_f64());
        input.viewports.insert(ViewportId::ROOT, self.info.clone());
        let is_closing = std::mem::take(&mut self.info.events).contains(&ViewportEvent::Close);
        self.next_frame = None;
        self.application.prepare_input(&context, &mut input);

        let mut output = context.run_ui(input, |ui| self.application.show(ui));
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        self.painter.update_textures(&mut output.textures_delta);
        let is_new = !self.is_hidden() && self.painter.paint(&context, shapes);
        self.painter.free_textures(&mut output.textures_delta);
        if is_new {
            self.application.picture_changed();
        }
        self.rests_until = start + if is_new { SHORTEST_FRAME } else { STILL_FRAME };

        let window = self.painter.window();
        self.input.handle_platform_output_with_event_loop(window, events, output.platform_output);
        let commands = output.viewport_output.remove(&ViewportId::ROOT).map(|own| own.commands);
        let (commands, mut actions) = (commands.unwrap_or_default(), Vec::new());
        if is_closing && !commands.contains(&ViewportCommand::CancelClose) {
            return events.exit();
        }
        egui_winit::process_viewport_commands(
            &context,
            &mut self.info,
            commands,
            window,
            &mut actions,
        );
        if actions.iter().any(|action| matches!(action, ActionRequested::Paste))
            && let Some(text) = self.input.clipboard_text()
        {
            self.input.egui_input_mut().events.push(egui::Event::Paste(text.replace("\r\n", "\n")));
        }
    }

    fn request_frame(&mut self, time: Instant) {
        self.next_frame = Some(self.next_frame.map_or(time, |next| next.min(time)));
    }

    fn request_frame_now(&mut self) {
        self.rests_until = Instant::now();
        self.request_frame(self.rests_until);
    }
}

impl ApplicationHandler<Request> for Host<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(create) = self.create.take() else { return };
        match OpenWindow::new(events, self.proxy.clone(), create) {
            Ok(open) => self.open = Some(open),
            Err(error) => {
                self.failure = Some(error);
                events.exit();
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, request: Request) {
        use accesskit_winit::WindowEvent::*;
        let Some(open) = &mut self.open else { return };
        match request {
            Request::FrameAt(time) => return open.request_frame(time),
            Request::Assistive(InitialTreeRequested) => open.input.egui_ctx().enable_accesskit(),
            Request::Assistive(ActionRequested(it)) => open.input.on_accesskit_action_request(it),
            Request::Assistive(AccessibilityDeactivated) => {
                open.input.egui_ctx().disable_accesskit();
            }
        }
        open.request_frame_now();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else { return };
        let wants_frame = open.input.on_window_event(open.painter.window(), &event).repaint;
        match event {
            // Windows flickers unless a resize is drawn within its event.
            WindowEvent::Resized(_) if cfg!(windows) => return open.frame(events),
            WindowEvent::RedrawRequested => {
                open.redraw_asked_at = None;
                return open.frame(events);
            }
            WindowEvent::CloseRequested => {
                open.info.events.push(ViewportEvent::Close);
                return open.frame(events);
            }
            WindowEvent::Occluded(is_occluded) => open.info.occluded = Some(is_occluded),
            _ => {}
        }
        if wants_frame {
            open.request_frame_now();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else { return };
        let due = open.next_frame.map(|time| time.max(open.rests_until));
        let waits_until = due.filter(|time| *time > Instant::now());
        events.set_control_flow(waits_until.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        match due.filter(|_| waits_until.is_none()) {
            // A hidden window is not redrawn, but still has work to journal and to ask about.
            Some(_) if open.is_hidden() => open.frame(events),
            Some(_) => {
                open.painter.window().request_redraw();
                let asked_at = *open.redraw_asked_at.get_or_insert_with(Instant::now);
                events.set_control_flow(ControlFlow::WaitUntil(asked_at + REDRAW_OVERDUE));
            }
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display is still open.
        self.open = None;
    }
}
