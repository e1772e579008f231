use crate::support::*;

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
    let mut sheet = Sheet::new(5, 1)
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
    let mut sheet = Sheet::new(4, 1).with(camera).with(sprite(2, &[RED, GREEN], 1e9 + 1.0, 1e9));
    assert_eq!(sheet.letters(), "..rg");
}

#[test]
fn a_size_that_the_device_cannot_draw_is_refused() {
    let mut offscreen = OFFSCREEN.lock().unwrap();
    assert!(
        [0, u32::MAX].iter().all(|&side| offscreen.render(&Frame::default(), side, 1).is_err())
    );
}

#[test]
fn a_sprite_shows_a_frame_of_its_region() {
    let shown = |change: fn(&mut Sprite2D)| {
        let mut sprite = sprite(3, &[RED, GREEN, BLUE, BLUE, Color::WHITE, RED], 0.0, 0.0);
        sprite.centered = false;
        change(&mut sprite);
        Sheet::new(3, 2).with(sprite).letters()
    };
    assert_eq!(shown(|s| (s.hframes, s.vframes, s.frame) = (3, 2, 4)), "w.. ...");
    assert_eq!(shown(|s| (s.hframes, s.vframes, s.frame) = (3, 0, 99)), "b.. r..");
    assert_eq!(shown(|s| s.region_position = dvec2(1.0, 0.0)), "gb. wr.");
    assert_eq!(shown(|s| (s.region_size, s.flip_h) = (dvec2(2.0, 9.0), true)), "gr. wb.");
    assert_eq!(shown(|s| (s.region_position.x, s.hframes, s.frame) = (1.0, 2, 1)), "b.. r..");
}

#[test]
fn art_at_half_a_pixel_keeps_every_one_of_its_own() {
    let stripes: Vec<_> = (0..61 * 61).map(|index| [RED, GREEN][index % 2]).collect();
    for flip_h in [false, true] {
        let pixels = Sheet::new(61, 61)
            .with(Sprite2D { flip_h, ..sprite(61, &stripes, 31.0, 31.0) })
            .pixels();
        assert!(pixels.pixels().zip(&stripes).all(|(pixel, color)| pixel.0 == color.to_bytes()));
    }
}

#[test]
fn sprites_of_many_images_among_shapes_take_few_draw_calls() {
    let mut sheet = Sheet::new(900, 1);
    for x in (0..300).map(|index| f64::from(index * 3)) {
        sheet.add(None, sprite(1, &[RED], x + 0.5, 0.5));
        sheet.add(None, sprite(1, &[BLUE], x + 1.5, 0.5));
        let bar =
            sheet.add(None, Sketch::of(|canvas| canvas.rect(Rect::new(2.0, 0.0, 1.0, 1.0), GREEN)));
        sheet.0.get_mut::<Node2D>(bar).unwrap().position.x = x;
    }
    assert_eq!(sheet.letters(), "rbg".repeat(300));
    let mut frame = Frame::default();
    sheet.0.draw_viewport(&mut frame);
    let mut own = pyssel_render::Offscreen::new().unwrap();
    own.render(&frame, 900, 1).unwrap();
    assert!(own.draw_calls() < 40, "{}", own.draw_calls());
}

#[test]
fn images_keep_their_pixels_while_others_come_and_go() {
    let mut sheet = Sheet::new(2, 1).with(sprite(1, &[BLUE], 0.5, 0.5));
    let changing = sheet.add(None, Sprite2D { centered: false, ..sprite(1, &[RED], 1.0, 0.0) });
    let mut held = Vec::new();
    for (index, side) in [512, 513, 500, 512, 512, 512, 512, 3, 600, 512].into_iter().enumerate() {
        let (color, letters) = [(RED, "br"), (GREEN, "bg")][index % 2];
        let new = texture(side, &vec![color; (side * side) as usize]);
        held.extend(new.clone().filter(|_| index != 2));
        sheet.0.get_mut::<Sprite2D>(changing).unwrap().texture = new;
        assert_eq!(sheet.letters(), letters);
    }
}

#[test]
fn a_tint_above_one_brightens() {
    let mut grey = sprite(1, &[Color::rgb(0.2, 0.2, 0.6)], 0.5, 0.5);
    grey.modulate = Color::rgba(1.0, 3.0, 2.0, 1.5);
    assert_near(Sheet::new(1, 1).with(grey).pixels().get_pixel(0, 0), [51, 153, 255, 255]);
}
