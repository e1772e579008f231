//! The editor of a resource: its button, its menu, and its own properties under those.

use egui::Ui;
use pyssel::{Class, ClassKind, Handle, Registry, Resource, Symbol, Value};
use pyssel_document::{Holder, PropertyState};

use super::editing::{self, Change, to};
use super::editors::Field;
use super::form::Form;
use super::layout;
use super::references::{can_be_loaded_as, dropped_file, reference_button};
use super::slot::{Slot, copy_of};
use super::summary::Mixed;
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::{dialogs, theme, widgets};

/// Resources can hold each other in a ring, which must not unfold for ever.
const DEEPEST: usize = 8;

impl Form<'_> {
    /// A click unfolds a resource that has properties, and otherwise offers what the field can take.
    pub fn resource_reference(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        class: Symbol,
    ) -> Option<Change> {
        let (library, weak) = (self.shell.workspace.library().clone(), theme::colors().text_weak);
        let resource = match field.value {
            Value::Ref(Handle::Resource(resource)) if !field.mixed.any() => Some(resource),
            _ => None,
        };
        let unfolds = resource.is_some_and(|resource| !resource.class().properties.is_empty());
        let (badge, text) = match resource {
            Some(_) if unfolds => {
                ((layout::chevron(self.shows_parts(ui, field)), weak), field.describe(field.value))
            }
            Some(resource) => (icons::of_class(resource.class()), field.describe(field.value)),
            None if field.mixed.any() => ((Icon::Boxes, weak), Mixed::WORD.into()),
            None => ((Icon::FolderOpen, weak), "Choose…".into()),
        };
        let makeable = makeable_classes(library.registry(), class);
        let (mut rect, mut changed, name) = (ui.max_rect(), None, field.slot.name());
        let mut side = || {
            let side;
            (rect, side) = layout::with_side_button(rect);
            side
        };
        let mut menu = |form: &mut Self, opener: &egui::Response| {
            egui::Popup::menu(opener).show(|ui| {
                changed = form.resource_menu(ui, field.slot, class, &makeable, resource)
            });
        };
        if !makeable.is_empty() {
            let badge = (Icon::Ellipsis, theme::colors().text);
            menu(self, &layout::icon_button(ui, side(), badge, &format!("Replace {name}")));
        }
        if let Some(sharing) = resource.filter(|_| unfolds).and_then(|own| self.sharing(own)) {
            let badge = (Icon::Link, theme::colors().warning);
            let mark = layout::icon_button(ui, side(), badge, &format!("{name} is shared"));
            menu(
                self,
                &mark.on_hover_text(format!("{sharing}. A change reaches all that use it.")),
            );
        }
        let (mut button, cleared) =
            reference_button(&mut layout::cell(ui, rect, "resource"), field, badge, &text);
        if let Some(path) = resource.and_then(Resource::path) {
            button = button.on_hover_text(path.as_str());
        }
        if unfolds {
            self.is_unfolded(ui, field.slot, button.clicked());
        } else if !makeable.is_empty() {
            menu(self, &button);
        } else if button.clicked() {
            self.choose_resource_file(field.slot, class, to);
        }
        if let Some(path) =
            dropped_file(ui, &button, |path| can_be_loaded_as(library.registry(), path, class))
        {
            let file = self.shell.report(library.load_resource(path.as_str()));
            changed = file.map(|file| to(Value::Ref(Handle::Resource(file))));
        }
        changed.or(cleared.then(|| to(Value::Nil)))
    }

    /// Who else a change to it reaches, if anyone.
    fn sharing(&mut self, resource: &Resource) -> Option<String> {
        let document = self.shell.workspace.active();
        match document.holder_of(resource) {
            Some(Holder::Resource(number)) => {
                let users = self.summary.users_of_resource(document, number);
                (users > 1).then(|| format!("Shared by {users}"))
            }
            _ => resource.path().map(|_| "In a file".into()),
        }
    }

    pub fn resource_properties(&mut self, ui: &mut Ui, slot: &Slot, resource: &Resource) {
        if slot.steps.len() > DEEPEST {
            return;
        }
        if let Some(sharing) = self.sharing(resource) {
            let columns = layout::plain_row(ui, slot, &sharing);
            let button = layout::button(
                &mut layout::cell(ui, columns.value, (slot, "Make Unique")),
                columns.value,
                "Make Unique",
                true,
            );
            if button.on_hover_text("Give each selected node a copy of its own.").clicked() {
                self.changes.push((slot.clone(), Box::new(unique)));
            }
        }
        let unsaved = self
            .shell
            .workspace
            .resource_files()
            .find(|file| Some(file.path()) == resource.path() && file.is_unsaved());
        let unsaved = unsaved.map(|file| file.id());
        let holder = self.shell.workspace.active().holder_of(resource);
        let inspection = holder.and_then(|holder| self.shell.document().inspect(holder).ok());
        let (states, unknown) = inspection.map_or_else(
            || (live_states(resource), Vec::new()),
            |own| (own.properties, own.unknown),
        );
        for state in &states {
            if self.passes_filter(slot, state) {
                self.property(ui, slot, state);
            }
        }
        if let Some(holder) = holder.filter(|_| self.is_of_one()) {
            unknown.iter().for_each(|(name, value)| self.unknown(ui, slot, holder, *name, value));
        }
        if let Some(file) = unsaved {
            let columns = layout::plain_row(ui, slot, "Not saved");
            let button = layout::button(
                &mut layout::cell(ui, columns.value, (slot, "Save File")),
                columns.value,
                "Save File",
                true,
            );
            if button.on_hover_text("Saving the scene saves it too.").clicked() {
                self.shell.document().finish_gesture();
                self.shell.save(file, None);
            }
        }
    }

    fn resource_menu(
        &mut self,
        ui: &mut Ui,
        slot: &Slot,
        class: Symbol,
        makeable: &[&'static Class],
        current: Option<&Resource>,
    ) -> Option<Change> {
        let mut change: Option<Change> = None;
        if let Some(current) = current.filter(|own| !own.class().internal) {
            if self.sharing(current).is_some() && ui.button("Make Unique").clicked() {
                change = Some(Box::new(unique));
            }
            if self.is_of_one()
                && !slot.is_remote
                && current.path().is_none()
                && ui.button("Save to File…").clicked()
            {
                save_to_file(self.shell, slot.clone(), current.clone());
            }
            ui.separator();
        }
        for &class in makeable {
            if ui.button(format!("New {}", widgets::title_case(class.name.name()))).clicked() {
                change = Some(Box::new(move |_| Ok(new_resource(class))));
                self.is_unfolded(ui, slot, !self.is_unfolded(ui, slot, false));
            }
        }
        if ui.button("Load from a File…").clicked() {
            self.choose_resource_file(slot, class, to);
        }
        change
    }
}

