use std::fs;

use pyssel_document::{Side, Workspace};
use pyssel_scene::Value;
use tempfile::TempDir;

use crate::fixture::*;

pub const STATS: &str = "(:resource :format 1 :root (game::stats :health 1 :note 1))";

pub fn set_health(workspace: &mut Workspace, health: i64) {
    let stats = workspace.library().load_resource("stats.resource").unwrap();
    workspace.set_in_file(&stats, "health".into(), Some(Value::Integer(health))).unwrap();
}

fn save(workspace: &mut Workspace) -> pyssel_scene::Result<()> {
    workspace.save(workspace.active().id(), &path("level.scene"))
}

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

#[test]
fn an_edited_scene_takes_in_a_change_as_an_undo_step_and_stays_unsaved() {
    let (folder, mut workspace) = level();
    turn(workspace.active_mut(), "player", 5.0);
    let ours = workspace.active().text();
    replace_in(&folder, "level.scene", "1/3", "11/3");
    assert!(save(&mut workspace).is_err(), "it has not seen the change");
    assert_eq!(workspace.refresh().merged, [path("level.scene")]);
    assert_eq!(workspace.active().text(), ours.replace("1/3", "11/3"));
    for earlier in [&ours, LEVEL] {
        workspace.undo().unwrap();
        assert!(workspace.active().is_unsaved() && workspace.active().text() == earlier);
    }
    (0..2).for_each(|_| workspace.redo().unwrap());
    save(&mut workspace).unwrap();
    assert_eq!(read(&folder, "level.scene"), ours.replace("1/3", "11/3"));
}

#[test]
fn a_clash_changes_nothing_and_overruling_it_covers_no_later_change() {
    let (folder, mut workspace) = level();
    turn(workspace.active_mut(), "player", 5.0);
    let ours = workspace.active().text();
    replace_in(&folder, "level.scene", "1.0d0", "7.5d0");
    let clash = workspace.refresh_before_saving(workspace.active().id()).clashes.remove(0);
    assert_eq!(clash.conflicts, Ok(vec!["player: rotation: ours is 5, theirs is 7.5".into()]));
    assert_eq!(workspace.active().text(), ours);
    replace_in(&folder, "level.scene", "1/3", "2/3");
    workspace.overrule(&clash).unwrap();
    assert!(save(&mut workspace).is_err());
}

#[test]
fn a_resource_file_merges_shows_its_conflicts_and_undoes_after_a_reload() {
    let (folder, mut workspace) = level();
    fs::write(folder.path().join("stats.resource"), STATS).unwrap();
    set_health(&mut workspace, 2);
    replace_in(&folder, "stats.resource", ":note 1", ":note 22");
    assert_eq!(workspace.refresh().merged.len(), 1);
    save(&mut workspace).unwrap();
    assert!(read(&folder, "stats.resource").contains(":health 2 :note 22"));

    replace_in(&folder, "stats.resource", ":note 22", ":note 333");
    assert_eq!(workspace.refresh().reloaded.len(), 1);
    assert_eq!(workspace.unsaved().count(), 0);
    workspace.undo().unwrap();
    replace_in(&folder, "stats.resource", ":health 2", ":health 44");
    let clash = workspace.refresh().clashes.remove(0);
    workspace.merge_clash(&clash).unwrap();
    save(&mut workspace).unwrap();

    let mut workspace = reopen(&folder);
    let conflicts = workspace.conflicts();
    assert_eq!(conflicts[0].values, ["1", "44"]);
    workspace.choose(&conflicts, Side::Theirs).unwrap();
    save(&mut workspace).unwrap();
    assert!(read(&folder, "stats.resource").contains("(game::stats :health 44 :note 333)"));
}

#[test]
fn a_script_merges_by_line_and_keeps_its_line_ends() {
    let (folder, mut workspace) = level();
    fs::write(folder.path().join("a.luau"), "-- one\r\n\r\n-- two\r\n").unwrap();
    let id = workspace.open_script(&path("a.luau")).unwrap();
    workspace.script_mut(id).unwrap().text.insert_str(0, "-- ours\n");
    replace_in(&folder, "a.luau", "two", "theirs");
    assert_eq!(workspace.refresh().merged.len(), 1);
    workspace.save(id, &path("a.luau")).unwrap();
    assert_eq!(read(&folder, "a.luau"), "-- ours\r\n-- one\r\n\r\n-- theirs\r\n");
}

#[test]
fn undo_is_right_after_a_class_changes_and_across_a_drag_and_a_tab() {
    let (folder, _) = level();
    let class = "local C = class(\"mystery::ghost\", Node2D)\nC.speed = property(\"integer\", 1)\n";
    fs::write(folder.path().join("ghost.luau"), class).unwrap();
    let mut workspace = reopen(&folder);
    let (before, id) = (workspace.active().text(), workspace.active().id());
    let ghost = pyssel_document::Holder::Node(record(workspace.active(), "ghost"));
    workspace.active_mut().set_property(ghost, "speed", Value::Integer(9)).unwrap();
    workspace.active_mut().begin("Drag");
    turn(workspace.active_mut(), "ghost", 1.0);
    replace_in(&folder, "ghost.luau", "\"integer\", 1", "\"string\", \"slow\"");
    assert!(workspace.refresh().has_new_classes);
    workspace.open_scene(&path("bat.scene")).unwrap();
    workspace.activate(id).unwrap();
    let after = workspace.active().text();
    (0..2).for_each(|_| _ = workspace.undo().unwrap());
    assert_eq!((workspace.active().text(), workspace.active().is_unsaved()), (before, false));
    (0..2).for_each(|_| workspace.redo().unwrap());
    assert!(workspace.active().text() == after && after.contains(":speed 9"));
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_one_document_and_keeps_its_link_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, _) = level();
    let [real, link] = ["real.scene", "level.scene"].map(|name| folder.path().join(name));
    fs::rename(&link, &real).unwrap();
    symlink("real.scene", &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    let mut workspace = reopen(&folder);
    workspace.open_scene(&path("./real.scene")).unwrap();
    assert_eq!(workspace.documents().len(), 1);
    turn(workspace.active_mut(), "player", 5.0);
    save(&mut workspace).unwrap();
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::remove_file(&real).unwrap();
    save(&mut workspace).unwrap();
    assert!(link.is_symlink() && read(&folder, "real.scene") == workspace.active().text());
}
