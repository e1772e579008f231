use pyssel_scene::{Error, Node, NodeId, Res, Result, SceneFile, This, Tree, WarningKind, methods};

use crate::behaviours::{Controller, inventory, looks};
use crate::physics::{Space, shift};
use crate::{Area2D, Sound, Tree2D, layers};

/// Ends the level when the player touches it, and starts another. It can ask for some items first.
#[derive(Node)]
#[class(name = "pyssel/behaviours:level-exit", icon = "log-out")]
#[signal(reached, doc = "The player has finished the level. The scene changes after this.")]
#[signal(refused, doc = "The player has touched it with too few items.")]
pub struct LevelExit {
    #[base]
    pub area: Area2D,
    /// The level that comes next. With none the game is won, and it only emits reached.
    #[property]
    pub next_scene: Option<Res<SceneFile>>,
    /// The name of a node in that level, where the player arrives. With none they start as placed.
    #[property]
    pub entrance: String,
    /// The Item of the pickups that it asks for.
    #[property]
    pub required_item: String,
    /// How many of them the player needs.
    #[property(range(0, 100))]
    pub required_count: u32,
    /// The seconds from reached until the scene changes.
    #[property(range(0.0, 5.0))]
    pub delay: f64,
    /// Heard as it is reached.
    #[property]
    pub sound: Option<Res<Sound>>,
    pub is_reached: bool,
}

impl Default for LevelExit {
    fn default() -> Self {
        Self {
            area: Area2D::reacting(layers::PLAYER, touch),
            next_scene: None,
            entrance: String::new(),
            required_item: "coin".into(),
            required_count: 0,
            delay: 0.3,
            sound: None,
            is_reached: false,
        }
    }
}

#[derive(Default)]
struct Arrival {
    /// Where the next level's player is to start.
    entrance: String,
    /// The first physics step after the last arrival at one.
    first_step: Option<u64>,
}

#[methods]
impl LevelExit {
    /// Ends the level now, wherever the player is and whatever they have.
    pub fn finish(this: &mut This<Self>) -> Result<()> {
        if std::mem::replace(&mut this.is_reached, true) {
            return Ok(());
        }
        let (sound, delay) = (this.sound.clone(), this.delay.clamp(0.0, 3600.0));
        looks::sound(this.tree_mut(), sound);
        if let Some(scene) = this.next_scene.clone() {
            this.after(delay, move |this| {
                let entrance = this.entrance.clone();
                this.tree_mut().change_scene_to_packed(&scene)?;
                this.tree_mut().with_system(|arrival: &mut Arrival, _| arrival.entrance = entrance);
                Ok(())
            })?;
        }
        this.emit(Self::REACHED, ())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let path = self.next_scene.as_ref().and_then(|scene| scene.path());
        let missing = path.filter(|path| !tree.library().file(path).is_file());
        let missing = missing.map(|path| format!("Its Next Scene, {path}, is missing."));
        self.detector_warnings(tree, id).into_iter().chain(missing).collect()
    }
}

fn touch(tree: &mut Tree, id: NodeId, body: NodeId) -> Result<()> {
    // A player who arrives in the doorway back must leave it before it counts.
    if tree.system::<Arrival>().is_some_and(|own| own.first_step == Some(Space::steps_of(tree))) {
        return Ok(());
    }
    let this = &mut This::<LevelExit>::checked(tree, id)?;
    let (item, needed) = (this.required_item.clone(), this.required_count);
    if inventory::count(this.tree_mut(), &item) < needed.into() {
        return this.emit(LevelExit::REFUSED, ());
    }
    if this.next_scene.is_some()
        && let Ok(player) = this.node_mut::<Controller>(body)
    {
        player.takes_input = false;
    }
    LevelExit::finish(this)
}

/// Moves a player who has just come through an exit to the entrance that it named.
pub fn go_to_entrance(tree: &mut Tree, player: NodeId) {
    let name = tree.with_system(|arrival: &mut Arrival, _| std::mem::take(&mut arrival.entrance));
    let Some(level) = tree.current_scene().filter(|_| !name.is_empty()) else { return };
    let entrance = tree.descendants(level).find(|&id| tree[id].name() == name);
    if let Some(entrance) = entrance {
        let [from, to] = [player, entrance].map(|id| tree.global_transform(id).translation);
        shift(tree, player, to - from);
        let first_step = Some(Space::steps_of(tree) + 1);
        tree.with_system(|arrival: &mut Arrival, _| arrival.first_step = first_step);
    } else {
        let text = format!(
            "the exit's entrance is \"{name}\", and {} has no such node",
            tree[level].name()
        );
        tree.warn(WarningKind::HandlerFailed, Error::new(text));
    }
}
