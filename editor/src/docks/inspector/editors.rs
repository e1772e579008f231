//! Chooses the editor for a type and a hint. The plain ones are here too.

use egui::{Rect, TextEdit, Ui};
use pyssel::{Choices, Color, Handle, Hint, Symbol, Tree, Type, Typed, Value};

use super::editing::{Change, to};
use super::form::Form;
use super::slot::Slot;
use super::summary::Mixed;
use super::{layers, layout, numbers};
use crate::colour_picker::colour_button;
use crate::{theme, widgets};

const MULTILINE_HEIGHT: f32 = 66.0;

/// A value to edit.
pub struct Field<'a> {
    pub slot: &'a Slot,
    pub value_type: &'a Type,
    pub hint: Option<Hint>,
    pub value: &'a Value,
    pub mixed: Mixed,
}

impl Field<'_> {
    /// The type, less its being optional.
    pub fn inner_type(&self) -> &Type {
        match self.value_type {
            Type::Optional(inner) => inner,
            plain => plain,
        }
    }

    /// What it starts as when it is switched on. A shape has room between its handles.
    fn first_value(&self) -> Option<Value> {
        match (self.inner_type(), self.hint) {
            (Type::Vector, Some(Hint::Size)) => Some(Value::Vector(pyssel::DVec2::splat(32.0))),
            (Type::Double, Some(Hint::Radius)) => Some(Value::Double(32.0)),
            (other, _) => blank(other),
        }
    }

    pub fn height(&self) -> f32 {
        match (self.inner_type(), self.hint) {
            (Type::String, Some(Hint::Multiline)) => MULTILINE_HEIGHT,
            (Type::Integer { .. }, Some(Hint::Flags(names))) => {
                layout::FIELD_HEIGHT * names.len().max(1) as f32
            }
            _ => layout::FIELD_HEIGHT,
        }
    }

    /// A value of this field in a designer's terms, not a file's.
    pub fn describe(&self, value: &Value) -> String {
        match value {
            Value::Nil | Value::True if *self.value_type == Type::Bool => {
                if value.is_nil() { "off" } else { "on" }.into()
            }
            Value::Nil => "none".into(),
            Value::Double(x) | Value::Single(x) if self.hint == Some(Hint::Angle) => {
                numbers::format(x.to_degrees()) + "°"
            }
            Value::Double(x) | Value::Single(x) => numbers::format(*x),
            Value::Vector(vector) => {
                format!("{}, {}", numbers::format(vector.x), numbers::format(vector.y))
            }
            Value::Color(color) => hex(*color),
            Value::Cells(cells) => format!("{} painted", cells.len()),
            Value::Symbol(symbol) => widgets::title_case(symbol.name()),
            Value::List(items) => {
                format!("{} item{}", items.len(), if items.len() == 1 { "" } else { "s" })
            }
            Value::Ref(Handle::Resource(resource)) => match resource.path() {
                Some(path) if path.has_extension("resource") => path.stem().into(),
                Some(path) => path.file_name().into(),
                None => widgets::title_case(resource.class_name().name()),
            },
            _ => value.to_string(),
        }
    }

    /// As [`Self::describe`], with a node's name and what an embedded resource sets.
    pub fn describe_fully(&self, value: &Value, tree: &Tree) -> String {
        match value {
            Value::Ref(Handle::Node(id)) if let Ok(entry) = tree.entry(*id) => entry.name().into(),
            Value::Ref(Handle::Resource(resource)) if resource.path().is_none() => {
                let (plain, fields) = (Field { hint: None, ..*self }, resource.saved_fields());
                let each =
                    fields.iter().map(|(n, v)| format!("{} {}", n.name(), plain.describe(v)));
                let all = each.collect::<Vec<_>>().join(", ");
                if all.is_empty() { self.describe(value) } else { all }
            }
            _ => self.describe(value),
        }
    }
}

