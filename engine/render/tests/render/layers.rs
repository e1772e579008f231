//! Order, canvas and parallax layers, and the camera.

use crate::support::*;

const WHITE: Color = Color::WHITE;

/// One pixel wide, and tall enough to cover the sheet wherever it stands.
fn pole(color: Color, x: f64, y: f64) -> Sprite2D {
    sprite(1, &[color; 100], x + 0.5, y)
}

fn sorter(y: f64) -> Node2D {
    let mut node = Node2D::at(dvec2(0.0, y));
    node.y_sort_enabled = true;
    node
}

fn place(sheet: &mut Sheet, id: NodeId, x: f64, y: f64) {
    sheet.0.get_mut::<Node2D>(id).unwrap().position = dvec2(x, y);
}

fn corner_camera() -> Camera2D {
    Camera2D { anchor_mode: AnchorMode::FixedTopLeft, ..Default::default() }
}

#[test]
fn y_sort_mixes_sorting_children_and_keeps_other_branches_whole() {
    let mut sheet = Sheet::new(1, 1);
    let room = Some(sheet.add(None, sorter(0.0)));
    let red = sheet.add(room, pole(RED, 0.0, 5.0));
    let branch = sheet.add(room, Node2D::at(dvec2(0.0, -1.0)));
    let green = sheet.add(Some(branch), pole(GREEN, 0.0, 9.0));
    assert_eq!(sheet.letters(), "r", "the branch goes by its own y");
    sheet.0.get_mut::<Node2D>(branch).unwrap().y_sort_enabled = true;
    assert_eq!(sheet.letters(), "g");
    place(&mut sheet, red, 0.5, 8.5);
    assert_eq!(sheet.letters(), "r");
    let picked = sheet.0.stage().unwrap().items_drawn_at(&sheet.0, dvec2(0.5, 0.5));
    assert_eq!(picked, [red, green]);
    sheet.0.get_mut::<Node2D>(green).unwrap().z_index = 1;
    assert_eq!(sheet.letters(), "g", "z comes first");
    sheet.0.get_mut::<Node2D>(green).unwrap().z_index = 0;

    let plain = sheet.add(room, Node2D::at(dvec2(0.0, 20.0)));
    let inner = Some(sheet.add(Some(plain), sorter(0.0)));
    sheet.add(inner, pole(BLUE, 0.0, -30.0));
    sheet.add(inner, pole(WHITE, 0.0, -31.0));
    assert_eq!(sheet.letters(), "b", "a sorter within a whole branch sorts only its own");
    sheet.add(None, pole(WHITE, 0.0, -20.0));
    assert_eq!(sheet.letters(), "w", "later nodes outside it are in front");
}

#[test]
fn a_canvas_layer_stays_on_the_screen_in_the_order_of_its_layer() {
    let mut sheet = Sheet::new(4, 1);
    let camera = sheet.add(None, Camera2D { zoom: DVec2::splat(2.0), ..corner_camera() });
    let hud = sheet.add(Some(camera), CanvasLayer::default());
    sheet.add(Some(hud), pole(RED, 1.0, 0.0));
    let ground = sheet.add(None, pole(GREEN, 50.0, 0.0));
    sheet.0.get_mut::<Node2D>(ground).unwrap().z_index = 9;
    assert_eq!(sheet.letters(), ".r..");
    place(&mut sheet, camera, 50.0, 0.0);
    assert_eq!(sheet.letters(), "gr..");
    sheet.0.get_mut::<CanvasLayer>(hud).unwrap().layer = -1;
    place(&mut sheet, hud, 2.0, 0.0);
    assert_eq!(sheet.letters(), "gg.r");

    // The editor, looking at the camera's frame, sees what the game does.
    let frame = sheet.0.stage().unwrap().camera_frame(&sheet.0, camera).unwrap();
    sheet.0.override_view(Some(View::new(frame.min, DVec2::splat(2.0), dvec2(4.0, 1.0))));
    assert_eq!(sheet.letters(), "gg.r");
}

#[test]
fn a_parallax_layer_lags_repeats_and_drifts() {
    let mut sheet = Sheet::new(8, 1);
    let camera = sheet.add(None, corner_camera());
    let far = sheet.add(None, ParallaxLayer::default());
    let hill = sheet.add(Some(far), pole(BLUE, 4.0, 0.0));
    assert_eq!(sheet.letters(), "....b...");
    place(&mut sheet, camera, 4.0, 0.0);
    assert_eq!(sheet.letters(), "..b.....");
    sheet.0.get_mut::<ParallaxLayer>(far).unwrap().repeat_size.x = 3.0;
    assert!(sheet.0.prepare_viewport());
    assert_eq!(sheet.letters(), "..b..b..");
    place(&mut sheet, camera, 6004.0, 0.0);
    assert_eq!(sheet.letters(), "..b..b..");
    sheet.0.get_mut::<Node2D>(hill).unwrap().modulate = Color::CLEAR;
    assert!(sheet.0.prepare_viewport(), "a change far away shows in the copies");
    sheet.0.get_mut::<Node2D>(hill).unwrap().modulate = WHITE;

    sheet.0.get_mut::<ParallaxLayer>(far).unwrap().autoscroll.x = -2.0;
    sheet.0.advance_tree(0.5).unwrap();
    assert_eq!(sheet.letters(), ".b..b..b");
    sheet.0.set_viewpoint(Viewpoint::Nowhere);
    sheet.0.override_view(Some(View::new(DVec2::ZERO, DVec2::ONE, dvec2(8.0, 1.0))));
    assert_eq!(sheet.letters(), ".b..b..b");
}

