use std::rc::Rc;

use pyssel_scene::{NodeId, Result, Tree};

use super::Item;
use crate::draw::{Picture, Tessellators};
use crate::{Canvas, CanvasItem, DrawHook};

/// Gives items their pictures. Items that draw the same share one, tessellated once.
#[derive(Default)]
pub(super) struct Studio {
    canvas: Canvas,
    tessellators: Tessellators,
    /// The slots of the items that last got a picture of their own.
    recent: [usize; 8],
}

impl Studio {
    /// Returns whether the picture changed. After an error the item has none.
    pub fn redraw(&mut self, tree: &mut Tree, id: NodeId, items: &mut [Item]) -> Result<bool> {
        let Some(hook) = tree[id].class().extension::<DrawHook>() else { return Ok(false) };
        self.canvas.restart(
            tree.get::<CanvasItem>(id).map(|item| item.texture_filter).unwrap_or_default(),
        );
        let old = items[id.slot()].picture.take();
        let had_picture = old.is_some();
        tree.guarded(id, |tree| {
            hook.0(tree, id, &mut self.canvas)?;
            if self.canvas.is_empty() {
                return Ok(had_picture);
            }
            let is_same = old.as_ref().is_some_and(|old| old.recording == self.canvas);
            items[id.slot()].picture =
                if is_same { old } else { Some(self.picture(id, old, items)?) };
            Ok(!is_same)
        })
    }

    fn picture(
        &mut self,
        id: NodeId,
        old: Option<Rc<Picture>>,
        items: &[Item],
    ) -> Result<Rc<Picture>> {
        // Only first pictures are shared. An item that changes gets one of its own and redraws
        // into it, so an animation allocates nothing.
        if old.is_none() {
            let mut recent =
                self.recent.iter().filter_map(|&slot| items.get(slot)?.picture.as_ref());
            if let Some(same) = recent.find(|picture| picture.recording == self.canvas) {
                return Ok(same.clone());
            }
            self.recent.rotate_right(1);
            self.recent[0] = id.slot();
        }
        let mut own = old.filter(|old| Rc::strong_count(old) == 1).unwrap_or_default();
        Rc::get_mut(&mut own)
            .expect("no other item has it")
            .rebuild(&self.canvas, &mut self.tessellators)?;
        Ok(own)
    }
}
