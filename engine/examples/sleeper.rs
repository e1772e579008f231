//! A tree in low-processor mode: it has frames only while the dot slides. Space slides it, and
//! Escape quits.

use pyssel::*;

#[derive(Node, Default)]
#[class(name = "sleeper::dot")]
struct Dot {
    #[base]
    node: Node2D,
}

#[methods]
impl Dot {
    fn draw(_: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        canvas.circle(DVec2::ZERO, 16.0, Color::rgb(0.3, 0.7, 1.0));
        Ok(())
    }

    fn input(this: &mut This<Self>, event: &InputEvent) -> Result<()> {
        if *event == InputEvent::key(Key::Space, true) {
            let (dot, across) = (this.id(), dvec2(320.0 - this.position.x, 100.0));
            let slide = this.create_tween()?.property(dot, "position", across, 1.0)?;
            slide.ease(Transition::Bounce, Ease::Out);
        } else if *event == InputEvent::key(Key::Escape, true) {
            this.print(format!("{} frames", this.tree().frame_count()));
            this.tree_mut().quit();
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let viewport_size = uvec2(320, 200);
    let options = TreeOptions { low_processor_mode: true, viewport_size, ..Default::default() };
    let mut tree = Tree::new(Library::new(".", registry()), options);
    let dot = tree.create(Dot { node: Node2D::at(dvec2(40.0, 100.0)) })?;
    tree.start_scene(dot)?;
    run(tree, RunOptions::titled("Sleeper"))
}
