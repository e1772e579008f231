use std::fmt::Write;

use super::{FORMAT, write_string, write_value};
use crate::{AutoloadSource, Button, Project, Value};

pub(super) const HEADER: &str = ";;;; A Pyssel project file.  -*- mode: lisp -*-";

/// The text of `project.pyssel`. Optional settings that are at their defaults are left out.
pub fn write_project(project: &Project) -> String {
    let defaults = Project::default();
    let mut out = format!("{HEADER}\n");
    project.comments.iter().for_each(|comment| out.extend([comment, "\n"]));
    _ = write!(out, "(:project\n :format {FORMAT}");
    project.unknown_settings.iter().for_each(|setting| out.extend(["\n ", setting]));
    out.push_str("\n :name ");
    write_string(&mut out, &project.name);
    if let Some(scene) = &project.main_scene {
        out.push_str("\n :main-scene ");
        write_string(&mut out, scene.as_str());
    }
    _ = write!(out, "\n :window-size ({} {})", project.window_size.x, project.window_size.y);
    if project.window_zoom != defaults.window_zoom {
        _ = write!(out, "\n :window-zoom {}", project.window_zoom);
    }
    if project.scaling != defaults.scaling {
        _ = write!(out, "\n :scaling :{}", project.scaling);
    }
    if project.fullscreen {
        out.push_str("\n :fullscreen t");
    }
    if project.background != defaults.background {
        out.push_str("\n :background ");
        write_value(&mut out, &Value::<()>::Color(project.background), &mut |_, ()| {});
    }
    if project.physics_rate != defaults.physics_rate {
        _ = write!(out, "\n :physics-rate {}", project.physics_rate);
    }
    if project.input_map.dead_zone != defaults.input_map.dead_zone {
        out.push_str("\n :dead-zone ");
        write_value(&mut out, &Value::<()>::Double(project.input_map.dead_zone), &mut |_, ()| {});
    }
    if project.layer_names != defaults.layer_names {
        out.push_str("\n :physics-layers (");
        let last = project.layer_names.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
        for (index, name) in project.layer_names[..=last].iter().enumerate() {
            write_string(&mut out, name);
            out.push(if index == last { ')' } else { ' ' });
        }
    }
    list(&mut out, ":input-map", &project.input_map.actions(), |out, (action, buttons)| {
        out.extend(["(", action.as_str()]);
        for button in buttons {
            _ = match button {
                Button::Key(key) => write!(out, " (:key :{key})"),
                Button::Mouse(button) => write!(out, " (:mouse :{button})"),
                Button::Gamepad(button) => write!(out, " (:gamepad :{button})"),
                Button::Stick(direction) => write!(out, " (:stick :{direction})"),
            };
        }
        out.push(')');
    });
    list(&mut out, ":autoloads", &project.autoloads, |out, autoload| {
        out.push('(');
        write_string(out, &autoload.name);
        out.push(' ');
        match &autoload.source {
            AutoloadSource::Scene(path) => write_string(out, path.as_str()),
            AutoloadSource::Class(class) => out.push_str(class.as_str()),
        }
        out.push(')');
    });
    list(&mut out, ":export-excludes", &project.export_excludes, |out, own| write_string(out, own));
    out + ")\n"
}

/// A setting that is a list, with an item on each line.
fn list<T>(out: &mut String, key: &str, items: &[T], write: impl Fn(&mut String, &T)) {
    for (index, item) in items.iter().enumerate() {
        _ = match index {
            0 => write!(out, "\n {key} ("),
            _ => write!(out, "\n{:indent$}", "", indent = key.len() + 3),
        };
        write(out, item);
        out.extend((index + 1 == items.len()).then_some(')'));
    }
}
