use serde_json::Value as Json;

use crate::support::*;

/// Makes an arrangement's nodes, and notes the rectangles that Godot gave them.
fn build(game: &mut Game, parent: NodeId, node: &Json, expected: &mut Vec<(NodeId, Rect)>) {
    let name = format!("pyssel/ui:{}", node["class"].as_str().unwrap());
    let class = game.library().registry().class(name.as_str().into()).unwrap();
    let value = |json: &Json| match json {
        Json::Bool(flag) => flag.to_value(),
        Json::Number(n) => {
            n.as_i64().map_or_else(|| n.as_f64().unwrap().to_value(), Value::Integer)
        }
        Json::String(name) => Value::Symbol(Symbol::keyword(name)),
        pair => dvec2(pair[0].as_f64().unwrap(), pair[1].as_f64().unwrap()).to_value(),
    };
    let properties = node["properties"].as_object().unwrap().iter();
    let id =
        game.create_with(class, properties.map(|(k, v)| (Symbol::keyword(k), value(v)))).unwrap();
    game.add_child(parent, id).unwrap();
    if let Some(rect) = node["rect"].as_array() {
        let part = |index: usize| rect[index].as_f64().unwrap();
        expected.push((id, Rect::new(part(0), part(1), part(2), part(3))));
    }
    for child in node["children"].as_array().into_iter().flatten() {
        build(game, id, child, expected);
    }
}

fn arrangements(game: &mut Game) -> Vec<(NodeId, Rect)> {
    let (mut expected, root) = (Vec::new(), game.root());
    for line in include_str!("godot_layouts.jsonl").lines() {
        build(game, root, &serde_json::from_str(line).unwrap(), &mut expected);
    }
    game.frames(1);
    expected
}

#[test]
fn rectangles_are_those_that_godot_computes() {
    let mut game = Game::new();
    let expected = arrangements(&mut game);
    assert!(expected.len() > 300);
    let wrong = expected.iter().filter(|(id, rect)| game.of::<Control>(*id).rect() != *rect);
    let wrong: Vec<_> = wrong
        .map(|(id, rect)| (game.node_path(*id), game.of::<Control>(*id).rect(), rect))
        .collect();
    assert!(
        wrong.is_empty(),
        "{} of {}: {:?}",
        wrong.len(),
        expected.len(),
        &wrong[..wrong.len().min(2)]
    );
}

#[test]
fn laying_out_each_change_gives_what_laying_out_afresh_does() {
    let (mut game, mut random) = (Game::new(), Random::new(3));
    let ids: Vec<_> = arrangements(&mut game).into_iter().map(|(id, _)| id).collect();
    for _ in 0..600 {
        let [id, other] =
            [(); 2].map(|()| ids[random.integer_between(0, ids.len() as i64 - 1) as usize]);
        if game.is_freed(id) || game.is_freed(other) {
            continue;
        }
        let parent = game[id].parent().unwrap();
        match random.integer_between(0, 7) {
            0 => game.edit::<Control>(id).visible ^= true,
            1 => game.edit::<Control>(id).expand_horizontal ^= true,
            2 => game.move_child(parent, id, 0).unwrap(),
            3 if !game.ancestry(other).any(|above| above == id) => {
                game.remove_child(parent, id).unwrap();
                game.add_child(other, id).unwrap();
            }
            4 if game.children(id).next().is_none() => game.queue_free(id),
            5 => game.set_viewport_size(uvec2(random.integer_between(200, 900) as u32, 500)),
            _ => {
                game.edit::<Control>(id).custom_minimum_size.x =
                    random.integer_between(0, 200) as f64
            }
        }
        game.frames(random.integer_between(0, 1) as u32);
    }
    let root = game.root();
    for top in game.children(root).collect::<Vec<_>>() {
        let copy = game.duplicate_node(top).unwrap();
        game.add_child(root, copy).unwrap();
        game.frames(1);
        let shown = |&id: &NodeId| {
            game.ancestry(id).filter_map(|id| game.get::<Control>(id)).all(|own| own.visible)
        };
        let rects = |top| -> Vec<_> {
            game.descendants(top).filter(shown).map(|id| game.of::<Control>(id).rect()).collect()
        };
        assert_eq!(rects(top), rects(copy), "{}", game.node_path(top));
    }
}

#[test]
fn a_change_touches_only_what_it_moves() {
    let mut game = Game::new();
    let column = game.add(None, VBoxContainer::default());
    let rows: Vec<_> = (0..50).map(|_| game.add(column, HBoxContainer::default())).collect();
    let labels: Vec<_> =
        rows.iter().map(|&row| game.add(row, Label::new("a long label"))).collect();
    game.frames(1);
    let mut changed = Vec::new();
    game.take_changed_slots(&mut Vec::new());
    game.edit::<Label>(labels[7]).text = "short".into();
    game.frames(2);
    game.take_changed_slots(&mut changed);
    assert_eq!(changed, [labels[7], rows[7], column].map(|id| id.slot() as u32));
}

