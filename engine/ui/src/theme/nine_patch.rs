use std::sync::Arc;

use pyssel_scene::{Color, DVec2, dvec2};
use pyssel_scene_2d::{Canvas, Image, Rect};

/// Stretches an image over `rect`, but for its margins: the left and top, then the right and bottom.
pub(crate) fn draw_nine_patch(
    canvas: &mut Canvas,
    image: &Arc<Image>,
    [before, after]: [DVec2; 2],
    rect: Rect,
    tint: Color,
    with_centre: bool,
) {
    let cuts = |area: Rect| {
        let squeeze = (area.size() / (before + after).max(DVec2::ONE)).min(DVec2::ONE);
        [area.min, area.min + before * squeeze, area.max - after * squeeze, area.max]
    };
    let whole = Rect::from_corners(DVec2::ZERO, image.size().as_dvec2());
    let (source, target) = (cuts(whole), cuts(rect));
    for (x, y) in (0..9).map(|index| (index % 3, index / 3)) {
        let [source, target] = [source, target].map(|cuts| Rect {
            min: dvec2(cuts[x].x, cuts[y].y),
            max: dvec2(cuts[x + 1].x, cuts[y + 1].y),
        });
        if target.size().min_element() > 0.0 && (with_centre || (x, y) != (1, 1)) {
            canvas.draw_image_region(image, source, target, tint);
        }
    }
}
