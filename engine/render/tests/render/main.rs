//! Pictures, checked by their pixels. Mesa's software drivers serve where there is no GPU.

// The derives write `::pyssel::…`, as they must in a game.
extern crate pyssel_scene_2d as pyssel;

mod guides;
mod layers;
mod shapes;
mod sprites;
mod support;
mod tiles;
