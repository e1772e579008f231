//! Chooses the editor for a type and a hint. The plain ones are here too.

use egui::{Rect, TextEdit, Ui};
use pyssel::{Choices, Color, Handle, Hint, Symbol, Type, Typed, Value};

use super::form::Form;
use super::slot::Slot;
use super::{layout, numbers};
use crate::{theme, widgets};

const MULTILINE_HEIGHT: f32 = 66.0;

/// A value to edit.
pub struct Field<'a> {
    pub slot: &'a Slot,
    pub value_type: &'a Type,
    pub hint: Option<Hint>,
    pub value: &'a Value,
}

impl Field<'_> {
    /// The type, less its being optional.
    pub fn inner_type(&self) -> &Type {
        match self.value_type {
            Type::Optional(inner) => inner,
            plain => plain,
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
            Value::Symbol(symbol) => widgets::title_case(symbol.name()),
            Value::List(items) => {
                format!("{} item{}", items.len(), if items.len() == 1 { "" } else { "s" })
            }
            Value::Ref(Handle::Resource(resource)) => match resource.path() {
                Some(path) => path.file_name().into(),
                None => widgets::title_case(resource.class_name().name()),
            },
            _ => value.to_string(),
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
            if let Some(is_set) = check_box(cell, !field.value.is_nil(), "", &format!("Set {name}"))
            {
                self.changes.push((
                    slot.clone(),
                    is_set.then(|| blank(field.inner_type())).flatten().unwrap_or_default(),
                ));
            }
            if field.value.is_nil() {
                return;
            }
        }
        let cell = &mut layout::cell(ui, rect, slot);
        let changed = match (field.inner_type(), field.hint, field.value) {
            (Type::Bool, _, value) => {
                check_box(cell, !value.is_nil(), "On", &name).map(|on| on.to_value())
            }
            (Type::Integer { .. }, Some(Hint::Flags(names)), Value::Integer(bits)) => {
                flags(cell, *bits, names, &name)
            }
            (Type::Integer { .. } | Type::Single | Type::Double, ..) => {
                numbers::number(cell, field)
            }
            (Type::Vector, _, Value::Vector(vector)) => numbers::vector(cell, *vector, &name),
            (Type::Color, _, Value::Color(color)) => colour(cell, *color, &name),
            (Type::Choice(choices), _, Value::Symbol(current)) => {
                choice(cell, choices, *current, &name)
            }
            (Type::String, Some(Hint::File(extensions)), Value::String(path)) => {
                self.file_path(cell, field, path, extensions)
            }
            (Type::String, hint, Value::String(old)) => {
                text(cell, old, hint == Some(Hint::Multiline), &name).map(|text| text.to_value())
            }
            (Type::Symbol, _, Value::Symbol(old)) => symbol(cell, *old, &name),
            (Type::Node, ..) => self.node_reference(cell, field),
            (Type::Resource(class), ..) => self.resource_reference(cell, field, *class),
            (Type::List(item), _, Value::List(items)) => {
                self.list_summary(cell, field, item, items)
            }
            // A property of any type is edited as the type of the value that it has.
            (Type::Any, _, value) if let Some(value_type) = type_of(value) => {
                return self.editor(ui, rect, &Field { value_type: &value_type, ..*field });
            }
            (.., value) => {
                cell.weak(value.to_string());
                None
            }
        };
        self.changes.extend(changed.map(|value| (slot.clone(), value)));
    }

    /// The rows under a list or a resource that is unfolded.
    pub fn parts(&mut self, ui: &mut Ui, field: &Field) {
        match (field.inner_type(), field.value) {
            _ if !self.is_unfolded(ui, field.slot, false) => {}
            (Type::List(item), Value::List(items)) => self.list_items(ui, field, item, items),
            (_, Value::Ref(Handle::Resource(resource))) => {
                self.resource_properties(ui, field.slot, resource)
            }
            _ => {}
        }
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
        Value::Ratio(..) | Value::List(_) | Value::Ref(_) => return None,
    })
}

fn check_box(ui: &mut Ui, mut on: bool, text: &str, name: &str) -> Option<bool> {
    ui.checkbox(&mut on, text).accessible_name(name).changed().then_some(on)
}

fn flags(ui: &mut Ui, bits: i64, names: &[&str], name: &str) -> Option<Value> {
    let mut changed = None;
    for (index, flag) in names.iter().enumerate().take(63) {
        let top = ui.max_rect().top() + layout::FIELD_HEIGHT * index as f32;
        let rect = ui.max_rect().with_min_y(top).with_max_y(top + layout::FIELD_HEIGHT);
        let title = widgets::title_case(flag);
        if check_box(
            &mut layout::cell(ui, rect, index),
            bits >> index & 1 == 1,
            &title,
            &format!("{name} {title}"),
        )
        .is_some()
        {
            changed = Some(Value::Integer(bits ^ 1 << index));
        }
    }
    changed
}

fn choice(ui: &mut Ui, choices: &Choices, current: Symbol, name: &str) -> Option<Value> {
    let mut chosen = current;
    let menu = egui::ComboBox::from_id_salt("choice").width(ui.available_width()).truncate();
    let shown = menu.selected_text(widgets::title_case(current.name())).show_ui(ui, |ui| {
        for &option in &choices.options {
            ui.selectable_value(&mut chosen, option, widgets::title_case(option.name()));
        }
    });
    shown.response.accessible_name(name);
    (chosen != current).then_some(Value::Symbol(chosen))
}

pub fn text(ui: &mut Ui, old: &str, is_multiline: bool, name: &str) -> Option<String> {
    let (mut text, size) = (old.to_owned(), ui.available_size());
    let response = if is_multiline {
        let field =
            TextEdit::multiline(&mut text).desired_rows(1).desired_width(size.x).min_size(size);
        egui::ScrollArea::vertical()
            .min_scrolled_height(size.y)
            .show(ui, |ui| ui.vertical(|ui| ui.add(field)).inner)
            .inner
    } else {
        ui.add(
            TextEdit::singleline(&mut text)
                .min_size(size)
                .desired_width(size.x)
                .align(egui::Align2::LEFT_CENTER),
        )
    };
    response.accessible_name(name).changed().then_some(text)
}

fn symbol(ui: &mut Ui, old: Symbol, name: &str) -> Option<Value> {
    let typed = text(ui, old.name(), false, name)?;
    Some(Value::Symbol(Symbol::new(old.package(), &typed)))
}

fn hex(color: Color) -> String {
    let [r, g, b, a] = color.to_bytes();
    format!("#{r:02x}{g:02x}{b:02x}") + &if a == 255 { String::new() } else { format!("{a:02x}") }
}

fn colour(ui: &mut Ui, old: Color, name: &str) -> Option<Value> {
    let (swatch, code) = ui.max_rect().split_left_right_at_fraction(0.42);
    let mut bytes = old.to_bytes();
    let cell = &mut layout::cell(ui, swatch, "swatch");
    cell.spacing_mut().interact_size = swatch.size();
    let picked =
        cell.color_edit_button_srgba_unmultiplied(&mut bytes).accessible_name(name).changed();

    // Half-typed text is no colour yet, so it is kept while the field has the keyboard.
    let (cell, id) = (
        &mut layout::cell(ui, code.with_min_x(code.left() + 4.0), "code"),
        ui.scope_id().with("typed"),
    );
    let mut typed = cell.data(|data| data.get_temp(id)).unwrap_or_else(|| hex(old));
    let field = TextEdit::singleline(&mut typed)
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
