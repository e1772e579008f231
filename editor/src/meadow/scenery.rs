//! What stands still.

use pyssel::*;

/// A row of posts, which it sets out itself as you change it. They are not saved.
#[derive(Node)]
#[class(name = "meadow::fence", icon = "fence", tool)]
pub struct Fence {
    #[base]
    node: Node2D,
    /// The picture of one post.
    #[property]
    post: Option<Res<Texture>>,
    /// How many posts there are.
    #[property(range(1, 40))]
    posts: u8,
    /// From one post to the next, in pixels.
    #[property]
    step: DVec2,
    made: Vec<NodeId>,
}

impl Default for Fence {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            post: None,
            posts: 4,
            step: dvec2(16.0, 0.0),
            made: Vec::new(),
        }
    }
}

#[methods]
impl Fence {
    fn process(this: &mut This<Self>, _delta: f64) -> Result<()> {
        let (id, count) = (this.id(), usize::from(this.posts));
        while this.made.len() < count {
            let post = this.tree_mut().create(Sprite2D::default())?;
            this.tree_mut().add_internal_child(id, post, Internal::Front)?;
            this.made.push(post);
        }
        for post in this.made.split_off(count) {
            this.tree_mut().free(post)?;
        }
        for index in 0..count {
            let (post, texture, position) =
                (this.made[index], this.post.clone(), this.step * index as f64);
            let post = this.node_mut::<Sprite2D>(post)?;
            (post.texture, post.position) = (texture, position);
        }
        Ok(())
    }
}

/// Water, drawn from shapes.
#[derive(Node)]
#[class(name = "meadow::pond", icon = "droplets")]
pub struct Pond {
    #[base]
    node: Node2D,
    /// Its width and height, in pixels.
    #[property]
    size: DVec2,
    /// The colour of the water.
    #[property]
    water: Color,
    /// What is drawn besides the water.
    #[property(flags("bank", "ripples"))]
    details: u32,
    /// Where its lily pads float, from its centre.
    #[property]
    lilies: Vec<DVec2>,
}

impl Default for Pond {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            size: dvec2(80.0, 48.0),
            water: Color::rgb(0.33, 0.62, 0.85),
            details: 0b11,
            lilies: Vec::new(),
        }
    }
}

#[methods]
impl Pond {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (rect, radius) =
            (Rect::from_centre(DVec2::ZERO, this.size), this.size.abs().min_element() * 0.42);
        if this.details & 0b01 != 0 {
            canvas.rounded_rect(rect.grown(4.0), radius + 4.0, Color::rgb(0.85, 0.76, 0.55));
        }
        canvas.rounded_rect(rect, radius, this.water * Color::rgb(0.8, 0.85, 0.92));
        canvas.rounded_rect(Rect { min: rect.min + dvec2(0.0, 3.0), ..rect }, radius, this.water);
        for place in [dvec2(-0.22, -0.12), dvec2(0.1, 0.24), dvec2(0.2, -0.2)]
            .into_iter()
            .filter(|_| this.details & 0b10 != 0)
        {
            let start = place * this.size;
            canvas.line(&[start, start + dvec2(9.0, 0.0)], 1.0, Color::rgba(1.0, 1.0, 1.0, 0.55));
        }
        for &lily in &this.lilies {
            canvas.circle(lily, 4.5, Color::rgb(0.27, 0.58, 0.33));
            canvas.circle(lily - 1.0, 1.6, Color::rgb(1.0, 0.75, 0.85));
        }
        Ok(())
    }
}

/// A board with words on it.
#[derive(Node)]
#[class(name = "meadow::sign", icon = "signpost")]
pub struct Sign {
    #[base]
    sprite: Sprite2D,
    /// What it says.
    #[property(multiline)]
    text: String,
    /// The colour of the words.
    #[property]
    ink: Color,
}

impl Default for Sign {
    fn default() -> Self {
        Self {
            sprite: Sprite2D::default(),
            text: "Hello".into(),
            ink: Color::rgb(0.27, 0.16, 0.11),
        }
    }
}

#[methods]
impl Sign {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        this.sprite.draw_texture(canvas);
        canvas.draw_text(&this.text, dvec2(-28.0, -17.0), 8.0, this.ink);
        Ok(())
    }
}
