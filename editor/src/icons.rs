//! The icon and colour of each class and kind of file.

use egui::Color32;
pub use lucide_icons::Icon;
use pyssel::{CanvasItem, Class, ClassKind, Declared, Project, ProjectPath, Registry};

use crate::theme;

pub type Badge = (Icon, Color32);

pub const UNKNOWN: Badge = (Icon::CircleQuestionMark, theme::WARNING);

/// Coloured by family: resources, a game's own classes, 2D nodes and plain nodes.
pub fn of_class(class: &'static Class) -> Badge {
    let color = match class.kind {
        ClassKind::Resource => theme::FAMILY_RESOURCE,
        ClassKind::Node if !class.name.as_str().starts_with("pyssel/") => theme::FAMILY_GAME,
        ClassKind::Node if class.is_a(CanvasItem::class().name) => theme::FAMILY_2D,
        ClassKind::Node => theme::TEXT,
    };
    (Icon::try_from(class.icon).unwrap_or(Icon::Box), color)
}

pub fn of_file(path: &ProjectPath, registry: &Registry) -> Badge {
    match registry.file_types().iter().find(|kind| kind.covers(path)) {
        _ if path.is_scene() => (Icon::Clapperboard, theme::FAMILY_2D),
        Some(kind) => of_class(kind.class),
        None if path.has_extension("luau") => (Icon::FileCode, theme::FAMILY_GAME),
        None if path.has_extension("resource") => (Icon::Box, theme::FAMILY_RESOURCE),
        None if path.as_str() == Project::FILE_NAME => (Icon::Settings, theme::TEXT_WEAK),
        None => (Icon::File, theme::TEXT_WEAK),
    }
}
