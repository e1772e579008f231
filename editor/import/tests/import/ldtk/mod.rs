mod placement;

use std::path::PathBuf;

use pyssel_scene::{Color, DVec2, Handle, Hint, NodeId, ProjectPath, Tree, Typed, Value, dvec2};
use pyssel_scene_2d::{ParallaxLayer, Sprite2D, TileMapLayer, Tree2D};
use serde_json::{Value as Json, json};

use crate::support::Desk;

/// The project in `castle.ldtk`, after `change`.
pub fn castle(desk: &Desk, change: impl FnOnce(&mut Json)) -> PathBuf {
    let mut project = serde_json::from_str(include_str!("castle.ldtk")).unwrap();
    change(&mut project);
    desk.image("art/stones.png", 54, 37);
    desk.write("castle.ldtk", project.to_string())
}

fn loaded(change: impl FnOnce(&mut Json)) -> (Tree, NodeId) {
    let desk = Desk::default();
    desk.load(&desk.import(&castle(&desk, change)).unwrap().scenes[0])
}

fn value((tree, root): &(Tree, NodeId), path: &str, property: &str) -> Value {
    tree.property(tree.find_node(*root, path).unwrap(), property).unwrap()
}

#[test]
fn tiles_values_and_entities_are_in_their_places() {
    let desk = Desk::default();
    assert_eq!(placement::check(&desk, &castle(&desk, |_| {})), [24, 18, 4]);
    assert_eq!(desk.import(&desk.source("castle.ldtk")).unwrap().notes, []);
}

#[test]
fn random_stacks_keep_their_order() {
    for seed in 0..20 {
        let (desk, mut random) = (Desk::default(), fastrand::Rng::with_seed(seed));
        let tile = |_| {
            let px = [random.i32(-4..8) * 8, random.i32(-2..4) * [16, 5][seed as usize % 2]];
            let alpha = [1.0, 1.0, 0.5][random.usize(..3)];
            json!({"px": px, "src": [2 + 17 * random.u8(..3), 2], "f": random.u8(..4), "a": alpha})
        };
        let tiles: Json = (0..60).map(tile).collect();
        let file = castle(&desk, |all| all["levels"][0]["layerInstances"][1]["gridTiles"] = tiles);
        assert_eq!(placement::check(&desk, &file)[0], 82);
    }
}

#[test]
fn fields_are_typed_properties_with_hints() {
    let world = loaded(|_| {});
    let guard = |property| value(&world, "Yard/Things/Guard", property);
    let mood = |name: &str| Value::Symbol(name.into());
    assert_eq!(guard("health"), Value::Integer(5));
    assert_eq!([guard("speed"), guard("awake")], [Value::Nil, Value::True]);
    assert_eq!(guard("greeting"), Value::String("Halt!\n\"Who goes there?\"".into()));
    assert_eq!(guard("mood"), mood("cross"));
    assert_eq!(guard("color"), Color::from_bytes([255, 128, 0, 255]).to_value());
    assert_eq!(guard("route"), vec![dvec2(48.0, -8.0)].to_value());
    assert_eq!(guard("name-field"), Value::String("Ada".into()));
    assert_eq!(guard("loot"), vec![mood("calm"), Value::Nil].to_value());
    assert_eq!(guard("portrait"), Value::String("art/stones.png".into()));
    assert!(matches!(guard("badge"), Value::Ref(Handle::Resource(_))));
    assert_eq!(value(&world, "Yard/Things/Guard-2", "speed"), Value::Double(1.5));
    assert_eq!(value(&world, "Yard/Things/Door", "entity-size"), dvec2(16.0, 32.0).to_value());
    assert_eq!(value(&world, "Cellar", "title"), Value::String("The cellar".into()));

    let entry = world.0.entry(world.0.find_node(world.1, "Yard/Things/Guard").unwrap()).unwrap();
    let property = |name: &str| entry.class().property(name.into()).unwrap();
    assert_eq!(entry.class_name().as_str(), "ldtk-castle::guard");
    assert_eq!(entry.groups(), ["enemy".into()]);
    assert_eq!(property("health").documentation, "Hits that it takes.");
    assert_eq!(property("health").hint, Some(Hint::Range { min: 0.0, max: 9.0, step: Some(1.0) }));
    assert_eq!(
        [property("greeting").hint, property("route").hint],
        [Hint::Multiline, Hint::Point].map(Some)
    );
}

