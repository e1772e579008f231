//! The icon and colour of each class and kind of file.

use egui::Color32;
pub use lucide_icons::Icon;
use pyssel::ui::Control;
use pyssel::{CanvasItem, Class, ClassKind, Declared, Project, ProjectPath, Registry};

use crate::theme;

pub type Badge = (Icon, Color32);

pub fn unknown() -> Badge {
    (Icon::CircleQuestionMark, theme::colors().warning)
}

/// Coloured by family: resources, a game's own classes, controls, 2D nodes and plain nodes.
pub fn of_class(class: &'static Class) -> Badge {
    let color = match class.kind {
        ClassKind::Resource => theme::colors().family_resource,
        ClassKind::Node if !class.name.as_str().starts_with("pyssel/") => {
            theme::colors().family_game
        }
        ClassKind::Node if class.is_a(Control::class().name) => theme::colors().good,
        ClassKind::Node if class.is_a(CanvasItem::class().name) => theme::colors().family_2d,
        ClassKind::Node => theme::colors().text,
    };
    (Icon::try_from(class.icon).unwrap_or(Icon::Box), color)
}

pub fn of_file(path: &ProjectPath, registry: &Registry) -> Badge {
    match registry.file_types().iter().find(|kind| kind.covers(path)) {
        _ if path.is_scene() => (Icon::Clapperboard, theme::colors().family_2d),
        Some(kind) => of_class(kind.class),
        None if path.has_extension("luau") => (Icon::FileCode, theme::colors().family_game),
        None if path.has_extension("resource") => (Icon::Box, theme::colors().family_resource),
        None if path.has_extension(pyssel_replay::Test::EXTENSION) => {
            (Icon::FlaskConical, theme::colors().good)
        }
        None if path.as_str() == Project::FILE_NAME => (Icon::Settings, theme::colors().text_weak),
        None => (Icon::File, theme::colors().text_weak),
    }
}
