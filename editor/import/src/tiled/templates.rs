//! Templates as scenes.

use std::path::PathBuf;
use std::rc::Rc;

use glam::DVec2;
use pyssel_scene::{ProjectPath, Result, Stored, Symbol, Value};
use rustc_hash::FxHashMap;

use super::model::Template;
use super::objects::Setting;
use super::parts::Part;
use super::properties;
use super::read::Classes;
use crate::job::Import;
use crate::names;
use crate::scene::Kind;

/// By file, and by the setting that each was made for.
#[derive(Default)]
pub struct Templates(FxHashMap<(PathBuf, String), Rc<TemplateScene>>);

pub struct TemplateScene {
    pub path: ProjectPath,
    pub name: String,
    pub part: Part,
    pub meta: FxHashMap<Symbol, Stored>,
}

impl Templates {
    /// An isometric map or an instance that blocks makes other nodes of a template, and so another scene.
    pub fn scene_of(
        &mut self,
        import: &mut Import,
        classes: &Classes,
        template: &Template,
        mut setting: Setting,
    ) -> Result<Rc<TemplateScene>> {
        let (file, object) = (&template.file, &template.object);
        setting.projection.translation = DVec2::ZERO;
        let custom = object.whole_custom(classes, &import.budget)?;
        let is_solid_itself = object.is_solid(custom.blocking());
        setting.is_solid |= is_solid_itself;
        let (mut name, mut variant) = (names::stem(file), String::new());
        if setting.is_isometric() {
            name += "-isometric";
            variant = setting.projection.matrix2.x_axis.x.to_string();
        }
        if setting.is_solid && !is_solid_itself {
            name += "-solid";
            variant += "solid";
        }
        let key = (file.clone(), variant);
        if let Some(made) = self.0.get(&key) {
            return Ok(made.clone());
        }
        let path = import.place(file, &key.1, "templates", &name, "scene")?;
        let part = object.part(&custom, setting, &import.budget)?;
        let mut scene = import.scene(Kind::Class(part.class), &name);
        let root = scene.root();
        part.fill(&mut scene, root)?;
        let meta = properties::entries(&custom.class, &custom.properties, &mut |_| Value::Nil);
        for (name, value) in &meta {
            scene.node(root).meta(*name, value.clone());
        }
        if !custom.class.is_empty() {
            scene.node(root).group(names::keyword(&custom.class));
        }
        import.add(file, &path, scene)?;
        let made = Rc::new(TemplateScene { path, name, part, meta: meta.into_iter().collect() });
        self.0.insert(key, made.clone());
        Ok(made)
    }
}
