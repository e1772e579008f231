//! The pickers: of a command, a project, a class, a file and a node.

use pyssel::{Class, ClassKind, NodeId, ProjectPath};

use super::picker::pick_with_dimmed;
use super::{Item, pick, prompt_until_accepted};
use crate::commands::Command;
use crate::icons::{self, Icon};
use crate::shell::{Closing, Shell};
use crate::theme;

/// Offers every command. One that cannot run now is dimmed, and says why.
pub fn palette(shell: &mut Shell) {
    let options = Command::all().filter(|&command| command != Command::Palette).map(|command| {
        let badge = (command.describe().icon, theme::colors().text_weak);
        let (name, place) = (command.name().into(), command.keys(&shell.context));
        (Item { badge, name, place, about: shell.obstacle(command).unwrap_or_default() }, command)
    });
    let (usable, others) = options.partition(|(_, command)| shell.can_run(*command));
    pick_with_dimmed(shell, "Run a command".into(), usable, others, Shell::queue);
}

pub fn recent_projects(shell: &mut Shell) {
    let folders =
        shell.settings.recent_projects.iter().skip(1).map(|recent| recent.directory.clone());
    let options = folders.filter(|folder| folder.is_dir()).map(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into();
        let place = folder.parent().unwrap_or(&folder).display().to_string();
        (Item { badge: (Icon::Folder, theme::colors().text_weak), name, place, about: "" }, folder)
    });
    let options = options.collect();
    pick(shell, "Open a recent project".into(), options, |shell, folder| {
        shell.close(Closing::Project(folder))
    });
}

pub fn add_node(shell: &mut Shell) {
    let options = node_classes(shell);
    let title = format!("Add a node under {}", new_parents_name(shell));
    pick(shell, title, options, |shell, class| {
        let document = shell.document();
        let added = document.add_node(document.parent_for_new_node(), class);
        shell.report(added);
    });
}

pub fn new_class(shell: &mut Shell) {
    let options = node_classes(shell);
    pick(shell, "Choose the new class's parent".into(), options, |shell, parent| {
        let words = [
            "Name the new class",
            "The path of its script in the project. The file's name is the class's.",
            "Create",
        ];
        prompt_until_accepted(shell, words, "my-class.luau".into(), move |shell, path| {
            shell.new_class(path, parent)
        });
    });
}

/// Those that are not internal.
pub fn node_classes(shell: &Shell) -> Vec<(Item, &'static Class)> {
    let classes = shell.workspace.library().registry().classes().into_iter();
    let options =
        classes.filter(|class| class.kind == ClassKind::Node && !class.internal).map(|class| {
            let (name, place) =
                (class.name.name().into(), class.name.package().unwrap_or_default().into());
            (Item { badge: icons::of_class(class), name, place, about: class.documentation }, class)
        });
    options.collect()
}

pub fn instance_scene(shell: &mut Shell) {
    let title = format!("Instance a scene under {}", new_parents_name(shell));
    pick_other_scene(shell, title, |shell, path| {
        let document = shell.document();
        let added = document.add_instance(document.parent_for_new_node(), &path);
        shell.report(added);
    });
}

/// Offers every scene but the active one.
pub fn pick_other_scene(
    shell: &mut Shell,
    title: String,
    then: impl FnOnce(&mut Shell, ProjectPath) + 'static,
) {
    let own = shell.workspace.active().path().cloned();
    pick_file(shell, title, |path| path.is_scene() && Some(path) != own.as_ref(), then);
}

fn new_parents_name(shell: &mut Shell) -> String {
    let document = shell.document();
    document.finish_gesture();
    document.name_of(document.parent_for_new_node()).to_owned()
}

pub fn quick_open(shell: &mut Shell) {
    pick_file(shell, "Open a scene or a script".into(), Shell::can_open, |shell, path| {
        shell.open(&path, None)
    });
}

pub fn pick_file(
    shell: &mut Shell,
    title: String,
    is_offered: impl Fn(&ProjectPath) -> bool,
    then: impl FnOnce(&mut Shell, ProjectPath) + 'static,
) {
    let registry = shell.workspace.library().registry();
    let options = shell.workspace.files().paths().filter(|path| is_offered(path)).map(|path| {
        let place = path.as_str().strip_suffix(path.file_name()).unwrap_or_default().into();
        (
            Item {
                badge: icons::of_file(path, registry),
                name: path.file_name().into(),
                place,
                about: "",
            },
            path.clone(),
        )
    });
    let mut options: Vec<_> = options.collect();
    // A scene and its script often share a name.
    options.sort_by_key(|(_, path)| !path.is_scene());
    pick(shell, title, options, then);
}

/// Offers the scene's own nodes, and those that its instances made.
pub fn pick_node(
    shell: &mut Shell,
    title: String,
    then: impl FnOnce(&mut Shell, NodeId) + 'static,
) {
    let document = shell.workspace.active();
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let Some(root) = mirror.node(document.records().root()) else { return };
    let options = tree.descendants(root).filter(|&id| mirror.is_authored(id)).map(|id| {
        let entry = &tree[id];
        let place = entry
            .parent()
            .filter(|_| id != root)
            .and_then(|parent| tree.path_between(root, parent));
        let place = place.filter(|path| path != ".").map(|path| path + "/").unwrap_or_default();
        let badge =
            if entry.is_placeholder() { icons::unknown() } else { icons::of_class(entry.class()) };
        (Item { badge, name: entry.name().into(), place, about: "" }, id)
    });
    let options = options.collect();
    pick(shell, title, options, then);
}