#[test]
fn a_reference_to_another_level_holds_in_the_world_and_is_empty_in_the_level() {
    let desk = Desk::default();
    let world = desk.load(&desk.import(&castle(&desk, |_| {})).unwrap().scenes[0]);
    let node = |path| world.0.find_node(world.1, path).to_value();
    assert_eq!(value(&world, "Yard/Things/Guard", "friend"), node("Yard/Things/Door"));
    assert_eq!(value(&world, "Yard/Things/Guard-2", "friend"), node("Cellar/Things/Door"));
    let level = desk.load(&ProjectPath::new("levels/castle/Yard.scene").unwrap());
    assert_eq!(value(&level, "Things/Guard-2", "friend"), Value::Nil);
}

#[test]
fn backgrounds_and_tiles_data_arrive() {
    let (tree, root) = loaded(|_| {});
    let sprite: &Sprite2D =
        tree.get(tree.find_node(root, "Yard/Background image").unwrap()).unwrap();
    assert_eq!((sprite.region_position, sprite.node.scale), (dvec2(0.0, 2.0), dvec2(2.0, 2.0)));
    let layer: &TileMapLayer = tree.get(tree.find_node(root, "Yard/Ground").unwrap()).unwrap();
    let catalog = layer.catalog();
    let tile = catalog.tile(pyssel_scene::TileId::new(0, 1, 1));
    assert_eq!(tile.datum("cross"), Some(&Value::True));
    assert_eq!(tile.datum("custom-data"), Some(&Value::String("mossy".into())));

    let desk = Desk::default();
    let file = castle(&desk, |all| {
        all["levels"][0]["bgPos"] = json!("Repeat");
        all["levels"][0]["bgPivotX"] = json!(1);
    });
    desk.import(&file).unwrap();
    let repeated = image::open(desk.project().join("art/castle/Yard.png")).unwrap().into_rgb8();
    assert_eq!((repeated.dimensions(), repeated.get_pixel(127, 38).0), ((128, 64), [53, 1, 255]));
}

#[test]
fn worlds_linear_layouts_and_depths_are_laid_out() {
    let desk = Desk::default();
    let file = castle(&desk, |all| {
        let mut levels = all["levels"].take();
        let mut tower = levels[1].clone();
        (tower["uid"], tower["identifier"]) = (json!(7), json!("Tower"));
        for level in levels.as_array_mut().unwrap() {
            (level["worldX"], level["worldY"]) = (json!(-1), json!(-1));
        }
        levels[1]["worldDepth"] = json!(-1);
        all["levels"] = json!([]);
        all["worlds"] = json!([
            {"identifier": "Below", "worldLayout": "LinearVertical", "levels": levels},
            {"identifier": "Above", "worldLayout": "GridVania", "levels": [tower]},
        ]);
    });
    placement::check(&desk, &file);
    let (tree, root) = desk.load(&ProjectPath::new("levels/castle.scene").unwrap());
    let cellar = tree.find_node(root, "Below/Cellar").unwrap();
    assert_eq!(tree.global_transform(cellar).translation, dvec2(0.0, 64.0));
    assert_eq!(tree.child_index(cellar), Some(0));
}

#[test]
fn separate_level_files_are_read_and_one_that_is_missing_is_listed() {
    let desk = Desk::default();
    let file = castle(&desk, |all| {
        for level in all["levels"].as_array_mut().unwrap() {
            let path = format!("castle/{}.ldtkl", level["uid"]);
            desk.write(&path, level.to_string());
            (level["layerInstances"], level["externalRelPath"]) = (Json::Null, json!(path));
        }
    });
    assert_eq!(placement::check(&desk, &file), [24, 18, 4]);
    let own = desk.import(&desk.source("castle/101.ldtkl")).unwrap();
    assert_eq!(own.scenes[0].as_str(), "levels/castle/Cellar.scene");

    std::fs::remove_file(desk.source("castle/101.ldtkl")).unwrap();
    let notes = desk.import(&file).unwrap().notes;
    assert!(notes.iter().any(|note| note.node == "Cellar" && note.text.contains("is missing")));
}

#[test]
fn a_tile_larger_than_its_cell_shares_the_pivot_and_a_far_layer_shrinks() {
    let (tree, root) = loaded(|all| {
        all["defs"]["layers"][1]["tilePivotY"] = json!(1);
        all["defs"]["layers"][2]["parallaxFactorX"] = json!(0.25);
        all["defs"]["layers"][2]["parallaxScaling"] = json!(true);
        all["levels"][0]["layerInstances"][1]["__gridSize"] = json!(8);
    });
    let ivy = placement::drawn_by(&tree, tree.find_node(root, "Yard/Ivy").unwrap(), DVec2::ZERO);
    assert_eq!([ivy[0].0, ivy[1].0], [[3, -10], [-5, -10]]);
    let far = tree.find_node(root, "Yard/Ground parallax").unwrap();
    assert_eq!(tree.get::<ParallaxLayer>(far).unwrap().scroll_scale, dvec2(0.75, 1.0));
    assert_eq!(value(&(tree, far), "Ground", "scale"), dvec2(0.75, 0.75).to_value());
}