#[test]
fn a_wrong_grow_direction_is_refused_with_the_right_ones() {
    let mut game = Game::new();
    let up = [("grow-horizontal".into(), Value::Symbol("up".into()))];
    assert_eq!(
        game.create_with(Control::class(), up).unwrap_err().to_string(),
        "pyssel/ui:control's :grow-horizontal is a grow direction: :start, :end or :both; not :up."
    );
}

#[test]
fn presets_keep_a_control_at_its_place_on_any_screen() {
    let mut game = Game::new();
    let size = dvec2(100.0, 50.0);
    let [corner, wide] = [AnchorPreset::BottomRight, AnchorPreset::HcenterWide]
        .map(|preset| game.add(None, Control::at_preset(preset, size)));
    let resized = game.listen(wide, "resized");
    assert_eq!(game.rect(corner), Rect::new(700.0, 550.0, 100.0, 50.0));
    game.set_viewport_size(uvec2(400, 200));
    assert_eq!(game.rect(corner), Rect::new(300.0, 150.0, 100.0, 50.0));
    assert_eq!(game.rect(wide), Rect::new(0.0, 75.0, 400.0, 50.0));
    game.edit::<Control>(corner).custom_minimum_size = dvec2(150.0, 0.0);
    assert_eq!(game.rect(corner), Rect::new(250.0, 150.0, 150.0, 50.0));
    assert_eq!(resized().len(), 2);
}

#[test]
fn wrapped_text_takes_the_height_that_its_width_needs() {
    let mut game = Game::new();
    let column = game.put(VBoxContainer::default(), [0.0, 0.0, 700.0, 0.0]);
    let label = game.add(column, Label { autowrap: true, ..Label::new("many words ".repeat(6)) });
    let below = game.add(column, block(10.0, 10.0));
    assert_eq!(game.rect(label).size(), dvec2(700.0, 20.0));
    game.edit::<Control>(column).offset_right = 200.0;
    assert_eq!(game.rect(below).min.y, 64.0);
    game.edit::<Control>(column).offset_right = 700.0;
    assert_eq!(game.rect(below).min.y, 24.0);
}

#[test]
fn a_theme_reaches_all_under_it_and_so_does_a_change_to_it() {
    let mut game = Game::new();
    let column = game.add(None, VBoxContainer::default());
    let row = game.add(column, HBoxContainer::default());
    let label = game.add(row, Label::new("Hello"));
    let theme = Res::new(Theme { font_size: 32.0, ..Theme::default() });
    game.edit::<Control>(column).theme = Some(theme.clone());
    assert_eq!(game.rect(label).size().y, 40.0);
    theme.write().font_size = 8.0;
    assert_eq!(game.rect(label).size().y, 10.0);
    game.edit::<Control>(column).theme = None;
    assert_eq!(game.rect(label).size().y, 20.0);
}

#[test]
fn a_projects_font_is_used_and_a_broken_one_is_refused() {
    let mut game = Game::with(&[("broken.ttf", "not a font")], TreeOptions::default());
    let bold = include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf");
    std::fs::write(game.folder.path().join("bold.otf"), bold).unwrap();
    let label = game.add(None, Label::new("A rather long heading"));
    let plain = game.rect(label).size().x;
    let font = game.library().load_resource("bold.otf").unwrap().cast();
    game.edit::<Control>(label).theme = Some(Res::new(Theme { font, ..Theme::default() }));
    assert!(game.rect(label).size().x > plain);
    let error = game.library().load_resource("broken.ttf").unwrap_err().to_string();
    assert!(error.contains("broken.ttf") && error.contains("not a TrueType"), "{error}");
}

#[test]
fn scroll_bars_are_parts_that_are_neither_counted_nor_saved() {
    let mut game = Game::new();
    let scroll = game.put(ScrollContainer::default(), [0.0, 0.0, 100.0, 100.0]);
    let content = game.add(scroll, block(50.0, 300.0));
    let bar = game.find_node(scroll, "v-scroll").unwrap();
    assert_eq!(game.rect(bar), Rect::new(92.0, 0.0, 8.0, 100.0));
    assert_eq!(game.children(scroll).collect::<Vec<_>>(), [content]);
    assert_eq!(game.children_with_internal(scroll).count(), 3);
    let text = file::write_records(game.pack_scene(scroll).unwrap().records());
    assert!(!text.contains("scroll-bar"), "{text}");
}
