use crate::support::*;

fn sprite(width: u32, colors: &[Color], x: f64, y: f64) -> Sprite2D {
    let pixels = colors.iter().map(|color| color.to_bytes()).collect();
    let image = Image::new(uvec2(width, colors.len() as u32 / width), pixels).unwrap();
    let texture = Some(Res::new(Texture { image }));
    Sprite2D { node: Node2D::at(dvec2(x, y)), texture, ..Default::default() }
}

#[test]
fn a_sprite_is_centred_flipped_turned_scaled_and_tinted() {
    let shown = |change: fn(&mut Sprite2D)| {
        let mut sprite = sprite(2, &[RED, GREEN, BLUE, Color::WHITE], 2.0, 1.0);
        change(&mut sprite);
        Sheet::new(4, 3).with(sprite).letters()
    };
    assert_eq!(shown(|_| {}), ".rg. .bw. ....");
    assert_eq!(shown(|s| s.centered = false), ".... ..rg ..bw");
    assert_eq!(shown(|s| s.offset = dvec2(-1.0, 1.0)), ".... rg.. bw..");
    assert_eq!(shown(|s| s.flip_h = true), ".gr. .wb. ....");
    assert_eq!(shown(|s| s.flip_v = true), ".bw. .rg. ....");
    assert_eq!(shown(|s| s.rotation = std::f64::consts::FRAC_PI_2), ".br. .wg. ....");
    assert_eq!(shown(|s| s.scale = dvec2(-2.0, 1.0)), "ggrr wwbb ....");
    assert_eq!(shown(|s| s.modulate = RED), ".r?. .?r. ....");
    assert_eq!(shown(|s| s.visible = false), ".... .... ....");
}

#[test]
fn batches_of_sprites_and_shapes_keep_their_order() {
    let bar = |color, x| Sprite2D { centered: false, ..sprite(6, &[color; 6], x, 0.0) };
    let red = bar(RED, 0.0);
    let again = Sprite2D { texture: red.texture.clone(), ..bar(RED, 3.0) };
    let sheet = Sheet::new(5, 1)
        .with(red)
        .with(Sketch::of(|canvas| canvas.rect(Rect::new(1.0, 0.0, 6.0, 1.0), GREEN)))
        .with(bar(BLUE, 2.0))
        .with(again)
        .with(Sketch::of(|canvas| canvas.rect(Rect::new(4.0, 0.0, 6.0, 1.0), Color::WHITE)));
    assert_eq!(sheet.letters(), "rgbrw");
}

#[test]
fn translucent_pixels_blend_and_come_back_with_straight_alpha() {
    let veil = sprite(2, &[Color { a: 0.5, ..RED }; 2], 1.0, 0.5);
    let pixels = Sheet::new(2, 1).with(sprite(1, &[BLUE], 0.5, 0.5)).with(veil).pixels();
    assert_near(&pixels[(0, 0)], [128, 0, 127, 255]);
    assert_near(&pixels[(1, 0)], [255, 0, 0, 128]);
}

#[test]
fn smoothing_does_not_bleed_the_colour_of_a_clear_pixel() {
    let mut edge = sprite(2, &[RED, Color { a: 0.0, ..GREEN }], 1.5, 0.5);
    (edge.scale.x, edge.texture_filter) = (1.5, TextureFilter::Linear);
    assert_near(&Sheet::new(3, 1).with(edge).pixels()[(1, 0)], [255, 0, 0, 128]);
}

#[test]
fn the_far_end_of_a_large_world_is_drawn_to_the_pixel() {
    let camera = Camera2D { node: Node2D::at(dvec2(1e9, 1e9)), ..Default::default() };
    let sheet = Sheet::new(4, 1).with(camera).with(sprite(2, &[RED, GREEN], 1e9 + 1.0, 1e9));
    assert_eq!(sheet.letters(), "..rg");
}

#[test]
fn a_size_that_the_device_cannot_draw_is_refused() {
    let mut offscreen = OFFSCREEN.lock().unwrap();
    assert!(
        [0, u32::MAX].iter().all(|&side| offscreen.render(&Frame::default(), side, 1).is_err())
    );
}
