//! Where a game's picture lies in a window.

use pyssel_scene::{DVec2, Scaling, UVec2};
use pyssel_scene_2d::Rect;

/// For a game that was made at the size `base`, in a window of `space` pixels: the size of its
/// viewport, and the part of the window that shows it.
pub fn scale_viewport(scaling: Scaling, base: UVec2, space: DVec2) -> (UVec2, Rect) {
    let (base, space) = (base.max(UVec2::ONE).as_dvec2(), space.max(DVec2::ONE));
    let fit = (space / base).min_element();
    let (viewport, size) = match scaling {
        Scaling::Whole if fit >= 1.0 => (base, base * fit.floor()),
        Scaling::Fit | Scaling::Whole => (base, (base * fit).round().max(DVec2::ONE)),
        Scaling::Expand => ((space / fit).round(), space),
        Scaling::Stretch => (base, space),
        Scaling::Off => (space, space),
    };
    let corner = ((space - size) / 2.0).floor();
    (viewport.as_uvec2(), Rect::from_corners(corner, corner + size))
}

/// The largest part of `space` that has a viewport's shape, centred on whole pixels.
pub fn fit_viewport(viewport: UVec2, space: DVec2) -> Rect {
    scale_viewport(Scaling::Fit, viewport, space).1
}

#[cfg(test)]
mod tests {
    use pyssel_scene::{dvec2, uvec2};

    use super::*;

    #[test]
    fn each_scaling_places_the_picture_its_own_way() {
        let (base, space) = (uvec2(320, 180), dvec2(800.0, 600.0));
        for (scaling, viewport, area) in [
            (Scaling::Fit, base, Rect::new(0.0, 75.0, 800.0, 450.0)),
            (Scaling::Whole, base, Rect::new(80.0, 120.0, 640.0, 360.0)),
            (Scaling::Expand, uvec2(320, 240), Rect::new(0.0, 0.0, 800.0, 600.0)),
            (Scaling::Stretch, base, Rect::new(0.0, 0.0, 800.0, 600.0)),
            (Scaling::Off, uvec2(800, 600), Rect::new(0.0, 0.0, 800.0, 600.0)),
        ] {
            assert_eq!(scale_viewport(scaling, base, space), (viewport, area), "{scaling}");
        }
        let too_small = scale_viewport(Scaling::Whole, base, dvec2(160.0, 160.0));
        assert_eq!(too_small.1, Rect::new(0.0, 35.0, 160.0, 90.0));
    }
}
