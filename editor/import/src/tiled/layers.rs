//! A map as a scene.

use std::rc::Rc;

use glam::{BVec2, DVec2, ivec2};
use pyssel_scene::{Cell, Cells, ProjectPath, RecordId, Result, Value};
use pyssel_scene_2d::{Node2D, ParallaxLayer, Sprite2D, TileMapLayer};
use rustc_hash::FxHashMap;

use super::blocking::Blocking;
use super::model::{Block, Content, Custom, Layer, Map, Object};
use super::objects::Setting;
use super::read::Classes;
use super::templates::{TemplateScene, Templates};
use super::tile_set::{self, TileNames};
use super::{backdrop, properties};
use crate::job::Import;
use crate::names::{self, Unique};
use crate::scene::{Kind, LOCK, Scene, of};
use crate::value::{IntoStored, typed};

struct Builder<'a> {
    import: &'a mut Import,
    classes: &'a Classes,
    map: &'a Map,
    scene: Scene,
    tiles: Option<(ProjectPath, TileNames<'a>)>,
    templates: Templates,
    /// By Tiled's id.
    objects: FxHashMap<u32, RecordId>,
    /// Properties wait until every object that they may refer to is there.
    described: Vec<(RecordId, Custom, Option<Rc<TemplateScene>>)>,
}

/// What a layer has from the groups above it.
#[derive(Clone, Copy)]
struct Above {
    node: RecordId,
    parallax: DVec2,
    blocking: Blocking,
}

pub fn add_map(import: &mut Import, classes: &Classes, map: &Map) -> Result<ProjectPath> {
    let name = names::stem(&map.file);
    let path = import.place(&map.file, "", "levels", &name, "scene")?;
    let sets: Vec<_> = map.sets.0.iter().map(|(_, set)| &**set).collect();
    let tiles = tile_set::add(import, classes, map.grid, &sets)?;
    if let Some(color) = map.background {
        import.settings.background = color;
    }
    let scene = import.scene(of::<Node2D>(), &name);
    let (root, (templates, objects)) = (scene.root(), Default::default());
    let described = vec![(root, classes.filled(&map.custom, &import.budget)?, None)];
    let mut builder = Builder { import, classes, map, scene, tiles, templates, objects, described };
    for layer in &map.layers {
        builder.layer(
            layer,
            Above { node: root, parallax: DVec2::ONE, blocking: Blocking::Nothing },
        )?;
    }
    builder.describe()?;
    builder.import.add(&map.file, &path, builder.scene)?;
    Ok(path)
}

