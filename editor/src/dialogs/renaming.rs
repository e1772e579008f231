//! Asking which of the scripts' classes and properties to rename, and to what.

use pyssel::script::to_luau;
use pyssel::{Class, ProjectPath, Property};

use super::{Item, pick, prompt_until_accepted};
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::theme;

/// Offers those of one script, or of them all.
pub fn rename_in_script(shell: &mut Shell, script: Option<ProjectPath>) {
    let (workspace, mut options) = (&shell.workspace, Vec::new());
    for class in workspace.library().registry().classes() {
        let is_wanted = |own: &&ProjectPath| script.as_ref().is_none_or(|script| script == *own);
        let Some(path) = workspace.script_of(class).filter(is_wanted) else { continue };
        let (badge, name, place) =
            (icons::of_class(class), class.name.name().into(), path.to_string());
        options.push((Item { badge, name, place, about: class.documentation }, (class, None)));
        for property in class.properties.iter().filter(|own| own.owner == class.name) {
            let (badge, name) = (
                (Icon::SlidersHorizontal, theme::colors().text_weak),
                to_luau(property.name.name()),
            );
            let item = Item {
                badge,
                name,
                place: class.name.name().into(),
                about: property.documentation,
            };
            options.push((item, (class, Some(property))));
        }
    }
    pick(shell, "Rename a class or a property".into(), options, |shell, chosen| match chosen {
        (_, Some(property)) => rename_property(shell, property),
        (class, None) => rename_class(shell, class),
    });
}

pub fn rename_property(shell: &mut Shell, property: &'static Property) {
    let words = ["Rename property", "Its new name, in its script and in all that sets it.", "Next"];
    let old = to_luau(property.name.name());
    prompt_until_accepted(shell, words, old, move |shell, name| {
        shell.refresh();
        shell.workspace.plan_property_rename(property, name).map(|plan| shell.preview(plan))
    });
}

fn rename_class(shell: &mut Shell, class: &'static Class) {
    let words = ["Rename class", "Its new name, in the scripts and in all that has one.", "Next"];
    prompt_until_accepted(shell, words, class.name.name().into(), move |shell, name| {
        shell.refresh();
        shell.workspace.plan_class_rename(class, name).map(|plan| shell.preview(plan))
    });
}
