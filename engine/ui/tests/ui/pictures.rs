use pyssel_render::Offscreen;

use crate::support::*;

/// The game's picture in a window `scale` times its size, as a function from a pixel to its colour.
fn render(game: &mut Game, scale: u32) -> impl Fn(u32, u32) -> [u8; 4] + use<> {
    let mut frame = Frame::default();
    game.frames(3);
    game.draw_viewport(&mut frame);
    let size = game.viewport_size() * scale;
    let image = Offscreen::new().unwrap().render(&frame, size.x, size.y).unwrap();
    move |x, y| image.get_pixel(x, y).0
}

#[test]
fn text_is_as_sharp_in_a_large_window_as_in_a_small_one() {
    let mut game = Game::new();
    game.set_viewport_size(uvec2(40, 24));
    let label = game.add(None, Label::new("H"));
    let theme = Theme { font_shadow_color: Color::CLEAR, ..Theme::default() };
    game.edit::<Control>(label).theme = Some(Res::new(theme));
    for scale in [2, 16] {
        let pixel = render(&mut game, scale);
        let row: Vec<_> = (0..20 * scale).map(|x| pixel(x, 6 * scale)[3]).collect();
        let count =
            |wanted: fn(u8) -> bool| row.iter().filter(|&&alpha| wanted(alpha)).count() as u32;
        assert!(count(|alpha| alpha == 255) >= scale, "{row:?}");
        // Two stems have four edges.
        assert!(count(|alpha| alpha % 255 != 0) <= 4, "{row:?}");
    }
}

#[test]
fn a_scroll_container_cuts_off_its_child_and_draws_its_bar() {
    let mut game = Game::new();
    let scroll = game.put(ScrollContainer::default(), [10.0, 10.0, 100.0, 100.0]);
    let child = game.add(scroll, block(50.0, 300.0));
    game.edit::<ScrollContainer>(scroll).scroll_vertical = 50.0;
    game.edit::<Control>(child).rotation = 0.02;
    let pixel = render(&mut game, 1);
    assert_eq!([9, 10, 109, 110].map(|y| pixel(30, y)[3]), [0, 255, 255, 0]);
    assert_eq!(pixel(106, 100)[3], 255);
}

#[test]
fn a_contained_tree_is_drawn_within_its_container() {
    let inner = r#"(:scene :format 1 :root (pyssel/ui:color-rect :name "red" :color (:color 1 0 0 1)
                    :offset-left 10 :offset-right 900 :offset-bottom 20))"#;
    let mut game = Game::with(&[("inner.scene", inner)], TreeOptions::default());
    let shown_scene = game.library().load_resource("inner.scene").unwrap().cast();
    game.put(ViewportContainer { shown_scene, zoom: 2.0, ..Default::default() }, [100.0; 4]);
    let (pixel, red, black) = (render(&mut game, 1), [255, 0, 0, 255], [0, 0, 0, 255]);
    assert_eq!([119, 120, 199, 200].map(|x| pixel(x, 139)), [black, red, red, [0; 4]]);
    assert_eq!(pixel(150, 140), black);
}

#[test]
fn a_nine_patch_keeps_its_corners_and_a_popup_shades_the_screen_wherever_the_camera_is() {
    let mut game = Game::new();
    let texel = |index| if index == 4 { [0, 0, 255, 255] } else { [255; 4] };
    let texture = Some(Res::new(Texture {
        image: Image::new(uvec2(3, 3), (0..9).map(texel).collect()).unwrap(),
    }));
    let mut panel = NinePatchRect { texture, ..NinePatchRect::default() };
    (panel.patch_margin_left, panel.patch_margin_top) = (1, 1);
    (panel.patch_margin_right, panel.patch_margin_bottom) = (1, 1);
    game.put(panel, [0.0, 0.0, 60.0, 30.0]);
    let pixel = render(&mut game, 1);
    assert_eq!([0, 1, 58, 59].map(|x| pixel(x, 15)[0]), [255, 0, 0, 255]);

    let world =
        game.add(None, Camera2D { node: Node2D::at(DVec2::splat(5000.0)), ..Camera2D::default() });
    let popup = game.add(world, Popup::default());
    game.call(popup, "open", &[]).unwrap();
    let pixel = render(&mut game, 1);
    assert_eq!([pixel(0, 0)[3], pixel(799, 599)[3]], [128; 2]);
    assert!(pixel(400, 300)[3] > 240);
}