impl Builder<'_> {
    /// Tiled multiplies the parallax of groups, where ours would add up. So only the layers at the
    /// ends scroll, each in a parallax layer of its own.
    fn layer(&mut self, layer: &Layer, above: Above) -> Result<()> {
        let parallax = above.parallax * layer.parallax;
        let custom = self.classes.filled(&layer.custom, &self.import.budget)?;
        let blocking = above.blocking.max(custom.blocking()).max(Blocking::named(&layer.name));
        let repeats = match layer.content {
            Content::Image { repeats, .. } => BVec2::from(repeats),
            _ => BVec2::FALSE,
        };
        let scrolls =
            repeats.any() || parallax != DVec2::ONE && !matches!(layer.content, Content::Group(_));
        let (kind, inner_name) = match layer.content {
            Content::Tiles(_) => (of::<TileMapLayer>(), Some("tiles")),
            Content::Image { .. } => (of::<Sprite2D>(), Some("image")),
            Content::Objects { .. } | Content::Group(_) => (of::<Node2D>(), None),
        };
        let outer = if scrolls { of::<ParallaxLayer>() } else { kind.clone() };
        let outer = self.scene.add(above.node, outer, &layer.name)?;
        let outer = outer
            .set("visible", layer.visible)
            .set("modulate", layer.tint)
            .set("position", layer.offset);
        let outer = if layer.locked { outer.meta(LOCK, true).id } else { outer.id };
        let mut node = outer;
        if scrolls {
            let origin = (parallax != DVec2::ONE).then_some(self.map.parallax_origin);
            self.scene.node(outer).set("scroll-scale", parallax).set("scroll-origin", origin);
            if let Some(name) = inner_name {
                node = self.scene.add(outer, kind, name)?.id;
            }
        }
        self.described.push((outer, custom, None));

        match &layer.content {
            Content::Group(layers) => {
                layers
                    .iter()
                    .try_for_each(|own| self.layer(own, Above { node, parallax, blocking }))?;
            }
            Content::Tiles(blocks) => {
                let cells = self.cells(blocks, &layer.name)?;
                let set = self.tiles.as_ref().map(|(path, _)| self.scene.file(path));
                let position =
                    self.map.grid.corner() + if scrolls { DVec2::ZERO } else { layer.offset };
                let node = self
                    .scene
                    .node(node)
                    .set("position", position)
                    .set("tile-set", set)
                    .set("cells", cells);
                // What scrolls would block where it is not seen.
                node.set("draw-order", typed(self.map.order))
                    .set("collision-enabled", !scrolls)
                    .set("all-solid", blocking == Blocking::All);
            }
            Content::Image { image: None, .. } => {}
            Content::Image { image: Some(image), .. } => {
                let image = backdrop::widened(self.import, image, repeats)?;
                let texture = self.scene.file(&image.path);
                self.scene.node(node).set("texture", texture).set("centered", false);
                if repeats.any() {
                    let step = DVec2::select(repeats, image.size.as_dvec2(), DVec2::ZERO);
                    self.scene.node(outer).set("repeat-size", step);
                }
            }
            Content::Objects { objects, sorts_by_y } => {
                self.scene.node(node).set("y-sort-enabled", *sorts_by_y);
                let mut names = Unique::default();
                objects.iter().try_for_each(|own| self.object(own, node, blocking, &mut names))?;
            }
        }
        Ok(())
    }

    fn cells(&mut self, blocks: &[Block], layer: &str) -> Result<Cells> {
        let (mut cells, mut last, mut unknown) = (Cells::default(), None, 0);
        for block in blocks {
            for (y, row) in (0..).zip(block.tiles.chunks(block.width as usize)) {
                for (x, &tile) in (0..).zip(row).filter(|(_, tile)| tile.number() > 0) {
                    let cell = match last {
                        Some((same, cell)) if same == tile => cell,
                        _ => self.map.sets.find(tile).zip(self.tiles.as_ref()).map(
                            |((index, id), (_, names))| Cell {
                                tile: names.of(index, id),
                                turn: self.map.grid.turn_of(tile),
                            },
                        ),
                    };
                    last = Some((tile, cell));
                    match cell {
                        Some(cell) => self.import.budget.paint(
                            &mut cells,
                            block.corner + ivec2(x, y),
                            cell,
                        )?,
                        None => unknown += 1,
                    }
                }
            }
        }
        if unknown > 0 {
            self.import.warn(
                &self.map.file,
                layer,
                format!("{unknown} of its cells are left out, as no tile set has their tiles"),
            );
        }
        Ok(cells)
    }

    fn object(
        &mut self,
        object: &Object,
        layer: RecordId,
        blocking: Blocking,
        names: &mut Unique,
    ) -> Result<()> {
        let custom = object.whole_custom(self.classes, &self.import.budget)?;
        let is_solid = object.is_solid(blocking.max(custom.blocking()));
        let setting = Setting { projection: self.map.grid.projection(), is_solid };
        let part = object.part(&custom, setting, &self.import.budget)?;
        let template = object
            .template
            .as_ref()
            .map(|own| self.templates.scene_of(self.import, self.classes, own, setting));
        let template = template.transpose()?;
        let stem = template.as_ref().map_or("", |own| &own.name);
        let name = [&*object.name, stem, &custom.class, &part.name]
            .into_iter()
            .find(|own| !own.is_empty());
        // Only a name that the designer gave is worth remembering when it has to change.
        let unique = names.take(&names::node_name(name.unwrap_or_default()));
        let name = if object.name.is_empty() { unique.as_str() } else { &object.name };

        let base = template.clone().filter(|own| part.is_shaped_as(&own.part));
        let kind =
            base.as_ref().map_or(Kind::Class(part.class), |own| Kind::Instance(own.path.clone()));
        let node = self.scene.add(layer, kind, name)?.id;
        match &base {
            Some(base) => part.override_in(&base.part, &mut self.scene, node),
            None => part.fill(&mut self.scene, node)?,
        }
        if let (Some(template), None) = (&template, &base) {
            let text = format!(
                "it is no instance of {}, as it needs other nodes than that has",
                template.path
            );
            self.import.warn(&self.map.file, &self.scene.records.path_of(node), text);
        }
        self.objects.insert(object.id, node);
        self.described.push((node, custom, base));
        Ok(())
    }

    /// Properties become metadata, and a class a group as well.
    fn describe(&mut self) -> Result<()> {
        for (node, custom, base) in std::mem::take(&mut self.described) {
            let mut lost = Vec::new();
            let entries = properties::entries(&custom.class, &custom.properties, &mut |id| {
                lost.extend((!self.objects.contains_key(&id)).then_some(id));
                self.objects.get(&id).map_or(Value::Nil, |node| node.stored())
            });
            let is_own = |(name, value): &(_, _)| {
                base.as_ref().and_then(|base| base.meta.get(name)) != Some(value)
            };
            if !custom.class.is_empty() && is_own(&entries[0]) {
                self.scene.node(node).group(names::keyword(&custom.class));
            }
            for (name, value) in entries.into_iter().filter(is_own) {
                self.scene.node(node).meta(name, value);
            }
            for id in lost {
                let text = format!("a property refers to object {id}, which the map lacks");
                self.import.warn(&self.map.file, &self.scene.records.path_of(node), text);
            }
        }
        Ok(())
    }
}
