//! The commands that ask for a class or a file before they act.

use pyssel::{ProjectPath, Result};

use super::commands::only_selected;
use super::selection_in_words;
use crate::dialogs;
use crate::docks::Dock;
use crate::shell::{Line, Severity, Shell};

pub fn change_class(shell: &mut Shell) -> Result<()> {
    let document = shell.workspace.active();
    document.check_class_can_change()?;
    let title = format!("Change the class of {}", selection_in_words(document));
    let options = dialogs::node_classes(shell);
    dialogs::pick(shell, title, options, |shell, class| {
        let changed = shell.document().change_class(class);
        shell.report(changed);
    });
    Ok(())
}

pub fn save_branch(shell: &mut Shell) -> Result<()> {
    let document = shell.workspace.active();
    let top = only_selected(document)?;
    document.check_branch_can_be_saved(top)?;
    let folder = document.path().and_then(|own| own.as_str().strip_suffix(own.file_name()));
    let suggested = format!("{}{}.scene", folder.unwrap_or_default(), document.name_of(top));
    let words = [
        "Save the branch as a scene",
        "A new path in the project. An instance takes the branch's place.",
        "Save",
    ];
    dialogs::prompt(shell, words, suggested, |shell, text| {
        let saved = save_selected_branch(shell, text);
        shell.report(saved);
    });
    Ok(())
}

/// By the selection, which follows a reload of the scene while the dialog is open, as no id does.
fn save_selected_branch(shell: &mut Shell, text: &str) -> Result<()> {
    let path = ProjectPath::new(&format!("{}.scene", text.trim_end_matches(".scene")))?;
    shell.workspace.save_branch(only_selected(shell.workspace.active())?, &path)?;
    shell.refresh();
    shell.notice = Some(Line::new(Severity::Info, format!("Saved the branch as {path}")));
    Ok(())
}

pub fn new_inherited_scene(shell: &mut Shell) {
    let title = "Choose the scene to inherit".into();
    dialogs::pick_file(shell, title, ProjectPath::is_scene, |shell, base| {
        let opened = shell.workspace.new_inherited_scene(&base);
        shell.dock_to_show = shell.report(opened).map(|()| Dock::Viewport);
    });
}