impl Form<'_> {
    /// The part of an editor that stands in the value's column.
    pub fn editor(&mut self, ui: &mut Ui, mut rect: Rect, field: &Field) {
        let (name, slot) = (field.slot.name(), field.slot);
        let is_reference = matches!(field.inner_type(), Type::Node | Type::Resource(_));
        if matches!(field.value_type, Type::Optional(_)) && !is_reference {
            let switch;
            (switch, rect) = rect.split_left_right_at_x(rect.left() + layout::FIELD_HEIGHT);
            let cell = &mut layout::cell(
                ui,
                switch.with_max_y(switch.top() + layout::FIELD_HEIGHT),
                (slot, "set"),
            );
            let (is_set, words) = (!field.value.is_nil(), format!("Set {name}"));
            if let Some(is_set) = check_box(cell, is_set, field.mixed.presence, "", &words) {
                let new = is_set.then(|| field.first_value()).flatten().unwrap_or_default();
                let keeps = move |old: &Value| is_set && !old.is_nil();
                let change = move |old: &Value| Ok(if keeps(old) { old } else { &new }.clone());
                self.changes.push((slot.clone(), Box::new(change)));
            }
            if !is_set || field.mixed.presence {
                return;
            }
        }
        let (cell, is_mixed) = (&mut layout::cell(ui, rect, slot), field.mixed.any());
        let changed = match (field.inner_type(), field.hint, field.value) {
            (Type::Bool, _, value) => {
                let text = if is_mixed { Mixed::WORD } else { "On" };
                check_box(cell, !value.is_nil(), is_mixed, text, &name).map(|on| to(on.to_value()))
            }
            (Type::Integer { .. }, Some(Hint::Flags(names)), Value::Integer(bits)) => {
                flags(cell, *bits, field.mixed, names, &name)
            }
            (Type::Integer { .. }, Some(Hint::Layers), Value::Integer(bits)) => {
                layers::layers(cell, self.shell.workspace.project(), *bits, field.mixed, &name)
            }
            (Type::Integer { .. } | Type::Single | Type::Double, ..) => {
                numbers::number(cell, self.shell, field)
            }
            (Type::Vector, _, Value::Vector(old)) => numbers::vector(cell, self.shell, field, *old),
            (Type::Color, _, Value::Color(color)) => colour(cell, *color, is_mixed, &name).map(to),
            (Type::Choice(choices), _, Value::Symbol(current)) => {
                choice(cell, choices, Some(*current).filter(|_| !is_mixed), &name).map(to)
            }
            (Type::String, Some(Hint::File(extensions)), Value::String(path)) => {
                self.file_path(cell, field, path, extensions).map(to)
            }
            (Type::String, _, Value::String(old)) => {
                text(cell, field, old).map(|t| to(t.to_value()))
            }
            (Type::Symbol, _, Value::Symbol(old)) => text(cell, field, old.name())
                .map(|typed| to(Value::Symbol(Symbol::new(old.package(), &typed)))),
            (Type::Node, _, value) if slot.is_remote => {
                cell.weak(if let Value::String(path) = value { path } else { "None" });
                None
            }
            (Type::Node, ..) => self.node_reference(cell, field).map(to),
            (Type::Resource(class), ..) => self.resource_reference(cell, field, *class),
            (Type::List(item), _, Value::List(_)) => self.list_summary(cell, field, item),
            (Type::Any, ..) if is_mixed => {
                cell.weak(Mixed::WORD);
                None
            }
            // A property of any type is edited as the type of the value that it has.
            (Type::Any, _, value) if let Some(value_type) = type_of(value) => {
                return self.editor(ui, rect, &Field { value_type: &value_type, ..*field });
            }
            (.., value) => {
                cell.weak(
                    field.describe_fully(value, self.shell.workspace.active().mirror().tree()),
                );
                None
            }
        };
        self.changes.extend(changed.map(|change| (slot.clone(), change)));
    }

    /// The rows under a list or a resource that is unfolded.
    pub fn parts(&mut self, ui: &mut Ui, field: &Field) {
        match (field.inner_type(), field.value) {
            _ if !self.shows_parts(ui, field) => {}
            (Type::List(item), Value::List(items)) => self.list_items(ui, field, item, items),
            (_, Value::Ref(Handle::Resource(resource))) => {
                self.resource_properties(ui, field.slot, resource)
            }
            _ => {}
        }
    }

    pub fn shows_parts(&self, ui: &Ui, field: &Field) -> bool {
        !field.mixed.any()
            && (self.is_unfolded(ui, field.slot, false) || self.filter.finds_inside(field.value))
    }

    pub fn is_unfolded(&self, ui: &Ui, slot: &Slot, flip: bool) -> bool {
        layout::toggled(
            ui,
            egui::Id::unique((self.shell.workspace.active().id(), slot)),
            false,
            flip,
        )
    }
}

/// What a new item of a list, or an optional value that is switched on, starts as.
pub fn blank(value_type: &Type) -> Option<Value> {
    Some(match value_type {
        Type::Any | Type::Bool | Type::Optional(_) => Value::Nil,
        Type::Integer { min, max } => Value::Integer(0.clamp(*min, *max)),
        Type::Single | Type::Double => Value::Double(0.0),
        Type::String => Value::String("".into()),
        Type::Symbol => Value::Symbol(Symbol::keyword("new")),
        Type::Choice(choices) => Value::Symbol(*choices.options.first()?),
        Type::Vector => Value::Vector(pyssel::DVec2::ZERO),
        Type::Color => Value::Color(Color::WHITE),
        Type::List(_) => Value::List([].into()),
        Type::Cells => Value::Cells(Default::default()),
        Type::Node | Type::Resource(_) => return None,
    })
}

fn type_of(value: &Value) -> Option<Type> {
    Some(match value {
        Value::Nil | Value::True => Type::Bool,
        Value::Integer(_) => i64::value_type(),
        Value::Single(_) => Type::Single,
        Value::Double(_) => Type::Double,
        Value::String(_) => Type::String,
        Value::Symbol(_) => Type::Symbol,
        Value::Vector(_) => Type::Vector,
        Value::Color(_) => Type::Color,
        Value::Ratio(..) | Value::Cells(_) | Value::List(_) | Value::Ref(_) => return None,
    })
}

