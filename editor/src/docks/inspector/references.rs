//! Editors for values that point elsewhere: at a node, a resource or a file.

use egui::{Response, Stroke, StrokeKind, Ui};
use pyssel::{
    Class, ClassKind, Handle, ProjectPath, Registry, Resource, Symbol, Type, Typed, Value,
};
use pyssel_document::{Holder, PropertyState};

use super::editors::{self, Field};
use super::form::Form;
use super::layout;
use super::slot::{Slot, Step, copy_of};
use crate::docks::DraggedFile;
use crate::icons::{self, Badge, Icon};
use crate::shell::Shell;
use crate::{dialogs, theme, widgets};

/// Resources can hold each other in a ring, which must not unfold for ever.
const DEEPEST: usize = 8;

impl Form<'_> {
    pub fn node_reference(&mut self, ui: &mut Ui, field: &Field) -> Option<Value> {
        let tree = self.shell.workspace.active().mirror().tree();
        let target = match field.value {
            Value::Ref(Handle::Node(id)) => tree.entry(*id).ok(),
            _ => None,
        };
        let (badge, text) = target
            .map_or(((Icon::Crosshair, theme::colors().text_weak), "Choose…"), |t| {
                (icons::of_class(t.class()), t.name())
            });
        let (button, cleared) = reference_button(ui, field, badge, text);
        if button.clicked() {
            self.choose_node(field.slot, |node| node);
        }
        cleared.then_some(Value::Nil)
    }

    /// A click unfolds an embedded resource, and otherwise offers what the field can take.
    pub fn resource_reference(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        class: Symbol,
    ) -> Option<Value> {
        let library = self.shell.workspace.library().clone();
        let resource = match field.value {
            Value::Ref(Handle::Resource(resource)) => Some(resource),
            _ => None,
        };
        let unfolds = resource.is_some_and(|resource| !resource.class().properties.is_empty());
        let (badge, text) = match resource {
            Some(_) if unfolds => (
                (
                    layout::chevron(self.is_unfolded(ui, field.slot, false)),
                    theme::colors().text_weak,
                ),
                field.describe(field.value),
            ),
            Some(resource) => (icons::of_class(resource.class()), field.describe(field.value)),
            None => ((Icon::FolderOpen, theme::colors().text_weak), "Choose…".into()),
        };
        let makeable = makeable_classes(library.registry(), class);
        let (mut rect, mut changed) = (ui.max_rect(), None);
        if !makeable.is_empty() {
            let side;
            (rect, side) = layout::with_side_button(rect);
            let name = format!("Replace {}", field.slot.name());
            let more = widgets::icon_button_at(
                ui,
                side,
                ui.scope_id().with("more"),
                (Icon::Ellipsis, theme::colors().text),
                &name,
            );
            egui::Popup::menu(&more)
                .show(|ui| changed = self.resource_menu(ui, field.slot, class, &makeable));
        }
        let (mut button, cleared) =
            reference_button(&mut layout::cell(ui, rect, "resource"), field, badge, &text);
        if let Some(path) = resource.and_then(Resource::path) {
            button = button.on_hover_text(path.as_str());
        }
        match () {
            () if unfolds => _ = self.is_unfolded(ui, field.slot, button.clicked()),
            () if makeable.is_empty() && button.clicked() => {
                self.choose_resource_file(field.slot, class, |file| file)
            }
            () if makeable.is_empty() => {}
            () => {
                _ = egui::Popup::menu(&button)
                    .show(|ui| changed = self.resource_menu(ui, field.slot, class, &makeable))
            }
        }
        if let Some(path) =
            dropped_file(ui, &button, |path| can_be_loaded_as(library.registry(), path, class))
        {
            changed = self
                .shell
                .report(library.load_resource(path.as_str()))
                .map(|file| Value::Ref(Handle::Resource(file)));
        }
        changed.or(cleared.then_some(Value::Nil))
    }

    pub fn resource_properties(&mut self, ui: &mut Ui, slot: &Slot, resource: &Resource) {
        if slot.steps.len() > DEEPEST {
            return;
        }
        let holder = self.shell.workspace.active().holder_of(resource);
        if let Some(Holder::Resource(number)) = holder
            && let users @ 2.. = self.shell.workspace.active().users_of_resource(number)
        {
            let columns = layout::row(
                ui,
                &slot.then(Step::Item(0)),
                &format!("Shared by {users}"),
                false,
                layout::FIELD_HEIGHT,
            );
            let button = layout::cell(ui, columns.value, (slot, "unique")).button("Make Unique");
            if button.on_hover_text("A change here reaches all that share it. This gives the node a copy of its own.").clicked()
                && let Some(copy) = self.shell.report(copy_of(resource))
            {
                self.changes.push((slot.clone(), Value::Ref(Handle::Resource(copy))));
            }
        }
        if let Some((holder, Ok(inspection))) =
            holder.map(|holder| (holder, self.shell.document().inspect(holder)))
        {
            inspection
                .properties
                .iter()
                .for_each(|state| self.property(ui, slot, Some(holder), state));
            return inspection
                .unknown
                .iter()
                .for_each(|(name, value)| self.unknown(ui, slot, holder, *name, value));
        }
        let fresh = Resource::of_class(resource.class());
        for property in &resource.class().properties {
            let [value, default] =
                [resource, &fresh].map(|of| of.property(property.name).unwrap_or_default());
            let state = PropertyState {
                property,
                is_changed: !value.matches_default(&default),
                value,
                default,
                problem: None,
            };
            self.property(ui, slot, None, &state);
        }
        if let Some(path) = resource.path() {
            layout::note(
                ui,
                &format!("From {path}. A change here gives this scene a copy of its own."),
                theme::colors().text_weak,
            );
        }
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
        let typed = editors::text(&mut layout::cell(ui, text, "path"), path, false, &name);
        let dropped = dropped_file(
            ui,
            &ui.interact(text, ui.scope_id().with("drop"), egui::Sense::hover()),
            fits,
        );
        let (badge, words) = ((Icon::FolderOpen, theme::colors().text), format!("Choose {name}"));
        if widgets::icon_button_at(ui, side, ui.scope_id().with("browse"), badge, &words)
            .on_hover_text("Choose a file")
            .clicked()
        {
            let slot = field.slot.clone();
            dialogs::pick_file(self.shell, words, fits, move |shell, path| {
                set_now(shell, &slot, path.to_string().to_value())
            });
        }
        typed.or(dropped.map(|path| path.to_string())).map(|text| text.to_value())
    }

    /// Opens a picker, and sets `slot` to what `wrap` makes of the node chosen.
    pub fn choose_node(&mut self, slot: &Slot, wrap: impl FnOnce(Value) -> Value + 'static) {
        let slot = slot.clone();
        dialogs::pick_node(self.shell, format!("Choose {}", slot.name()), move |shell, node| {
            set_now(shell, &slot, wrap(node.to_value()))
        });
    }

    pub fn choose_resource_file(
        &mut self,
        slot: &Slot,
        class: Symbol,
        wrap: impl FnOnce(Value) -> Value + 'static,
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
                    set_now(shell, &slot, wrap(Value::Ref(Handle::Resource(file))));
                }
            },
        );
    }

    /// `None` if resources of that class come only from files.
    pub fn new_resource(&self, class: Symbol) -> Option<Value> {
        let class = self
            .shell
            .workspace
            .library()
            .registry()
            .class(class)
            .filter(|class| !class.internal)?;
        Some(Value::Ref(Handle::Resource(Resource::of_class(class))))
    }

    fn resource_menu(
        &mut self,
        ui: &mut Ui,
        slot: &Slot,
        class: Symbol,
        makeable: &[&'static Class],
    ) -> Option<Value> {
        let mut made = None;
        for class in makeable {
            if ui.button(format!("New {}", widgets::title_case(class.name.name()))).clicked() {
                made = self.new_resource(class.name);
                self.is_unfolded(ui, slot, !self.is_unfolded(ui, slot, false));
            }
        }
        if ui.button("Load from a File…").clicked() {
            self.choose_resource_file(slot, class, |file| file);
        }
        made
    }
}

