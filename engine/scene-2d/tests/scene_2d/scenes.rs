//! 2D nodes and images in scene files.

use crate::support::*;

const ARENA: &str = include_str!("../../../scene/tests/scene/arena.scene");

#[test]
fn the_arena_made_in_code_is_saved_byte_for_byte_and_loads_again() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let mut tree = tree_in(folder.path());
    let arena = tree.create_named("arena", Node2D::default())?;
    let player = tree.create_named("player", Node2D::at(dvec2(40.0, 100.0)))?;
    tree.add_child(arena, player)?;
    let brute = Res::new(Stats { health: 6 });
    for x in [160.0, 240.0] {
        let (node, stats) = (Node2D::at(dvec2(x, 100.0)), brute.clone());
        let enemy = Enemy { node, stats, target: Some(player), ..Default::default() };
        let enemy = add(&mut tree, arena, enemy);
        tree.connect(enemy, Enemy::DIED, arena, "arena::cheer", Persist::Yes)?;
    }
    tree.save_scene(arena, "arena.scene")?;
    assert_eq!(file::read_text(&folder.path().join("arena.scene"))?, ARENA);

    let loaded = tree.instantiate(&tree.library().load_scene("arena.scene")?)?;
    tree.start_scene(loaded)?;
    assert_eq!(stage(&mut tree).drawn_bounds(), Some(Rect::new(136.0, 76.0, 128.0, 48.0)));
    assert_eq!(file::write_records(tree.pack_scene(loaded)?.records()), ARENA);
    Ok(())
}

#[test]
fn a_placeholder_stands_where_its_node_would_and_saves_a_move() -> Result<()> {
    let mut tree = Tree::new(Library::new(".", registry()), TreeOptions::default());
    tree.set_output(drop);
    let records = file::read_records(ARENA, "arena.scene".as_ref())?;
    let arena = tree.instantiate(&tree.library().pack_records(records.into())?)?;
    let enemy = tree.find_node(arena, "enemy").unwrap();
    node(&mut tree, enemy).position.x += 1.0;
    let saved = file::write_records(tree.pack_scene(arena)?.records());
    assert_eq!(saved, ARENA.replace("160.0d0", "161.0d0"));
    Ok(())
}

#[test]
fn an_image_that_cannot_be_read_shows_as_chequers_and_keeps_its_path() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    image::GrayImage::new(Image::MAX_SIDE + 1, 1).save(folder.path().join("wide.png")).unwrap();
    image::GrayImage::new(3, 2).save(folder.path().join("small.png")).unwrap();
    std::fs::write(folder.path().join("junk.png"), "junk").unwrap();
    let mut tree = tree_in(folder.path());
    tree.set_output(drop);
    let refusal = tree.library().load_resource("wide.png").unwrap_err();
    assert_eq!(refusal.cause(), "the image is 16385 by 1; the limit is 1 to 16384 pixels a side");

    for (path, width) in [("small.png", 3), ("wide.png", 32), ("junk.png", 32), ("gone.png", 32)] {
        let text = format!(
            "(:scene :format 1 :resources ((1 :file \"{path}\"))
              :root (pyssel/scene-2d:sprite-2d :texture (:resource 1)))"
        );
        let records = file::read_records(&text, "a.scene".as_ref())?;
        let id = tree.instantiate(&tree.library().pack_records(records.into())?)?;
        let texture = tree.get::<Sprite2D>(id).unwrap().texture.clone().unwrap();
        assert_eq!(texture.read().image.size().x, width, "{path}");
        assert_eq!(tree.pack_scene(id)?.records().resource_path(1).unwrap().as_str(), path);
    }
    Ok(())
}
