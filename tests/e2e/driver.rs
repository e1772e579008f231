//! Works the editor as a person does: by what is on the screen, with mouse and keys.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use pyssel::{DVec2, Node2D, NodeId, Tree, Tree2D};
use pyssel_document::Document;
use pyssel_editor::{Editor, Template};
use tempfile::TempDir;

pub use crate::hosted::Hosted;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
pub const PLAIN: Modifiers = Modifiers::NONE;

pub struct Driver {
    pub harness: Harness<'static, Hosted>,
    project: TempDir,
}

pub fn project(template: Template) -> TempDir {
    let folder = TempDir::new().unwrap();
    template.create(folder.path()).unwrap();
    folder
}

impl Driver {
    pub fn meadow() -> Self {
        Self::open(project(Template::Meadow))
    }

    /// A project whose main scene has these children under its root.
    pub fn with_nodes(children: &str) -> Self {
        let folder = project(Template::Empty);
        let scene = format!(
            "(:scene :format 1 :root ((pyssel/scene-2d:node-2d :name \"level\") :children ({children})))"
        );
        std::fs::write(folder.path().join("level.scene"), scene).unwrap();
        Self::open(folder)
    }

    pub fn open(project: TempDir) -> Self {
        let mut driver = Self { harness: Self::start(project.path()), project };
        driver.settle();
        driver
    }

    pub fn start(project: &Path) -> Harness<'static, Hosted> {
        let start = Editor::load(
            project,
            Arc::new(crate::test_classes::registry()),
            Some(project.join(".home")),
        )
        .unwrap();
        let builder = Harness::builder()
            .with_size([1400.0, 1000.0])
            .with_step_dt(1.0 / 60.0)
            .with_render_cursor(false);
        builder.wgpu().build_eframe(|creation| Hosted::new(creation, start))
    }

    /// Ends the editor, and starts it again on the same project.
    pub fn restart(self) -> Self {
        drop(self.harness);
        Self::open(self.project)
    }

    /// Runs a command from the palette.
    pub fn command(&mut self, name: &str) {
        self.key(CTRL_SHIFT, Key::P);
        self.type_and_enter(name);
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    /// For what another thread does. The limit only keeps a failure from hanging.
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(self) {
            assert!(Instant::now() < deadline, "never: {what}");
            self.harness.step();
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn wait_for_text(&mut self, text: &str) {
        self.wait_until(text, |editor| editor.shows(text));
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    pub fn type_and_enter(&mut self, text: &str) {
        self.type_text(text);
        self.key(PLAIN, Key::Enter);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn has(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    /// The topmost widget of that name.
    pub fn widget<'a>(&'a self, name: &'a str) -> Node<'a> {
        self.harness
            .query_all_by_label(name)
            .next_back()
            .unwrap_or_else(|| panic!("nothing is named {name}"))
    }

    pub fn value_of(&self, name: &str) -> String {
        let node = self.widget(name).accesskit_node();
        node.numeric_value().map(|number| number.to_string()).or(node.value()).unwrap()
    }

    pub fn row(&self, name: &str) -> egui::Rect {
        self.harness.get(By::new().role(Role::TreeItem).label(name)).rect()
    }

    pub fn click(&mut self, name: &str) {
        self.click_at(self.widget(name).rect().center(), PLAIN);
    }

    /// Clicks the start of the highest label that holds `text`.
    pub fn click_text(&mut self, text: &str) {
        let labels = self.harness.query_all_by_label_contains(text).map(|label| label.rect());
        let highest = labels.min_by(|a, b| a.top().total_cmp(&b.top())).unwrap();
        self.click_at(highest.left_center() + egui::vec2(8.0, 0.0), PLAIN);
    }

    pub fn select(&mut self, name: &str) {
        self.click_at(self.row(name).center(), PLAIN);
    }

    /// Clicks a field, and types over what it holds.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.key(CTRL, Key::A);
        self.type_and_enter(text);
    }

    pub fn click_at(&mut self, position: Pos2, modifiers: Modifiers) {
        // Long enough after the last click not to be a double one.
        self.harness.run_steps(20);
        self.drag_with(position, position, modifiers);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(from, to, PLAIN);
    }

    pub fn drag_with(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.hold_and_move(from, to, modifiers);
        self.button(to, false, modifiers);
        self.harness.event(Event::ModifiersChanged(PLAIN));
        self.settle();
    }

    pub fn hold_and_move(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.harness.hover_at(from);
        self.button(from, true, modifiers);
        for share in [0.5, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
            self.harness.step();
        }
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool, modifiers: Modifiers) {
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        });
        self.harness.step();
    }

    /// Where a point of the world is in the viewport.
    pub fn on_screen(&self, x: f64, y: f64) -> Pos2 {
        let point = self
            .tree()
            .stage()
            .unwrap()
            .view(self.tree())
            .transform
            .transform_point2(DVec2::new(x, y))
            .as_vec2();
        self.widget("Viewport canvas").rect().min + egui::vec2(point.x, point.y)
    }

    pub fn pixel(&mut self, position: Pos2) -> [u8; 3] {
        let [r, g, b, _] =
            self.harness.render().unwrap().get_pixel(position.x as u32, position.y as u32).0;
        [r, g, b]
    }

    pub fn document(&self) -> &Document {
        self.harness.state().workspace().active()
    }

    pub fn tree(&self) -> &Tree {
        self.document().mirror().tree()
    }

    pub fn node(&self, path: &str) -> NodeId {
        let root = self.tree().current_scene().unwrap();
        self.tree().find_node(root, path).unwrap_or_else(|| panic!("there is no node {path}"))
    }

    pub fn pose(&self, path: &str) -> &Node2D {
        self.tree().get(self.node(path)).unwrap()
    }

    pub fn selected(&self) -> Vec<String> {
        self.document()
            .selection
            .ids()
            .iter()
            .map(|&id| self.document().records().path_of(id))
            .collect()
    }

    /// The path of each of the scene's own nodes but the root, in order.
    pub fn outline(&self) -> Vec<String> {
        let records = self.document().records();
        records.descendants(records.root()).skip(1).map(|id| records.path_of(id)).collect()
    }

    /// Fails unless the scene, as it would be saved, holds `text`. Spacing does not count.
    #[track_caller]
    pub fn assert_saves(&self, text: &str) {
        let saved = self.document().text();
        assert!(
            saved.split_whitespace().collect::<Vec<_>>().join(" ").contains(text),
            "no {text} in\n{saved}"
        );
    }

    pub fn file(&self, path: impl AsRef<Path>) -> PathBuf {
        self.project.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.file(path)).unwrap()
    }
}
