//! The same rows for a node of the running game. What is changed in them tunes the game alone.

use std::sync::Arc;

use egui::Ui;
use pyssel::{Error, Property, Result, Value, refuse};
use pyssel_document::{PropertyState, Workspace};
use pyssel_replay::{self as replay, RemoteNode, Tuning};

use super::editing::Change;
use super::editors::Field;
use super::form::Form;
use super::slot::{Slot, Step, within};
use super::summary::Summary;
use super::{Inspector, header, layout};
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::{theme, widgets};

/// A drag or a spell of typing, while the game goes on changing the value under it.
pub struct Tweak {
    target: (String, Slot),
    start: Value,
    latest: Value,
}

impl Inspector {
    pub(super) fn remote(&mut self, ui: &mut Ui, shell: &mut Shell, node: &RemoteNode) {
        let badge = icons::of_class(node.class);
        header::heading(
            ui,
            badge,
            node.name().into(),
            format!("In the running game: {}", node.class.name),
        );
        self.filter.show(ui);
        self.summary = Summary::default();
        let tweak = self.tweak.take().filter(|tweak| tweak.target.0 == node.path);
        let lead = shell.workspace.active().records().root();
        let mut form = Form::new(shell, lead, self);
        egui::ScrollArea::vertical().id_salt("remote").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.push_id(&node.path, |ui| form.remote_rows(ui, node, tweak.as_ref()));
            ui.add_space(theme::GAP);
        });
        let changes = form.changes;
        self.tweak = tweak;
        for (slot, change) in changes {
            let tuned = tune(shell, &slot, &change, &mut self.tweak);
            shell.report(tuned);
        }
        if !ui.ctx().text_edit_focused() && !ui.input(|input| input.pointer.any_down()) {
            self.tweak = None;
        }
    }
}

impl Form<'_> {
    fn remote_rows(&mut self, ui: &mut Ui, node: &RemoteNode, tweak: Option<&Tweak>) {
        let (top, colors) = (Slot { is_remote: true, ..Slot::default() }, theme::colors());
        if let Some(error) = &node.error {
            layout::note(ui, &self.shell.describe(error), colors.error);
        }
        let state = |(property, value): (&'static Property, &Value)| {
            let slot = top.then(Step::Property(property.name));
            // The game's answer is a frame behind the typing.
            let value =
                tweak.filter(|own| own.target.1 == slot).map_or(value, |own| &own.latest).clone();
            PropertyState { property, value, default: Value::Nil, is_changed: false, problem: None }
        };
        let states: Vec<_> = node.class.state().zip(&node.values).map(state).collect();
        let (properties, fields) = states.split_at(node.class.properties.len());
        let of_classes = node.class.lineage().map(|class| {
            let own = properties.iter().filter(|own| own.property.owner == class.name).collect();
            (
                icons::of_class(class),
                widgets::title_case(class.name.name()),
                class.documentation,
                own,
            )
        });
        let about = "Its script's fields, which no scene keeps.";
        let of_fields =
            ((Icon::Variable, colors.text), "State".into(), about, Vec::from_iter(fields));
        for (badge, title, about, mut own) in of_classes.chain([of_fields]) {
            own.retain(|state| self.passes_filter(&top, state));
            if !own.is_empty() && self.section(ui, badge, &title, about) {
                own.into_iter().for_each(|state| self.property(ui, &top, state));
            }
        }
        let is_shown = |name| self.filter.finds(name) && !pyssel_document::is_editors_mark(name);
        let meta: Vec<_> = node.meta.iter().filter(|(name, _)| is_shown(*name)).collect();
        if !meta.is_empty() && self.section(ui, (Icon::Tags, colors.text), "Metadata", "") {
            for (name, value) in meta {
                let (slot, value_type) = (top.then(Step::Meta(*name)), &pyssel::Type::Any);
                let field =
                    Field { slot: &slot, value_type, hint: None, value, mixed: Default::default() };
                let columns = layout::row(
                    ui,
                    &slot,
                    &widgets::title_case(name.name()),
                    false,
                    field.height(),
                );
                self.editor_with_menu(ui, &columns, &field);
            }
        }
        if !node.groups.is_empty() {
            let names: Vec<_> = node.groups.iter().map(|group| group.name()).collect();
            layout::note(ui, &format!("Groups: {}", names.join(", ")), colors.text_weak);
        }
    }
}

fn way_of(slot: &Slot) -> Vec<replay::Step> {
    let step = |step: &Step| match *step {
        Step::Property(name) => replay::Step::Property(name),
        Step::Meta(name) => replay::Step::Meta(name),
        Step::Item(index) => replay::Step::Item(index),
    };
    slot.steps.iter().map(step).collect()
}

