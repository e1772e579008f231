//! The current scene, and the autoloads beside it.

use pyssel::*;

use crate::support::*;

fn with_levels(mut world: World) -> World {
    world.write_scene("one.scene", r#":root (test::unit :name "one")"#);
    world.write_scene("two.scene", r#":root (test::unit :name "two")"#);
    let signals = world.tree_signals();
    let announce = |tree: &mut Tree, _: &[Value]| {
        let path = tree.node_path(tree.current_scene().unwrap());
        tree.print(path);
        Ok(())
    };
    world.connect_closure(signals, TreeSignals::SCENE_CHANGED, announce).unwrap();
    world
}

fn under_root(world: &World) -> String {
    world.names(world.children(world.root()))
}

#[test]
fn the_old_scene_leaves_at_once_and_the_new_one_joins_after_processing() -> Result<()> {
    let mut world = with_levels(World::new());
    let leaves = Probe::on("process", |this| {
        this.tree_mut().change_scene_to_file("one.scene")?;
        assert!(this.tree().current_scene().is_none() && !this.tree().is_freed(this.id()));
        Ok(())
    });
    let menu = world.create_named("menu", leaves)?;
    world.start_scene(menu)?;
    world.top("hud", Probe::default());
    world.advance_tree(0.0)?;
    assert_eq!(world.log(), "menu.process menu.exit hud.process /root/one");
    assert!(world.is_freed(menu) && world.warnings().is_empty());
    Ok(())
}

#[test]
fn a_scene_may_change_to_another_as_it_becomes_ready() -> Result<()> {
    let mut world = with_levels(World::new());
    let splash = Probe::on("ready", |this| this.tree_mut().change_scene_to_file("one.scene"));
    let splash = world.create(splash)?;
    world.start_scene(splash)?;
    world.frame();
    assert_eq!((&*under_root(&world), world.warnings().len()), ("one", 0));
    Ok(())
}

#[test]
fn the_last_change_of_a_frame_wins_and_wakes_a_sleeping_tree() -> Result<()> {
    for mut world in sleeping_worlds().map(with_levels) {
        let two = world.library().load_scene("two.scene")?;
        world.change_scene_to_file("one.scene")?;
        world.change_scene_to_packed(&two)?;
        assert!(world.next_frame_delay().is_some());
        world.frame();
        assert_eq!((&*world.log(), world.next_frame_delay()), ("/root/two", None));
    }
    Ok(())
}

#[test]
fn a_change_that_fails_leaves_the_current_scene() -> Result<()> {
    let mut world = with_levels(World::new());
    world.write_scene("bad.scene", r#":root (test::unit :speed "fast")"#);
    assert_eq!(cause(world.reload_current_scene()), "there is no current scene");
    let made = world.create_named("made", Node)?;
    world.start_scene(made)?;
    assert!(cause(world.reload_current_scene()).contains("not from a file"));
    for path in ["gone.scene", "bad.scene", "../one.scene"] {
        assert!(world.change_scene_to_file(path).is_err());
    }
    world.frame();
    assert_eq!((world.current_scene(), &*under_root(&world)), (Some(made), "made"));
    Ok(())
}

#[test]
fn reloading_starts_from_the_file_again_and_unloading_frees_at_once() -> Result<()> {
    let mut world = with_levels(World::new());
    let level = r#":resources ((1 :embedded (test::stats :health 6)))
                   :root (test::unit :name "level" :stats (:resource 1))"#;
    world.write_scene("level.scene", level);
    let first = world.open("level.scene");
    world.start_scene(first)?;
    world.unit(first, ".").stats.write().health = 0;
    world.reload_current_scene()?;
    world.frame();
    let second = world.current_scene().unwrap();
    assert_eq!(world.unit(second, ".").stats.read().health, 6);
    assert_eq!(world.log(), "/root/level");
    world.unload_current_scene()?;
    assert!(world.is_freed(first) && world.is_freed(second) && world.current_scene().is_none());
    Ok(())
}

fn project(world: &World, autoloads: &str) -> Result<Project> {
    world.write("project.pyssel", format!("(:project :format 1 :autoloads ({autoloads}))"));
    Project::containing(world.folder.path())
}

#[test]
fn autoloads_come_before_the_current_scene_and_outlast_it() -> Result<()> {
    let mut world = with_levels(World::new());
    let project = project(&world, r#"("music" "two.scene") ("score" test::unit)"#)?;
    world.start_autoloads(&project)?;
    for level in ["one", "two"] {
        world.change_scene_to_file(&format!("{level}.scene"))?;
        world.frame();
        assert_eq!(under_root(&world), format!("music score {level}"));
    }
    Ok(())
}

#[test]
fn a_wrong_autoload_is_refused_and_none_is_started() -> Result<()> {
    let mut world = World::new();
    assert_eq!(
        cause(project(&world, r#"("a" x::y) ("a" x::y)"#)),
        r#"two autoloads are named "a""#
    );
    assert!(project(&world, r#"("a/b" x::y)"#).is_err() && project(&world, r#"("a")"#).is_err());
    let project = project(&world, r#"("a" test::unit) ("b" test::none)"#)?;
    let refusal = cause(world.start_autoloads(&project));
    assert_eq!(refusal, r#"the autoload "b": there is no class test::none"#);
    assert_eq!(under_root(&world), "");
    Ok(())
}
