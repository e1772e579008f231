//! What moves, and what can be picked up.

use pyssel::*;

/// The player's character. The arrow keys or WASD steer it.
#[derive(Node)]
#[class(name = "meadow::hero", icon = "person-standing")]
pub struct Hero {
    #[base]
    sprite: Sprite2D,
    /// How fast it walks, in pixels a second.
    #[property(range(0, 300, 5))]
    speed: f64,
    gems: u32,
}

impl Default for Hero {
    fn default() -> Self {
        Self { sprite: Sprite2D::default(), speed: 90.0, gems: 0 }
    }
}

#[methods]
impl Hero {
    fn process(this: &mut This<Self>, delta: f64) -> Result<()> {
        let input = this.tree().input();
        let heading =
            dvec2(input.axis("left", "right"), input.axis("up", "down")).normalize_or_zero();
        let step = heading * this.speed * delta;
        this.position += step;
        if heading.x != 0.0 {
            this.flip_h = heading.x < 0.0;
        }
        Ok(())
    }

    /// Counts a gem that it has found.
    fn take_gem(this: &mut This<Self>, worth: u32) -> Result<()> {
        this.gems += worth;
        let gems = this.gems;
        this.print(format!("Found a gem worth {worth}. Score: {gems}"));
        Ok(())
    }
}

/// Goes to the first member of the group `heroes` that comes near.
#[derive(Node)]
#[class(name = "meadow::gem", icon = "gem")]
#[signal(collected(worth: u32), doc = "A hero has taken it.")]
pub struct Gem {
    #[base]
    node: Node2D,
    /// What it adds to the score.
    #[property(range(1, 10))]
    worth: u32,
    /// How near a hero must come, in pixels.
    #[property(range(0, 64))]
    reach: f64,
}

impl Default for Gem {
    fn default() -> Self {
        Self { node: Node2D::default(), worth: 1, reach: 12.0 }
    }
}

#[methods]
impl Gem {
    fn process(this: &mut This<Self>, _delta: f64) -> Result<()> {
        let heroes = this.tree_mut().nodes_in_group("heroes");
        if let Some(hero) =
            heroes.into_iter().find(|&hero| way(this.tree(), this.id(), hero).length() < this.reach)
        {
            let worth = this.worth;
            this.tree_mut().call(hero, "take-gem", &[worth.to_value()])?;
            this.emit(Self::COLLECTED, (worth,))?;
            this.queue_free();
        }
        Ok(())
    }
}

/// How a slime takes to company. Slimes can share one.
#[derive(Resource)]
#[class(name = "meadow::temper", icon = "smile")]
pub struct Temper {
    /// What it does when its target is in sight.
    #[property]
    mood: Mood,
    /// How fast it goes, in pixels a second.
    #[property(range(0, 200, 5))]
    speed: f64,
    /// How far it sees, in pixels.
    #[property(range(0, 400, 5))]
    sight: f64,
}

#[derive(Choice, Clone, Copy)]
enum Mood {
    Curious,
    Shy,
}

impl Default for Temper {
    fn default() -> Self {
        Self { mood: Mood::Curious, speed: 35.0, sight: 80.0 }
    }
}

/// Follows its target, or flees from it.
#[derive(Node, Default)]
#[class(name = "meadow::slime", icon = "ghost")]
pub struct Slime {
    #[base]
    sprite: Sprite2D,
    /// The node that it watches.
    #[property]
    target: Option<NodeId>,
    /// What it makes of its target.
    #[property]
    temper: Res<Temper>,
}

#[methods]
impl Slime {
    fn process(this: &mut This<Self>, delta: f64) -> Result<()> {
        const POLITE_DISTANCE: f64 = 18.0;
        let Some(target) = this.target.filter(|&target| !this.tree().is_freed(target)) else {
            return Ok(());
        };
        let way = way(this.tree(), this.id(), target);
        let Temper { mood, speed, sight } = *this.temper.read();
        let pace = match mood {
            _ if way.length() > sight => 0.0,
            Mood::Curious if way.length() < POLITE_DISTANCE => 0.0,
            Mood::Curious => speed,
            Mood::Shy => -speed,
        };
        this.position += way.normalize_or_zero() * pace * delta;
        Ok(())
    }
}

fn way(tree: &Tree, from: NodeId, to: NodeId) -> DVec2 {
    tree.global_transform(to).translation - tree.global_transform(from).translation
}