/// A click on a mixed one switches all on.
pub fn check_box(ui: &mut Ui, on: bool, is_mixed: bool, text: &str, name: &str) -> Option<bool> {
    let mut on = on && !is_mixed;
    ui.add(egui::Checkbox::new(&mut on, text).indeterminate(is_mixed))
        .accessible_name(name)
        .changed()
        .then_some(on)
}

fn flags(ui: &mut Ui, bits: i64, mixed: Mixed, names: &[&str], name: &str) -> Option<Change> {
    let mut changed: Option<Change> = None;
    for (index, flag) in names.iter().enumerate().take(63) {
        let top = ui.max_rect().top() + layout::FIELD_HEIGHT * index as f32;
        let rect = ui.max_rect().with_min_y(top).with_max_y(top + layout::FIELD_HEIGHT);
        let title = widgets::title_case(flag);
        if let Some(on) = check_box(
            &mut layout::cell(ui, rect, index),
            bits >> index & 1 == 1,
            mixed.at(index),
            &title,
            &format!("{name} {title}"),
        ) {
            changed = Some(layers::with_bit(index, on));
        }
    }
    changed
}

fn choice(ui: &mut Ui, choices: &Choices, current: Option<Symbol>, name: &str) -> Option<Value> {
    let mut chosen = current;
    let menu = widgets::drop_down("choice").width(ui.available_width()).truncate();
    let text = match current {
        Some(current) => egui::RichText::new(widgets::title_case(current.name())),
        None => egui::RichText::new(Mixed::WORD).weak(),
    };
    let shown = menu.selected_text(text).show_ui(ui, |ui| {
        for &option in &choices.options {
            ui.selectable_value(&mut chosen, Some(option), widgets::title_case(option.name()));
        }
    });
    shown.response.accessible_name(name);
    chosen.filter(|_| chosen != current).map(Value::Symbol)
}

pub fn text(ui: &mut Ui, field: &Field, old: &str) -> Option<String> {
    let (old, hint) = if field.mixed.any() { ("", Mixed::WORD) } else { (old, "") };
    let (mut text, size, name) = (old.to_owned(), ui.available_size(), field.slot.name());
    let response = if field.hint == Some(Hint::Multiline) {
        let field = TextEdit::multiline(&mut text)
            .hint_text(hint)
            .desired_rows(1)
            .desired_width(size.x)
            .min_size(size);
        egui::ScrollArea::vertical()
            .min_scrolled_height(size.y)
            .show(ui, |ui| ui.vertical(|ui| ui.add(field)).inner)
            .inner
    } else {
        ui.add(
            TextEdit::singleline(&mut text)
                .hint_text(hint)
                .min_size(size)
                .desired_width(size.x)
                .align(egui::Align2::LEFT_CENTER),
        )
    };
    response.accessible_name(name).changed().then_some(text)
}

fn hex(color: Color) -> String {
    let [r, g, b, a] = color.to_bytes();
    format!("#{r:02x}{g:02x}{b:02x}") + &if a == 255 { String::new() } else { format!("{a:02x}") }
}

fn colour(ui: &mut Ui, old: Color, is_mixed: bool, name: &str) -> Option<Value> {
    let (swatch, code) = ui.max_rect().split_left_right_at_fraction(0.42);
    let mut bytes = old.to_bytes();
    let cell = &mut layout::cell(ui, swatch, "swatch");
    let picked = colour_button(cell, swatch.size(), &mut bytes, name);

    // Half-typed text is no colour yet, so it is kept while the field has the keyboard.
    let (cell, id) = (
        &mut layout::cell(ui, code.with_min_x(code.left() + 4.0), "code"),
        ui.scope_id().with("typed"),
    );
    let mut typed = cell
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| if is_mixed { String::new() } else { hex(old) });
    let field = TextEdit::singleline(&mut typed)
        .hint_text(if is_mixed { Mixed::WORD } else { "" })
        .min_size(cell.available_size())
        .align(egui::Align2::LEFT_CENTER);
    let response =
        cell.add(field.text_color(theme::colors().text)).accessible_name(format!("{name} code"));
    let digits = typed.trim().trim_start_matches('#');
    let parsed =
        u32::from_str_radix(digits, 16).ok().filter(|_| response.changed()).and_then(|number| {
            match digits.len() {
                6 => Some((number << 8 | 0xff).to_be_bytes()),
                8 => Some(number.to_be_bytes()),
                _ => None,
            }
        });
    let has_focus = response.has_focus();
    cell.data_mut(|data| {
        if has_focus { _ = data.insert_temp(id, typed) } else { data.remove::<String>(id) }
    });
    // To the thousandth, which tells all 256 steps apart and is easy to read in a file.
    let [r, g, b, a] = Color::from_bytes(parsed.or(picked.then_some(bytes))?)
        .to_array()
        .map(|part| (part * 1e3).round() / 1e3);
    Some(Value::Color(Color::rgba(r, g, b, a)))
}
