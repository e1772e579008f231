use pyssel_scene::{
    Choice, Color, DVec2, Node, NodeId, Res, Result, SceneFile, This, Tree, dvec2, methods, refuse,
};
use pyssel_scene_2d::{Canvas, Rect, TextStyle, Texture, TreeAudio};

use crate::control::{Cell, Event, Route, Touch, Widget};
use crate::input::{Action, shortcut};
use crate::theme::{Lettering, mixed};
use crate::{Alignment, Control, EmbeddedWindow, warnings};

/// Pressed by a click, by Enter, Space or a gamepad while it has the focus, or by its shortcut. Its
/// Action can change the scene, resume or quit, with no code.
#[derive(Node)]
#[class(name = "pyssel/ui:button", icon = "mouse-pointer-click")]
#[signal(pressed, doc = "It has been pressed and let go. Its action follows.")]
#[signal(toggled(on: bool), doc = "In toggle mode, it has gone down or up.")]
pub struct Button {
    #[base]
    pub control: Control,
    /// What it says.
    #[property]
    pub text: String,
    /// A picture before the text.
    #[property]
    pub icon: Option<Res<Texture>>,
    /// Where the icon and the text stand in its width.
    #[property]
    pub alignment: Alignment,
    /// What a press does, besides emitting pressed.
    #[property]
    pub action: ButtonAction,
    /// The scene that Change Scene starts.
    #[property]
    pub next_scene: Option<Res<SceneFile>>,
    /// An action of the input map, or a key such as "escape" or "control+s", that presses it.
    #[property]
    pub shortcut: String,
    /// Whether each press turns it on or off.
    #[property]
    pub toggle_mode: bool,
    /// In toggle mode, whether it is on.
    #[property]
    pub button_pressed: bool,
    /// Whether it has a ground only while the pointer is on it.
    #[property]
    pub flat: bool,
    pub lettering: Lettering,
    /// What `toggled` last said.
    pub was_pressed: Option<bool>,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum ButtonAction {
    Nothing,
    ChangeScene,
    RestartScene,
    ClosePopup,
    TogglePause,
    ToggleFullscreen,
    Quit,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            control: Control::default().interactive(),
            text: "Button".into(),
            icon: None,
            alignment: Alignment::Center,
            action: ButtonAction::Nothing,
            next_scene: None,
            shortcut: String::new(),
            toggle_mode: false,
            button_pressed: false,
            flat: false,
            lettering: Lettering::default(),
            was_pressed: None,
        }
    }
}

#[methods]
impl Button {
    /// Does all that a click does.
    pub fn press(this: &mut This<Self>) -> Result<()> {
        if let Some(sound) = this.look().press_sound.clone() {
            this.tree_mut().play_sound(&sound);
        }
        if this.toggle_mode {
            Self::announce(this)?;
            this.button_pressed ^= true;
            Self::announce(this)?;
        }
        let (id, action, scene) = (this.id(), this.action, this.next_scene.clone());
        this.emit(Self::PRESSED, ())?;
        act(this.tree_mut(), id, action, scene)
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &WIDGET)
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, state, area) = (this.look(), &this.state, this.area());
        let is_hot = state.is_hovered && !this.disabled;
        let is_down = this.toggle_mode && this.button_pressed
            || state.is_held && (state.is_hovered || state.has_focus);
        let (ground, tint) = if is_down {
            (mixed(theme.button_color, theme.accent_color, 0.6), 0.7)
        } else if is_hot || state.has_focus {
            (mixed(theme.button_color, theme.font_color, 0.15), 1.0)
        } else {
            (theme.button_color, 0.88)
        };
        let tint = this.ink(Color::rgb(tint, tint, tint));
        if (!this.flat || is_hot || is_down)
            && !theme.draw_patch(canvas, &theme.button_texture, area, tint)
        {
            theme.draw_box(canvas, area, this.ink(ground));
        }
        this.draw_focus(canvas);
        this.draw_content(canvas, Rect { min: theme.inset(), max: area.max - theme.inset() })
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let path = self.next_scene.as_ref().and_then(|scene| scene.path());
        let changes_scene = self.action == ButtonAction::ChangeScene;
        let is_lost = path.is_none_or(|path| !tree.library().file(path).is_file());
        let closes_nothing =
            self.action == ButtonAction::ClosePopup && EmbeddedWindow::around(tree, id).is_none();
        let own = warnings([
            (changes_scene && is_lost, "It has no scene to change to. Set its Next Scene."),
            (
                path.is_some() && !changes_scene,
                "Set its Action to Change Scene, or its Next Scene is not used.",
            ),
            (closes_nothing, "It has no popup to close. Put it in one."),
            shortcut::warning(tree, &self.shortcut),
        ]);
        [self.control.warnings(tree, id), own].concat()
    }
}

