//! Editors for values that point elsewhere: at a node, a resource or a file.

use egui::{AtomExt, Response, Stroke, StrokeKind, Ui};
use pyssel::{Handle, ProjectPath, Registry, Symbol, Type, Typed, Value};

use super::editing::{Change, change_now, to};
use super::editors::{self, Field};
use super::form::Form;
use super::layout;
use super::picking::Picking;
use super::slot::Slot;
use super::summary::Mixed;
use crate::docks::DraggedFile;
use crate::icons::{self, Badge, Icon};
use crate::{dialogs, theme, widgets};

impl Form<'_> {
    pub fn node_reference(&mut self, ui: &mut Ui, field: &Field) -> Option<Value> {
        let (tree, colors) = (self.shell.workspace.active().mirror().tree(), theme::colors());
        let (badge, text) = match field.value {
            _ if field.mixed.any() => ((Icon::Boxes, colors.text_weak), Mixed::WORD),
            Value::Ref(Handle::Node(id)) if let Ok(target) = tree.entry(*id) => {
                (icons::of_class(target.class()), target.name())
            }
            _ => ((Icon::ListTree, colors.text_weak), "Choose…"),
        };
        let (rect, side) = layout::with_side_button(ui.max_rect());
        let (button, cleared) =
            reference_button(&mut layout::cell(ui, rect, "node"), field, badge, text);
        if button.clicked() {
            self.choose_node(field.slot, to);
        }
        let (slot, title) = (field.slot.clone(), format!("Pick {}", field.slot.name()));
        let pick = layout::icon_button(ui, side, (Icon::Crosshair, colors.text), &title);
        if pick.on_hover_text("Pick in the viewport or the Scene dock").clicked() {
            *self.picking = Some(Picking::new(self.shell, title, move |shell, node| {
                change_now(shell, &slot, &to(node.to_value()))
            }));
        }
        cleared.then_some(Value::Nil)
    }

    /// A string that names a file of the project.
    pub fn file_path(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        path: &str,
        extensions: &'static [&'static str],
    ) -> Option<Value> {
        let ((text, side), name) = (layout::with_side_button(ui.max_rect()), field.slot.name());
        let fits = |path: &ProjectPath| {
            extensions.is_empty() || extensions.iter().any(|e| path.has_extension(e))
        };
        let typed = editors::text(&mut layout::cell(ui, text, "path"), field, path);
        let dropped = dropped_file(
            ui,
            &ui.interact(text, ui.scope_id().with("drop"), egui::Sense::hover()),
            fits,
        );
        let (badge, words) = ((Icon::FolderOpen, theme::colors().text), format!("Choose {name}"));
        if layout::icon_button(ui, side, badge, &words).on_hover_text("Choose a file").clicked() {
            let slot = field.slot.clone();
            dialogs::pick_file(self.shell, words, fits, move |shell, path| {
                change_now(shell, &slot, &to(path.to_string().to_value()))
            });
        }
        typed.or(dropped.map(|path| path.to_string())).map(|text| text.to_value())
    }

    /// Opens a picker, and makes the change that `wrap` gives for the node chosen.
    pub fn choose_node(&mut self, slot: &Slot, wrap: impl FnOnce(Value) -> Change + 'static) {
        let slot = slot.clone();
        dialogs::pick_node(self.shell, format!("Choose {}", slot.name()), move |shell, node| {
            change_now(shell, &slot, &wrap(node.to_value()))
        });
    }

    pub fn choose_resource_file(
        &mut self,
        slot: &Slot,
        class: Symbol,
        wrap: impl FnOnce(Value) -> Change + 'static,
    ) {
        let (slot, registry) = (slot.clone(), self.shell.workspace.library().registry().clone());
        let fits = |path: &ProjectPath| can_be_loaded_as(&registry, path, class);
        dialogs::pick_file(
            self.shell,
            format!("Choose {}", slot.name()),
            fits,
            move |shell, path| {
                if let Some(file) =
                    shell.report(shell.workspace.library().load_resource(path.as_str()))
                {
                    change_now(shell, &slot, &wrap(Value::Ref(Handle::Resource(file))));
                }
            },
        );
    }
}

/// A button that names what is referred to. Also returns whether the one that clears it was clicked.
pub fn reference_button(ui: &mut Ui, field: &Field, badge: Badge, text: &str) -> (Response, bool) {
    let (mut rect, mut cleared, name) = (ui.max_rect(), false, field.slot.name());
    if matches!(field.value_type, Type::Optional(_)) && (!field.value.is_nil() || field.mixed.any())
    {
        let side;
        (rect, side) = layout::with_side_button(rect);
        let clear = layout::icon_button(
            ui,
            side,
            (Icon::X, theme::colors().text_weak),
            &format!("Clear {name}"),
        );
        cleared = clear.on_hover_text("Clear").clicked();
    }
    let text = egui::RichText::new(text).color(if field.value.is_nil() || field.mixed.any() {
        theme::colors().text_weak
    } else {
        theme::colors().text
    });
    (
        layout::cell(ui, rect, "button")
            .button((widgets::icon_text(badge), text.atom_shrink(true)))
            .accessible_name(name),
        cleared,
    )
}

/// A resource file's class is known only once it is read.
pub fn can_be_loaded_as(registry: &Registry, path: &ProjectPath, class: Symbol) -> bool {
    match registry.file_types().iter().find(|kind| kind.covers(path)) {
        Some(kind) => kind.class.is_a(class),
        None => {
            path.has_extension("resource")
                && registry.class(class).is_some_and(|class| !class.internal)
        }
    }
}

pub fn dropped_file(
    ui: &Ui,
    target: &Response,
    fits: impl Fn(&ProjectPath) -> bool,
) -> Option<ProjectPath> {
    target.dnd_hover_payload::<DraggedFile>().filter(|file| fits(&file.0))?;
    ui.painter().rect_stroke(
        target.rect,
        theme::RADIUS,
        Stroke::new(2.0, theme::colors().accent),
        StrokeKind::Inside,
    );
    Some(target.dnd_release_payload::<DraggedFile>()?.0.clone())
}
