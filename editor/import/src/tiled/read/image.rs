//! The image of a tile set, a tile or a layer.

use pyssel_scene::Result;

use super::Reader;
use super::cells::from_base64;
use super::element::{Element, color};
use crate::job::{Picture, clear_key};
use crate::names;
use crate::tiled::model::Image;

pub const FOLDER: &str = "art";

impl Reader<'_> {
    /// One that cannot be read is a warning, and keeps its place.
    pub(super) fn image(&mut self, owner: Element) -> Result<Option<Image>> {
        let Some(child) = owner.child("image") else { return Ok(None) };
        let (image, [source, key, width, height]) = match owner.is_xml() {
            true => (child, ["source", "trans", "width", "height"]),
            false => (owner, ["image", "transparentcolor", "imagewidth", "imageheight"]),
        };
        let key = color(&image.string(key))
            .map(|color| color.to_bytes())
            .map(|[red, green, blue, _]| [red, green, blue]);
        let written = image.string(source);
        let held = match written.strip_prefix("data:") {
            Some(address) => {
                Some(address.split_once(',').map_or("", |(_, data)| data).to_owned().into())
            }
            None => child.child("data").map(Element::content),
        };
        let (copied, file) = match held {
            Some(data) => (self.held_image(owner, &data, key), None),
            None if written.is_empty() => return Ok(None),
            None => match image.path(source) {
                Ok(file) => {
                    let file = file.unwrap_or_default();
                    (self.import.image(&file, FOLDER, key), Some(file))
                }
                Err(error) => (Err(error), None),
            },
        };
        Ok(Some(match copied {
            Ok(Picture { path, size }) => {
                Image { path, size, original: file.map(|file| (file, key)) }
            }
            Err(error) => {
                self.import.budget.check()?;
                let file = file.unwrap_or_else(|| owner.file.with_extension("png"));
                let path = self.import.missing_image(&file, FOLDER)?;
                let text = format!("an image is left out, and can be put at {path}: {error}");
                self.import.warn(owner.file, "", text);
                Image { path, size: image.size([width, height])?, original: None }
            }
        }))
    }

    fn held_image(&mut self, owner: Element, data: &str, key: Option<[u8; 3]>) -> Result<Picture> {
        let bytes = from_base64(data)?;
        let mut pixels = self.import.decode(&bytes, "png")?;
        clear_key(&mut pixels, key);
        let part = format!("{:x} {key:?}", xxhash_rust::xxh3::xxh3_64(&bytes));
        let name = owner.text("name").map_or_else(|| names::stem(owner.file), Into::into);
        let path = self.import.place(owner.file, &part, FOLDER, &name, "png")?;
        self.import.add_image(&path, &pixels)
    }
}
