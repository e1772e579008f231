//! Godot's resources: as one of our classes where a node can use that, and otherwise as data.

mod drawn;
mod media;
mod textures;

use std::path::PathBuf;
use std::rc::Rc;

use image::RgbaImage;
use pyssel_scene::{ImportedData, Result, Value, refuse};
use rustc_hash::FxHashMap;

use super::Converter;
use super::files::{Resource, ResourceId};
use super::own::{Own, Target, Writer, embedded, file, list, own};
use super::text::{Properties, Variant};

/// For one resource.
const MOST_NOTES: usize = 32;

/// What has been made, so that nodes which share a resource in Godot still do.
#[derive(Default)]
pub struct Made {
    converted: FxHashMap<ResourceId, Own>,
    /// With what each loses, which is told for every node that has it.
    kept: FxHashMap<ResourceId, (Own, Vec<String>)>,
    themes: FxHashMap<(Option<ResourceId>, Option<i64>), Own>,
    textures: FxHashMap<ResourceId, textures::Texture>,
    pixels: FxHashMap<PathBuf, Rc<RgbaImage>>,
    /// Those that were cut from others.
    images: FxHashMap<pyssel_scene::ProjectPath, textures::Texture>,
}

impl Converter<'_> {
    /// Imports a `.tres` file for its own sake.
    pub(super) fn resource_file(&mut self, id: ResourceId) -> Result<()> {
        let (resource, value) = (self.files.get(id), Variant::Resource(id));
        self.apart(resource.file.clone(), |this| match &*resource.class {
            "TileSet" => this.tile_set(&value).map(drop),
            "SpriteFrames" => this.sprite_frames(&value).map(drop),
            "Theme" if this.theme(&value).is_some() => Ok(()),
            class => {
                this.note(format!("no class here stands for {class}, so it is kept as data"));
                this.keep(&value, 0).map(drop)
            }
        })
    }

    /// The resource that a value refers to, if it is of that class and can be read.
    pub(super) fn usable(
        &self,
        value: &Variant,
        class: &str,
    ) -> Option<(ResourceId, Rc<Resource>)> {
        let id = value.resource()?;
        Some((id, self.files.get(id)))
            .filter(|(_, own)| &*own.class == class && own.trouble.is_none())
    }

    /// What `make` embeds, in a file of its own if Godot's resource has one.
    pub(super) fn in_its_place(
        &mut self,
        resource: &Resource,
        part: &str,
        make: impl FnOnce(&mut Self) -> Result<Own>,
    ) -> Result<Own> {
        if !resource.is_file() {
            return make(self);
        }
        let made = self.apart(resource.file.clone(), make)?;
        let Value::Ref(Target::Embedded(made)) = &made else { refuse!("it is not a resource") };
        let (class, fields) = &*made.0;
        let mut writer = Writer::new(self.import.resource(*class));
        let (root, fields) = (writer.scene.root(), writer.store_all(fields, &|_| None));
        writer.scene.records[root].fields = fields;
        let path = self.place(&resource.file, part, "resource")?;
        self.import.add(&resource.file, &path, writer.scene).map(|()| file(path))
    }

    /// Any value, as near as ours come. A dictionary is a list of pairs.
    pub(super) fn keep(&mut self, value: &Variant, depth: usize) -> Result<Own> {
        let real = |real: f64| if real.is_finite() { own(real) } else { own(real.to_string()) };
        Ok(match value {
            Variant::Bool(flag) => own(*flag),
            Variant::Integer(whole) => own(*whole),
            Variant::Float(number) => real(*number),
            Variant::Text(text) => own(text.to_string()),
            Variant::NodePath(path) => Value::Ref(Target::Node(path.clone())),
            Variant::Bytes(bytes) => {
                own(base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes))
            }
            _ if let Some(vector) = value.vector() => own(vector),
            _ if let Some(color) = value.color() => own(color),
            Variant::Numbers(..) if let Some(points) = value.points() => own(points),
            Variant::Numbers(_, numbers) => list(numbers.iter().copied().map(real)),
            Variant::Array(items) => self.keep_all(items.iter(), depth)?,
            Variant::Dictionary(entries) => {
                let pairs = entries.iter().map(|(key, value)| self.keep_all([key, value], depth));
                Value::List(pairs.collect::<Result<_>>()?)
            }
            Variant::Object(class, properties) => self.data(class, properties, depth)?,
            Variant::Resource(id) => self.keep_resource(*id, depth)?,
            _ => Value::Nil,
        })
    }

    fn keep_all<'a>(
        &mut self,
        items: impl IntoIterator<Item = &'a Variant>,
        depth: usize,
    ) -> Result<Own> {
        self.import.budget.nest(depth)?;
        items
            .into_iter()
            .map(|item| self.keep(item, depth + 1))
            .collect::<Result<_>>()
            .map(Value::List)
    }

    fn keep_resource(&mut self, id: ResourceId, depth: usize) -> Result<Own> {
        let resource = self.files.get(id);
        let (class, name) = (&*resource.class, self.files.name_of(&resource.file));
        let is_code =
            class.ends_with("Script") || class.contains("Shader") && class != "ShaderMaterial";
        match &resource.trouble {
            _ if is_code && resource.is_file() => {
                self.note(format!("the {} {name} is not carried over", class.to_lowercase()))
            }
            _ if is_code => self.note(format!("its built-in {class} is not carried over")),
            Some(trouble) => self.note(format!("{name} is not carried over: {trouble}")),
            None if resource.is_scene() => {
                self.wanted_scenes.push(id);
                return self.place(&resource.file, "", "scene").map(file);
            }
            None if resource.is_file() && !name.ends_with(".tres") => {
                if let Some(copy) = self.copy_of(id)? {
                    return Ok(copy);
                }
            }
            None => {}
        }
        if resource.is_file() && (resource.trouble.is_some() || !name.ends_with(".tres")) {
            return Ok(own(name));
        }
        if !self.resources.kept.contains_key(&id) {
            // Files may name each other in a ring.
            self.resources.kept.insert(id, (own(name), Vec::new()));
            let start = self.notes.len();
            let data = |this: &mut Self| this.data(class, &resource.properties, depth);
            let kept = self.in_its_place(&resource, "data", data)?;
            let mut lost = self.notes.split_off(start);
            lost.sort();
            lost.dedup();
            lost.truncate(MOST_NOTES);
            self.resources.kept.insert(id, (kept, lost));
        }
        let (kept, lost) = self.resources.kept[&id].clone();
        self.notes.extend(lost);
        Ok(kept)
    }

    fn data(&mut self, class: &str, properties: &Properties, depth: usize) -> Result<Own> {
        self.import.budget.nest(depth)?;
        let entries = properties
            .iter()
            .map(|(name, value)| Ok(list([own(name.to_string()), self.keep(value, depth + 1)?])));
        let entries = Value::List(entries.collect::<Result<_>>()?);
        Ok(embedded::<ImportedData>([("kind", own(class.to_owned())), ("entries", entries)]))
    }

    /// An image, a sound or a font that only kept data names.
    fn copy_of(&mut self, id: ResourceId) -> Result<Option<Own>> {
        let (resource, value) = (self.files.get(id), Variant::Resource(id));
        Ok(match &*resource.class {
            class if class.contains("Texture") => self.texture(&value)?.map(|own| file(own.path)),
            class if class.starts_with("AudioStream") => self.sound(&value).map(|(sound, _)| sound),
            class if class.starts_with("Font") => self.font(&value),
            _ => {
                self.note(format!("{} is not carried over", self.files.name_of(&resource.file)));
                None
            }
        })
    }
}
