use glam::dvec2;
use pyssel_scene::{Color, Symbol, Typed};
use pyssel_scene_2d::{
    AnimatedSprite2D, Area2D, CollisionCapsule2D, CollisionCircle2D, CollisionPolygon2D,
    CollisionRectangle2D, Marker2D, Node2D, Path2D, PlatformerController, Rect, Sprite2D,
    StaticBody2D,
};
use pyssel_ui::Label;

use super::*;

fn objects(name: &str, inside: &str) -> String {
    format!(r#"<objectgroup name="{name}">{inside}</objectgroup>"#)
}

fn list(items: impl IntoIterator<Item = Value>) -> Value {
    Value::List(items.into_iter().collect())
}

fn text(words: &str) -> Value {
    Value::String(words.into())
}

#[test]
fn shapes_become_areas_markers_paths_and_notes_that_a_game_does_not_draw() {
    let shapes = r#"<object name="box" x="10" y="20" width="30" height="8" rotation="90"/>
        <object name="ball" width="8" height="8"><ellipse/></object>
        <object name="egg" width="8" height="20"><ellipse/></object>
        <object name="pill" width="8" height="20"><capsule/></object>
        <object type="Spawn Point" x="1" y="2"><point/></object>
        <object name="way"><polyline points="0,0 30,0 30,40"/></object>
        <object name="note" width="90" height="20"><text pixelsize="9">a "b"
c</text></object>"#;
    let mut level = Level::square(&desk(), &objects("o", shapes));
    assert!(level.get::<Area2D>("o/box").visible && level.get::<Node2D>("o").y_sort_enabled);
    assert!(level.at("o/box/shape").abs_diff_eq(dvec2(6.0, 35.0), 1e-9));
    assert_eq!(level.get::<CollisionRectangle2D>("o/box/shape").size, dvec2(30.0, 8.0));
    assert_eq!(level.get::<CollisionCircle2D>("o/ball/shape").radius, 4.0);
    assert_eq!(level.get::<CollisionCapsule2D>("o/pill/shape").size, dvec2(8.0, 20.0));
    let egg = &level.get::<CollisionPolygon2D>("o/egg/shape").polygon;
    assert!(egg.iter().all(|at| ((at / dvec2(4.0, 10.0) - 1.0).length() - 1.0).abs() < 1e-3));
    assert_eq!(level.get::<Marker2D>("o/Spawn Point").position, dvec2(1.0, 2.0));
    assert_eq!(level.tree[level.id("o/Spawn Point")].groups(), [Symbol::keyword("spawn-point")]);
    assert!((level.get::<Path2D>("o/way").track().length() - 70.0).abs() < 1e-3);
    assert_eq!(level.get::<Label>("o/note").text, "a \"b\"\nc");
    level.tree.advance_tree(0.0).unwrap();
    level.tree.prepare_viewport();
    assert_eq!(level.tree.stage().unwrap().drawn_bounds(), None);
}

#[test]
fn a_tile_object_is_aligned_scaled_and_projected() {
    let object =
        objects("o", r#"<object name="a" gid="2147483654" x="16" y="0" width="32" height="48"/>"#);
    for (orientation, alignment, corner) in [
        ("orthogonal", "unspecified", (16.0, -48.0)),
        ("orthogonal", "center", (0.0, -24.0)),
        ("isometric", "unspecified", (8.0, -40.0)),
    ] {
        let set = sheet("").replace("name=", &format!(r#"objectalignment="{alignment}" name="#));
        let mut level = Level::of(
            &desk(),
            "map.tmx",
            &map(&SQUARE.replace("orthogonal", orientation), &(set + &object)),
        );
        level.tree.prepare_viewport();
        assert_eq!(
            level.tree.stage().unwrap().drawn_bounds(),
            Some(Rect::new(corner.0, corner.1, 32.0, 48.0))
        );
        let sprite = level.get::<Sprite2D>("o/a");
        assert_eq!((sprite.flip_h, sprite.region_position), (true, dvec2(16.0, 16.0)));
    }
}

#[test]
fn a_character_lands_on_every_kind_of_collision() {
    let slab = sheet(
        r#"<tile id="0"><objectgroup><object y="4" width="16" height="12"/></objectgroup></tile>"#,
    );
    for (ground, top) in [
        (layer("a", "0,0,1,1"), 20.0),
        (layer("Collision", "0,0,2,2"), 16.0),
        (objects("o", r#"<object gid="1" y="64" width="32" height="32"/>"#), 40.0),
        (objects("o", r#"<object gid="2" type="solid" x="8" y="64"/>"#), 48.0),
        (objects("Collisions", r#"<object y="30" width="32" height="8"/>"#), 30.0),
        (
            objects("o", r#"<object type="wall" y="35"><polyline points="40,0 0,0"/></object>"#),
            35.0,
        ),
    ] {
        let mut level = Level::square(&desk(), &(slab.clone() + &ground));
        let mut hero = PlatformerController::default();
        (hero.position, hero.size) = (dvec2(16.0, 0.0), Some(dvec2(8.0, 8.0)));
        let hero = level.tree.create(hero).unwrap();
        level.tree.add_child(level.root, hero).unwrap();
        (0..60).for_each(|_| level.tree.advance_tree(1.0 / 60.0).unwrap());
        let feet = level.tree.global_transform(hero).translation.y + 4.0;
        assert!((feet - top).abs() < 0.01, "{feet} on {ground}");
    }
}

#[test]
fn a_template_is_a_scene_whose_instances_override_what_differs() {
    let desk = desk();
    let animated =
        r#"<tile id="3"><animation><frame tileid="3" duration="100"/></animation></tile>"#;
    desk.write("sheet.tsx", sheet(animated));
    desk.write(
        "kit/coin.tj",
        r#"{"type": "template", "tileset": {"firstgid": 5, "source": "../sheet.tsx"},
        "object": {"gid": 6, "type": "pickup", "width": 16, "height": 16, "properties": [
            {"name": "worth", "type": "int", "value": 1}, {"name": "sound", "type": "string", "value": "ping"}]}}"#,
    );
    desk.write("kit/zone.tx", r#"<template><object width="10" height="10"/></template>"#);
    let instances = r#"<object template="kit/coin.tj" x="1" y="2"/>
        <object template="kit/coin.tj" name="big" gid="3" width="32" height="32">
            <properties><property name="worth" type="int" value="5"/></properties></object>
        <object template="kit/coin.tj" name="spun" gid="4"/>
        <object template="kit/zone.tx" width="20" height="6"/>
        <object template="kit/zone.tx" type="solid" name="block"/>"#;
    let level = Level::square(
        &desk,
        &(r#"<tileset firstgid="1" source="sheet.tsx"/>"#.to_owned() + &objects("o", instances)),
    );
    let [coin, big] = ["o/coin", "o/big"].map(|path| level.get::<Sprite2D>(path));
    assert_eq!((coin.region_position.x, big.region_position.x, big.scale.x), (16.0, 32.0, 2.0));
    assert_eq!(
        ["o/coin", "o/big"].map(|path| level.meta(path, "worth")),
        [1, 5].map(Value::Integer)
    );
    assert_eq!(level.meta("o/big", "sound"), text("ping"));
    assert_eq!(level.get::<CollisionRectangle2D>("o/zone/shape").size, dvec2(20.0, 6.0));
    assert!(
        level.get::<StaticBody2D>("o/block").visible
            && level.get::<AnimatedSprite2D>("o/spun").autoplay
    );
    let is_instance = ["coin", "big", "spun", "zone", "block"]
        .map(|name| level.tree[level.id(&format!("o/{name}"))].scene().is_some());
    assert_eq!(is_instance, [true, true, false, true, true]);
    assert!(level.notes().contains("o/spun"), "{}", level.notes());
    assert_eq!(
        desk.read("levels/map.scene").matches("ping").count(),
        1,
        "only the one that is no instance"
    );
}

#[test]
fn properties_of_every_type_are_the_same_from_xml_and_from_json() {
    let desk = desk();
    desk.write(
        "game.tiled-project",
        r#"{"propertyTypes": [
        {"name": "Door", "type": "class", "members": [{"name": "locked", "type": "bool", "value": true}]},
        {"name": "Lock", "type": "class", "members": [
            {"name": "key", "type": "object", "value": 0}, {"name": "time", "type": "float", "value": 2}]}]}"#,
    );
    let xml = objects(
        "o",
        r##"<object id="1" name="door" class="Door"><properties>
        <property name="Key Colour" type="color" value="#00ff0000"/>
        <property name="kind" propertytype="Wood" value="oak"/>
        <property name="lock" type="class" propertytype="Lock"><properties><property name="key" type="object" value="2"/></properties></property>
        <property name="lost" type="object" value="99"/>
        <property name="steps" type="list"><item type="int" value="1"/><item type="list"><item type="object" value="2"/></item></property>
        <property name="words">one
") two</property></properties></object><object id="2" name="key"/>"##,
    );
    let json = r##"{"type": "map", "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "name": "o", "objects": [
        {"id": 1, "name": "door", "type": "Door", "properties": [
            {"name": "Key Colour", "type": "color", "value": "#00ff0000"},
            {"name": "kind", "type": "string", "propertytype": "Wood", "value": "oak"},
            {"name": "lock", "type": "class", "propertytype": "Lock", "value": {"key": 2}},
            {"name": "lost", "type": "object", "value": 99},
            {"name": "steps", "type": "list", "value": [
                {"type": "int", "value": 1}, {"type": "list", "value": [{"type": "object", "value": 2}]}]},
            {"name": "words", "type": "string", "value": "one\n\") two"}]},
        {"id": 2, "name": "key"}]}]}"##;
    for level in [Level::square(&desk, &xml), Level::of(&desk, "other.json", json)] {
        let (key, word) = (level.id("o/key").to_value(), |name| Symbol::keyword(name).to_value());
        let lock = [
            word("class"),
            text("Lock"),
            word("key"),
            key.clone(),
            word("time"),
            Value::Double(2.0),
        ];
        for (name, wanted) in [
            ("class", text("Door")),
            ("key-colour", Color::rgba(1.0, 0.0, 0.0, 0.0).to_value()),
            ("kind", text("oak")),
            ("lock", list(lock)),
            ("locked", Value::True),
            ("steps", list([Value::Integer(1), list([key])])),
            ("words", text("one\n\") two")),
        ] {
            assert_eq!(level.meta("o/door", name), wanted, "{name}");
        }
        assert!(level.notes().contains("object 99"), "{}", level.notes());
    }
}

#[test]
fn early_json_has_its_properties_as_one_object() {
    let json = r##"{"tilewidth": 16, "tileheight": 16, "layers": [],
        "properties": {"gravity": 9, "sky": "#0000ff"}, "propertytypes": {"gravity": "float", "sky": "color"}}"##;
    let level = Level::of(&desk(), "map.json", json);
    let wanted = [Value::Double(9.0), Color::rgb(0.0, 0.0, 1.0).to_value()];
    assert_eq!(["gravity", "sky"].map(|name| level.meta(".", name)), wanted);
}