/// Also names the part, if it is only a part of that slot's value.
fn slot_of(tuning: &Tuning) -> (Slot, &'static str) {
    let (mut slot, mut part) = (Slot::default(), "");
    for step in &tuning.way {
        match *step {
            replay::Step::Property(name) => slot.steps.push(Step::Property(name)),
            replay::Step::Meta(name) => slot.steps.push(Step::Meta(name)),
            replay::Step::Item(index) => slot.steps.push(Step::Item(index)),
            replay::Step::Axis(axis) => part = [" X", " Y"][axis],
            replay::Step::Alpha => part = " Alpha",
            replay::Step::Hue => {}
        }
    }
    (slot, part)
}

/// Those of the inspected node, at a slot or within it.
fn tunings_of(shell: &Shell, slot: &Slot) -> Vec<Tuning> {
    let (node, way, mut all) = (shell.play.remote_node(), way_of(slot), shell.tunings());
    all.retain(|own| {
        node.is_some_and(|node| node.address == own.node) && own.way.starts_with(&way)
    });
    all
}

pub fn is_tuned(shell: &Shell, slot: &Slot) -> bool {
    !tunings_of(shell, slot).is_empty()
}

pub fn tune(
    shell: &mut Shell,
    slot: &Slot,
    change: &Change,
    tweak: &mut Option<Tweak>,
) -> Result<()> {
    let gone = || Error::new("that node is no longer in the game");
    let node = shell.play.remote_node().cloned().ok_or_else(gone)?;
    let (top, is_saved) = match slot.steps.first() {
        Some(Step::Property(name)) => {
            let index = node.class.state().position(|property| property.name == *name);
            (index.map(|index| &node.values[index]), node.class.property(*name).is_some())
        }
        Some(Step::Meta(name)) => {
            (node.meta.iter().find(|own| own.0 == *name).map(|own| &own.1), true)
        }
        _ => (None, false),
    };
    let now = top.and_then(|top| within(top.clone(), &slot.steps[1..])).ok_or_else(gone)?;
    let target = (node.path.clone(), slot.clone());
    tweak.take_if(|tweak| tweak.target != target);
    let tweak = tweak.get_or_insert(Tweak { target, start: now.clone(), latest: now });
    let new = change(&tweak.start)?;
    if new.holds_node() {
        refuse!("a node of the scene cannot be given to the game; set it in the scene itself");
    }
    let last = std::mem::replace(&mut tweak.latest, new.clone());
    let [starts, lasts, news] = [&tweak.start, &last, &new].map(replay::Step::parts_of);
    let parts = match starts.first().zip(news.first()) {
        Some((start, new)) if start.0 == new.0 => (starts.into_iter().zip(news))
            .filter(|(_, new)| !lasts.contains(new))
            .map(|((part, start), (_, new))| (Some(part), start, new))
            .collect(),
        _ if last == new => Vec::new(),
        _ => vec![(None, tweak.start.clone(), new)],
    };
    for (part, before, value) in parts {
        let (home, way) = (
            node.home.clone().filter(|_| is_saved),
            way_of(slot).into_iter().chain(part).collect(),
        );
        send(shell, Tuning { node: node.address.clone(), home, way, before, value });
    }
    Ok(())
}

pub fn revert(shell: &mut Shell, slot: &Slot) {
    for tuning in tunings_of(shell, slot).into_iter().rev() {
        send(shell, Tuning { value: tuning.before.clone(), ..tuning });
    }
}

fn send(shell: &mut Shell, tuning: Tuning) {
    if let Some(game) = shell.play.game() {
        game.change(replay::Change::Tune(Arc::new(tuning)));
    }
}

/// As "Position X".
pub fn name_of_tuning(tuning: &Tuning) -> String {
    let (slot, part) = slot_of(tuning);
    slot.name() + part
}

/// Sets the value in the active scene, which must be its home.
pub fn keep_tuning(workspace: &mut Workspace, tuning: &Tuning) -> Result<()> {
    let (slot, document) = (slot_of(tuning).0, workspace.active_mut());
    let Some(id) = tuning.home.as_ref().and_then(|home| document.record_to_set(&home.path)) else {
        refuse!("{} no longer has the node \"{}\"", document.title(), tuning.node);
    };
    let authored = slot.read(document, id).unwrap_or_default();
    let value = tuning.kept_in(authored, workspace.library())?;
    slot.set(workspace, id, Some(value))
}