#[test]
fn a_painted_tile_that_runs_over_its_image_is_whole() {
    let desk = Desk::default();
    let file = castle(&desk, |_| {});
    desk.image("art/stones.png", 45, 30);
    assert_eq!(placement::check(&desk, &file)[0], 24);
}

#[test]
fn entities_of_version_0_9_have_their_tiles() {
    let world = loaded(|all| {
        all["jsonVersion"] = json!("0.9.3");
        let guard = &mut all["defs"]["entities"][0];
        (guard["tileRect"], guard["tilesetId"], guard["tileId"]) = (Json::Null, json!(5), json!(5));
        guard["tileRenderMode"] = json!("Crop");
        all["levels"][0]["layerInstances"][0]["entityInstances"][1]["__tile"] =
            json!({"tilesetUid": 5, "srcRect": [2, 19, 16, 16]});
    });
    assert_eq!(value(&world, "Yard/Things/Guard", "tile-corner"), dvec2(36.0, 19.0).to_value());
    assert_eq!(
        value(&world, "Yard/Things/Guard", "tile-fit"),
        Value::Symbol("full-size-cropped".into())
    );
    assert_eq!(value(&world, "Yard/Things/Guard-2", "tile-corner"), dvec2(2.0, 19.0).to_value());
}

#[test]
fn no_word_of_a_project_is_code_or_leads_out() {
    let words = [
        "\") error(\"run\") --",
        "]] error('run')\nerror('run')",
        "../../../out",
        "/tmp/out",
        "end",
        "x",
        "Node2D",
        "$Class",
        "1",
        "日本",
        "",
        "a | b",
        "\\",
        "CON",
        "\u{0}\r",
    ];
    for word in words {
        let desk = Desk::default();
        let file = castle(&desk, |all| {
            let text = all.to_string().replace("\"Cross\"", &json!(word).to_string());
            *all = serde_json::from_str(&text).unwrap();
            let names = [
                "entities/0",
                "entities/0/fieldDefs/0",
                "entities/0/fieldDefs/3",
                "tilesets/0",
                "layers/2",
            ];
            for name in
                names.map(|name| format!("/defs/{name}")).into_iter().chain(["/levels/0".into()])
            {
                let own = all.pointer_mut(&name).unwrap();
                (own["identifier"], own["doc"]) = (json!(word), json!(word));
                own["defaultOverride"] = json!({"params": [word]});
            }
        });
        let (tree, root) = desk.load(&desk.import(&file).unwrap().scenes[0]);
        let level = tree.children(root).next().unwrap();
        let guard = tree.properties(tree.find_node(level, "Things/Guard-2").unwrap()).unwrap();
        assert!(guard.iter().any(|(_, own)| *own == Value::String(word.into())), "{word}");
        assert_eq!(desk.project().parent().unwrap().read_dir().unwrap().count(), 2, "{word}");
    }
}

#[test]
fn a_project_with_any_value_replaced_imports_or_is_refused() {
    fn places(json: &Json, path: String, all: &mut Vec<String>) {
        let keys = json.as_object().into_iter().flatten().map(|(key, own)| (key.clone(), own));
        let items = json.as_array().into_iter().flatten().take(2).enumerate();
        for (step, own) in keys.chain(items.map(|(index, own)| (index.to_string(), own))) {
            places(own, format!("{path}/{step}"), all);
        }
        all.push(path);
    }
    let strange = [
        json!(null),
        json!(0),
        json!(-1),
        json!(65535),
        json!(2e9 as i32),
        json!(1e308),
        json!(""),
        json!([]),
    ];
    let (desk, mut random, mut all) = (Desk::default(), fastrand::Rng::with_seed(9), Vec::new());
    castle(&desk, |project| places(project, String::new(), &mut all));
    for place in all {
        let value = &strange[random.usize(..strange.len())];
        let file = castle(&desk, |project| *project.pointer_mut(&place).unwrap() = value.clone());
        if let Err(error) = desk.plan(&file) {
            assert!(!error.cause().contains("panicked"), "{place} as {value}: {error}");
            assert!(error.place().is_some(), "{error}");
        }
    }
}