#[test]
fn a_camera_keeps_to_its_limits_and_glides_alike_at_any_frame_rate() {
    let left_edge = |sheet: &mut Sheet| {
        sheet.0.prepare_viewport();
        sheet.0.stage().unwrap().view(&sheet.0).world_rect().min.x
    };
    let glide = |frames: u32| {
        let mut sheet = Sheet::new(100, 100);
        let camera = Camera2D {
            limit_enabled: true,
            limit_bottom_right: dvec2(500.0, 60.0),
            smoothing_enabled: true,
            ..Default::default()
        };
        let camera = sheet.add(None, camera);
        assert_eq!(left_edge(&mut sheet), 0.0);
        let frame = sheet.0.stage().unwrap().camera_frame(&sheet.0, camera);
        assert_eq!(frame, Some(Rect::new(0.0, -20.0, 100.0, 100.0)));
        sheet.0.advance_tree(1.0 / 60.0).unwrap();
        place(&mut sheet, camera, 9000.0, 0.0);
        (0..frames).for_each(|_| sheet.0.advance_tree(0.2 / f64::from(frames)).unwrap());
        let part_way = left_edge(&mut sheet);
        sheet.0.call(camera, "reset-smoothing", &[]).unwrap();
        assert_eq!(left_edge(&mut sheet), 400.0);
        part_way
    };
    assert_eq!(glide(6), glide(24));
    assert!((glide(6) - 400.0 * (1.0 - (-1.0_f64).exp())).abs() < 1e-6);
}

#[test]
fn all_but_one_item_can_be_dimmed() {
    let mut sheet = Sheet::new(2, 1).with(pole(RED, 0.0, 0.0));
    let kept = sheet.add(None, pole(GREEN, 1.0, 0.0));
    sheet.0.dim_all_but(Some(kept));
    assert_eq!(sheet.letters(), "?g");
    sheet.0.dim_all_but(None);
    assert!(sheet.0.prepare_viewport());
    assert_eq!(sheet.letters(), "rg");
}

#[test]
fn a_tiny_repeat_size_makes_a_bounded_frame() {
    for (count, side, most) in [(1, 400, 100), (500, 1, 20_500)] {
        let mut sheet = Sheet::new(400, 400);
        let far =
            sheet.add(None, ParallaxLayer { repeat_size: DVec2::splat(0.5), ..Default::default() });
        for _ in 0..count {
            sheet.add(Some(far), sprite(side, &vec![BLUE; (side * side) as usize], 0.0, 0.0));
        }
        let mut frame = Frame::default();
        sheet.0.draw_viewport(&mut frame);
        assert!((count + 1..=most).contains(&frame.sprites.len()), "{}", frame.sprites.len());
    }
}

#[test]
fn a_branch_behind_its_parent_stays_in_front_of_all_before_that() {
    for above in [Node2D::default(), sorter(0.0)] {
        let mut sheet = Sheet::new(1, 1);
        let room = Some(sheet.add(None, above));
        let floor = sheet.add(room, pole(WHITE, 0.0, 0.0));
        let body = sheet.add(room, pole(RED, 0.0, 1.0));
        let arm = sheet.add(Some(body), pole(RED, -0.5, 0.0));
        let shadow = sheet.add(Some(body), pole(GREEN, -0.5, 0.0));
        let blot = sheet.add(Some(shadow), pole(BLUE, -0.5, 0.0));
        sheet.0.get_mut::<Node2D>(shadow).unwrap().show_behind_parent = true;
        assert_eq!(sheet.letters(), "r");
        let picked = sheet.0.stage().unwrap().items_drawn_at(&sheet.0, dvec2(0.5, 0.5));
        assert_eq!(picked, [arm, body, blot, shadow, floor]);
    }
}

#[test]
fn skew_leans_a_node_and_its_children() {
    let mut sheet = Sheet::new(3, 3);
    let (skew, scale) = (-std::f64::consts::FRAC_PI_4, dvec2(1.0, 2.0_f64.sqrt()));
    let leaning = sheet.add(None, Node2D { skew, scale, ..Node2D::default() });
    sheet.add(Some(leaning), pole(RED, -0.5, 0.0));
    assert_eq!(sheet.letters(), "r.. .r. ..r");
}

#[test]
fn a_parallax_layer_is_in_place_when_its_origin_is_in_the_middle_of_the_screen() {
    let mut sheet = Sheet::new(8, 1);
    let scroll_origin = Some(dvec2(104.0, 0.5));
    let far = sheet.add(None, ParallaxLayer { scroll_origin, ..Default::default() });
    sheet.add(Some(far), pole(BLUE, 104.0, 0.0));
    let camera = sheet.add(None, corner_camera());
    place(&mut sheet, camera, 100.0, 0.0);
    assert_eq!(sheet.letters(), "....b...");
    place(&mut sheet, camera, 104.0, 0.0);
    assert_eq!(sheet.letters(), "..b.....");
}

#[test]
fn a_parallax_layer_in_a_canvas_layer_scrolls_once_at_that_depth() {
    let mut sheet = Sheet::new(4, 1);
    let camera = sheet.add(None, corner_camera());
    sheet.add(None, pole(GREEN, 3.0, 0.0));
    let backdrop = sheet.add(None, CanvasLayer { layer: -1, ..Default::default() });
    let far = sheet.add(Some(backdrop), ParallaxLayer::default());
    sheet.add(Some(far), pole(RED, 3.0, 0.0));
    assert_eq!(sheet.letters(), "...g");
    place(&mut sheet, camera, 2.0, 0.0);
    assert_eq!(sheet.letters(), ".gr.");
}
