use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use image::{ImageFormat, RgbaImage, imageops};
use pyssel::render::Offscreen;
use pyssel::{
    DVec2, Error, Frame, Image, Mode, Rect, Registry, Tree, Tree2D, UVec2, View, Viewpoint, uvec2,
};

use super::{Loaded, print_aside, status};

#[derive(clap::Args)]
pub struct Arguments {
    scene: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png", value_parser = parse_output)]
    output: PathBuf,
    /// The part of the world to draw [default: all that is drawn]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_rect, allow_hyphen_values = true)]
    rect: Option<Rect>,
    /// Pixels of the picture for each pixel of the world
    #[arg(long, value_name = "S", default_value = "1", value_parser = parse_scale)]
    scale: f64,
}

/// So that a slip of the hand does not put a picture in place of a scene.
fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase()
        .ends_with(".png")
        .then(|| text.into())
        .ok_or("give a name that ends in .png")
}

fn parse_rect(text: &str) -> Result<Rect, &'static str> {
    let numbers =
        text.split(',').map(|part| part.trim().parse().ok().filter(|x: &f64| x.is_finite()));
    match numbers.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("give four numbers, with a width and a height above 0"),
    }
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|scale: &f64| scale.is_finite() && *scale > 0.0)
        .ok_or("give a number above 0")
}

pub fn run(arguments: &Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    // In edit mode, so that it is the picture that the editor shows.
    let mut game = Loaded::new(&arguments.scene, registry, Mode::Edit, print_aside)?;
    game.tree.start_scene(game.scene)?;
    game.tree.advance_tree(0.0)?;
    game.tree.set_viewpoint(Viewpoint::Nowhere);
    game.tree.prepare_viewport();
    let drawn = game.tree.stage().and_then(|stage| stage.drawn_bounds());
    let all = drawn.map(|bounds| Rect { min: bounds.min.floor(), max: bounds.max.ceil() });
    let nothing = || {
        Error::new("the scene draws nothing; give --rect for an empty picture")
            .in_file(&arguments.scene)
    };
    let rect = arguments.rect.or(all).ok_or_else(nothing)?;

    let size = (rect.size() * arguments.scale).round().max(DVec2::ONE);
    if !size.is_finite() || size.max_element() > f64::from(Image::MAX_SIDE) {
        bail!(
            "the picture would be {} by {}, past the limit of {} pixels a side; give a smaller --rect or --scale",
            size.x,
            size.y,
            Image::MAX_SIDE
        );
    }
    let picture = draw(&mut game.tree, rect.min, arguments.scale, size.as_uvec2())?;
    let written = picture.save_with_format(&arguments.output, ImageFormat::Png);
    written.with_context(|| format!("cannot write {}", arguments.output.display()))?;
    Ok(status(game.failed.get()))
}

/// In tiles, as a picture may be larger than the GPU can draw at once.
fn draw(tree: &mut Tree, corner: DVec2, scale: f64, size: UVec2) -> anyhow::Result<RgbaImage> {
    let (mut gpu, mut frame) = (Offscreen::new()?, Frame::default());
    let mut picture = RgbaImage::new(size.x, size.y);
    let starts = |length| (0..length).step_by(Offscreen::SAFE_SIDE as usize);
    for start in starts(size.y).flat_map(|y| starts(size.x).map(move |x| uvec2(x, y))) {
        let tile = (size - start).min(UVec2::splat(Offscreen::SAFE_SIDE));
        tree.override_view(Some(View::new(
            corner + start.as_dvec2() / scale,
            DVec2::splat(scale),
            tile.as_dvec2(),
        )));
        tree.draw_viewport(&mut frame);
        imageops::replace(
            &mut picture,
            &gpu.render(&frame, tile.x, tile.y)?,
            start.x.into(),
            start.y.into(),
        );
    }
    Ok(picture)
}
