//! The selected sprite's animations, and the edits to them. They go through the Inspector's slots,
//! which know whether a resource is embedded, in a file, or an instance's.

use pyssel::{
    AnimatedSprite2D, RecordId, Res, Result, SpriteAnimation, SpriteFrame, SpriteFrames, Symbol,
    Typed, refuse,
};
use pyssel_document::{Document, Holder, Workspace};

use crate::dialogs;
use crate::docks::inspector::slot::{Slot, Step};
use crate::shell::Shell;

/// An animated sprite as it was when it was looked at.
#[derive(Clone)]
pub struct Sprite {
    pub id: RecordId,
    resource: Option<Res<SpriteFrames>>,
    pub animations: Vec<Res<SpriteAnimation>>,
    /// The index of the animation that the node shows.
    pub shown: usize,
}

impl Sprite {
    pub fn selected(document: &Document) -> Option<Self> {
        let [id] = *document.selection.ids() else { return None };
        let node = sprite_at(document, id)?;
        let resource = node.sprite_frames.clone();
        let animations = resource.as_ref().map_or(Vec::new(), |own| own.read().animations.clone());
        let shown = animations.iter().position(|each| each.read().title == node.animation);
        Some(Self { id, resource, animations, shown: shown.unwrap_or(0) })
    }

    pub fn frames(&self, animation: usize) -> Vec<Res<SpriteFrame>> {
        self.animations.get(animation).map_or(Vec::new(), |own| own.read().frames.clone())
    }

    pub fn title(&self, animation: usize) -> String {
        self.animations.get(animation).map_or(String::new(), |own| own.read().title.clone())
    }

    /// Makes the animation too, if the sprite has none.
    pub fn set_frames(
        &self,
        shell: &mut Shell,
        label: &str,
        animation: usize,
        frames: Vec<Res<SpriteFrame>>,
    ) {
        edit(shell, label, |workspace| match self.animations.is_empty() {
            true => self.append(workspace, SpriteAnimation { frames, ..Default::default() }),
            false => self.set(workspace, animation_slot(animation, "frames"), frames),
        });
    }

    /// Adds an empty animation, or a copy of one, under a name that no other has.
    pub fn add_animation(&self, shell: &mut Shell, original: Option<usize>) {
        let mut new = SpriteAnimation::default();
        if let Some(original) = original.and_then(|index| self.animations.get(index)) {
            let SpriteAnimation { ref title, speed, r#loop, ref frames } = *original.read();
            let frames = frames.iter().map(|frame| Res::new(frame.read().clone())).collect();
            new = SpriteAnimation { title: title.clone(), speed, r#loop, frames };
        }
        let stem = new.title.clone();
        for number in 2.. {
            if self.index_of(&new.title).is_none() {
                break;
            }
            new.title = format!("{stem}-{number}");
        }
        edit(shell, "Add Animation", |workspace| self.append(workspace, new));
    }

    pub fn delete_animation(&self, shell: &mut Shell, animation: usize) {
        let mut rest = self.animations.clone();
        rest.remove(animation);
        edit(shell, "Delete Animation", |workspace| {
            self.redirect(workspace, &self.title(animation), "")?;
            self.set(workspace, animations_slot(), rest)
        });
    }

    pub fn ask_for_name(&self, shell: &mut Shell, animation: usize) {
        if animation >= self.animations.len() {
            return;
        }
        let advice = "Behaviours and scripts play it by this name, such as idle, run or jump.";
        let (sprite, old) = (self.clone(), self.title(animation));
        let rename = move |shell: &mut Shell, name: &str| match name.trim() {
            "" => refuse!("an animation needs a name"),
            name if sprite.index_of(name).is_some_and(|other| other != animation) => {
                refuse!("there is an animation \"{name}\" already")
            }
            name => shell.workspace.transact("Rename Animation", |workspace| {
                sprite.redirect(workspace, &sprite.title(animation), name)?;
                sprite.set(workspace, animation_slot(animation, "title"), name.to_owned())
            }),
        };
        dialogs::prompt_until_accepted(
            shell,
            ["Rename the animation", advice, "Rename"],
            old,
            rename,
        );
    }

    pub fn show_animation(&self, shell: &mut Shell, animation: usize) {
        let slot = Slot::default().then(property("animation"));
        edit(shell, "Set Animation", |workspace| self.set(workspace, slot, self.title(animation)));
    }

    pub fn set(&self, workspace: &mut Workspace, slot: Slot, value: impl Typed) -> Result<()> {
        slot.set(workspace, self.id, Some(value.to_value()))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.animations.iter().position(|each| each.read().title == name)
    }

    fn append(&self, workspace: &mut Workspace, animation: SpriteAnimation) -> Result<()> {
        let animations = [self.animations.clone(), vec![Res::new(animation)]].concat();
        if self.resource.is_some() {
            return self.set(workspace, animations_slot(), animations);
        }
        let slot = Slot::default().then(property("sprite-frames"));
        self.set(workspace, slot, Res::new(SpriteFrames { animations }))
    }

    /// Has the scene's sprites that share these frames, and show `old`, show `new`.
    fn redirect(&self, workspace: &mut Workspace, old: &str, new: &str) -> Result<()> {
        let document = workspace.active_mut();
        // Frames that come with an instance are about to be copied, for this sprite alone.
        let is_shared = self.resource.as_ref().is_some_and(|resource| {
            resource.path().is_some() || document.holder_of(resource).is_some()
        });
        let follows = |&id: &RecordId| {
            sprite_at(document, id).is_some_and(|sprite| {
                let has_same = sprite.sprite_frames.as_deref() == self.resource.as_deref();
                sprite.animation == old && (id == self.id || is_shared && has_same)
            })
        };
        let records = document.records();
        let followers: Vec<_> = records.descendants(records.root()).filter(follows).collect();
        followers.into_iter().try_for_each(|id| {
            document.set_property(Holder::Node(id), "animation", new.to_owned().to_value())
        })
    }
}

fn sprite_at(document: &Document, id: RecordId) -> Option<&AnimatedSprite2D> {
    document.mirror().tree().get(document.mirror().node(id)?)
}

pub fn edit(shell: &mut Shell, label: &str, work: impl FnOnce(&mut Workspace) -> Result<()>) {
    let edited = shell.workspace.transact(label, work);
    shell.report(edited);
}

fn property(name: &str) -> Step {
    Step::Property(Symbol::keyword(name))
}

fn animations_slot() -> Slot {
    Slot::default().then(property("sprite-frames")).then(property("animations"))
}

pub fn animation_slot(animation: usize, name: &str) -> Slot {
    animations_slot().then(Step::Item(animation)).then(property(name))
}

pub fn duration_slot(animation: usize, frame: usize) -> Slot {
    animation_slot(animation, "frames").then(Step::Item(frame)).then(property("duration"))
}