pub(super) const WIDGET: Widget = Widget {
    measure,
    input,
    react: |tree, id| Button::announce(&mut This::checked(tree, id)?),
    takes_shortcuts: true,
    ..Widget::PLAIN
};

impl Button {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn announce(this: &mut This<Self>) -> Result<()> {
        let on = this.button_pressed;
        if this.was_pressed != Some(on) && this.was_pressed.replace(on).is_some() {
            this.emit(Self::TOGGLED, (on,))?;
        }
        Ok(())
    }

    fn icon_size(&self) -> DVec2 {
        self.icon.as_ref().map_or(DVec2::ZERO, |icon| icon.read().image.size().as_dvec2())
    }

    fn content_size(&self) -> DVec2 {
        let (icon, text) = (self.icon_size(), self.lettering.size());
        let gap = if icon.x > 0.0 && text.x > 0.0 { self.look().em(0.4) } else { 0.0 };
        dvec2(icon.x + gap + text.x, icon.y.max(text.y))
    }

    pub(super) fn draw_content(&self, canvas: &mut Canvas, mut within: Rect) -> Result<()> {
        let width = self.content_size().x;
        within.min.x += (within.size().x - width) * self.alignment.share();
        within.max.x = within.min.x + width;
        if let Some(icon) = &self.icon {
            let whole = Rect::from_corners(DVec2::ZERO, self.icon_size());
            let corner = dvec2(within.min.x, within.centre().y - whole.max.y / 2.0).floor();
            let tint = self.ink(Color::WHITE);
            canvas.draw_image_region(&icon.read().image, whole, whole.moved(corner), tint);
        }
        self.lettering.draw(canvas, within, dvec2(1.0, 0.5), self.ink(self.look().font_color))
    }
}

pub(super) fn measure(tree: &mut Tree, id: NodeId, _: &[Cell]) -> DVec2 {
    let Some(own) = tree.get_mut_quietly::<Button>(id) else { return DVec2::ZERO };
    let style = TextStyle { alignment: own.alignment.share(), ..own.look().text_style(0.0) };
    own.lettering.shape(&own.text, style);
    own.content_size() + 2.0 * own.look().inset()
}

fn input(tree: &mut Tree, id: NodeId, event: &Event) -> Result<bool> {
    let this = &mut This::<Button>::checked(tree, id)?;
    let is_pressed = match (event.route, event.touch(this)) {
        (_, Some((touch, at))) => touch == Touch::Up && this.area().touches(Rect::at(at)),
        // As it is let go, so that the scene that it starts does not see a jump.
        (Route::Focus, _) if event.action == Some(Action::Accept) => {
            std::mem::replace(&mut this.state.is_held, event.is_press()) && !event.is_press()
        }
        (Route::Shortcut, _) if shortcut::is_pressed(this.tree(), &this.shortcut, event) => true,
        _ => return Ok(false),
    };
    if is_pressed {
        Button::press(this)?;
    }
    Ok(true)
}

fn act(
    tree: &mut Tree,
    id: NodeId,
    action: ButtonAction,
    scene: Option<Res<SceneFile>>,
) -> Result<()> {
    match action {
        ButtonAction::Nothing => {}
        ButtonAction::ChangeScene => {
            let Some(scene) = scene else { refuse!("it has no next-scene to change to") };
            tree.change_scene_to_packed(&scene)?;
            tree.set_paused(false);
        }
        ButtonAction::RestartScene => {
            tree.reload_current_scene()?;
            tree.set_paused(false);
        }
        ButtonAction::ClosePopup => {
            let window = EmbeddedWindow::around(tree, id);
            window.map(|window| tree.call(window, "close", &[])).transpose()?;
        }
        ButtonAction::TogglePause => tree.set_paused(!tree.is_paused()),
        ButtonAction::ToggleFullscreen => tree.set_viewport_fullscreen(!tree.viewport_fullscreen()),
        ButtonAction::Quit => tree.quit(),
    }
    Ok(())
}
