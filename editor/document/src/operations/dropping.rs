use glam::DVec2;
use pyssel_scene::{Declared, Handle, ProjectPath, RecordId, Result, Value, refuse};
use pyssel_scene_2d::{Sprite2D, Texture};

use super::naming::Namer;
use crate::edit::Edit;
use crate::{Document, Holder};

impl Document {
    /// Adds a node that shows a file: an instance of a scene, or a sprite of an image. It stands at
    /// `position` in the world, if one is given.
    pub fn add_file(
        &mut self,
        parent: RecordId,
        path: &ProjectPath,
        position: Option<DVec2>,
    ) -> Result<RecordId> {
        self.transact(&format!("Add {}", path.file_name()), |document| {
            let id = if path.is_scene() {
                document.add_instance(parent, path)?
            } else {
                document.add_sprite(parent, path)?
            };
            let local = position
                .map(|position| document.parent_transform(id).inverse().transform_point2(position));
            if let Some(local) =
                local.filter(|local| local.is_finite() && document.pose(id).is_some())
            {
                document.set_property(
                    Holder::Node(id),
                    "position",
                    Value::Vector(local.round()),
                )?;
            }
            Ok(id)
        })
    }

    fn add_sprite(&mut self, parent: RecordId, path: &ProjectPath) -> Result<RecordId> {
        let library = self.mirror.tree().library();
        let mut file_types = library.registry().file_types().iter();
        if !file_types.any(|kind| kind.covers(path) && kind.class.is_a(Texture::class().name)) {
            refuse!("{path} is neither a scene nor an image, so no node can show it");
        }
        let texture = library.load_resource(path.as_str())?;
        let name = Namer::default().claim(self, parent, path.stem());
        let id = self.add_node(parent, Sprite2D::class())?;
        if pyssel_scene::check_name(&name).is_ok() {
            self.edit(Edit::Name(id, name));
        }
        self.set_property(Holder::Node(id), "texture", Value::Ref(Handle::Resource(texture)))
            .map(|()| id)
    }
}