/// A button that names what is referred to. Also returns whether the one that clears it was clicked.
fn reference_button(ui: &mut Ui, field: &Field, badge: Badge, text: &str) -> (Response, bool) {
    let (mut rect, mut cleared, name) = (ui.max_rect(), false, field.slot.name());
    if matches!(field.value_type, Type::Optional(_)) && !field.value.is_nil() {
        let side;
        (rect, side) = layout::with_side_button(rect);
        let clear = widgets::icon_button_at(
            ui,
            side,
            ui.scope_id().with("clear"),
            (Icon::X, theme::colors().text_weak),
            &format!("Clear {name}"),
        );
        cleared = clear.on_hover_text("Clear").clicked();
    }
    let text = egui::RichText::new(text).color(if field.value.is_nil() {
        theme::colors().text_weak
    } else {
        theme::colors().text
    });
    (
        layout::cell(ui, rect, "button")
            .button((widgets::icon_text(badge), text))
            .accessible_name(name),
        cleared,
    )
}

fn makeable_classes(registry: &Registry, class: Symbol) -> Vec<&'static Class> {
    let classes = registry.classes().into_iter();
    classes
        .filter(|other| other.kind == ClassKind::Resource && !other.internal && other.is_a(class))
        .collect()
}

/// A resource file's class is known only once it is read.
fn can_be_loaded_as(registry: &Registry, path: &ProjectPath, class: Symbol) -> bool {
    match registry.file_types().iter().find(|kind| kind.covers(path)) {
        Some(kind) => kind.class.is_a(class),
        None => {
            path.has_extension("resource")
                && registry.class(class).is_some_and(|class| !class.internal)
        }
    }
}

fn dropped_file(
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

/// For a dialog's answer, which comes after the inspector has been drawn.
fn set_now(shell: &mut Shell, slot: &Slot, value: Value) {
    let set = shell.document().transact(&slot.undo_label(), |document| slot.set(document, value));
    shell.report(set);
}
