use crate::support::*;

fn letters(paint: fn(&mut Canvas)) -> String {
    Sheet::new(4, 4).with(Sketch::of(paint)).letters()
}

#[test]
fn shapes_are_filled_and_stroked() {
    assert_eq!(letters(|c| c.rect(Rect::new(1.0, 0.0, 2.0, 3.0), RED)), ".rr. .rr. .rr. ....");
    assert_eq!(letters(|c| c.circle(dvec2(2.0, 2.0), 2.0, GREEN)), ".gg. gggg gggg .gg.");
    assert_eq!(
        letters(|c| c.rounded_rect(Rect::new(0.0, 0.0, 4.0, 4.0), 1.9, GREEN)),
        ".gg. gggg gggg .gg."
    );
    assert_eq!(
        letters(
            |c| c.rect(Rect::new(0.5, 0.5, 3.0, 3.0), Paint::Stroke { color: BLUE, width: 1.0 })
        ),
        "bbbb b..b b..b bbbb"
    );
    assert_eq!(
        letters(|c| c.polygon(&[DVec2::ZERO, dvec2(4.2, 0.0), dvec2(0.0, 4.2)], RED)),
        "rrrr rrr. rr.. r..."
    );
    assert_eq!(
        letters(|c| c.line(&[dvec2(0.0, 0.5), dvec2(2.5, 0.5), dvec2(2.5, 3.0)], 1.0, RED)),
        "rrr. ..r. ..r. ...."
    );
}

#[test]
fn later_shapes_blend_over_earlier_ones() {
    let sketch = Sketch::of(|canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::WHITE);
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color { a: 0.25, ..BLUE });
    });
    assert_near(&Sheet::new(1, 1).with(sketch).pixels()[(0, 0)], [191, 191, 255, 255]);
}

#[test]
fn a_shape_with_a_number_that_is_not_finite_draws_nothing() {
    let blank = ".... .... .... ....";
    assert_eq!(letters(|c| c.circle(DVec2::ZERO, f64::INFINITY, RED)), blank);
    assert_eq!(letters(|c| c.polygon(&[DVec2::ZERO, DVec2::NAN, DVec2::ONE], RED)), blank);
    assert_eq!(letters(|c| c.line(&[DVec2::ZERO, DVec2::ONE], f64::NAN, RED)), blank);
}

#[test]
fn text_is_drawn_in_its_colour_below_and_right_of_its_corner() {
    let sketch = Sketch::of(|canvas| canvas.draw_text("L\nЖ", dvec2(20.0, 10.0), 20.0, RED));
    let pixels = Sheet::new(64, 64).with(sketch).pixels();
    let ink: Vec<_> = pixels.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 200).collect();
    assert!(ink.iter().all(|(x, y, p)| (20..42).contains(x) && (10..60).contains(y) && p[1] == 0));
    let width_of_row = |row| ink.iter().filter(|(_, y, _)| *y == row).count();
    let (stem, foot) = (width_of_row(20), (26..32).map(width_of_row).max().unwrap());
    assert!(stem > 0 && foot > 3 * stem, "an L has a thin stem above a wide foot");
    assert!(width_of_row(45) > 0, "the second line is missing");
}