pub fn new_resource(class: &'static Class) -> Value {
    Value::Ref(Handle::Resource(Resource::of_class(class)))
}

fn unique(old: &Value) -> pyssel::Result<Value> {
    match old {
        Value::Ref(Handle::Resource(own)) => Ok(Value::Ref(Handle::Resource(copy_of(own)?))),
        _ => Ok(old.clone()),
    }
}

fn save_to_file(shell: &mut Shell, slot: Slot, resource: Resource) {
    let words =
        ["Save the resource as", "A path in the project. Any scene can then use it.", "Save"];
    let suggested = format!("{}.resource", resource.class_name().name());
    dialogs::prompt(shell, words, suggested, move |shell, path| {
        let saved = shell.workspace.transact("Save to File", |workspace| {
            let file = workspace.save_resource(&resource, path)?;
            editing::change_all(workspace, &slot, &to(Value::Ref(Handle::Resource(file))))
        });
        shell.report(saved);
    });
}

/// Of a resource that this scene does not embed.
fn live_states(resource: &Resource) -> Vec<PropertyState> {
    let fresh = Resource::of_class(resource.class());
    let state = |property| {
        let (value, default) = (resource.get(property), fresh.get(property));
        let is_changed = !value.matches_default(&default);
        PropertyState { property, is_changed, value, default, problem: None }
    };
    resource.class().properties.iter().map(state).collect()
}

fn makeable_classes(registry: &Registry, class: Symbol) -> Vec<&'static Class> {
    let classes = registry.classes().into_iter();
    classes
        .filter(|other| other.kind == ClassKind::Resource && !other.internal && other.is_a(class))
        .collect()
}
