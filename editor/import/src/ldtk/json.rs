//! What is read of LDtk's JSON, from version 0.9 to 1.5. A key that came later has a default.

use glam::{DVec2, dvec2};
use pyssel_scene::Color;
use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub json_version: String,
    pub bg_color: Option<String>,
    pub default_grid_size: Option<f64>,
    pub defs: Definitions,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
    pub enums: Vec<Enum>,
    pub external_enums: Vec<Enum>,
    pub level_fields: Vec<FieldDefinition>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    pub grid_size: u16,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<IntGridGroup>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    pub value: u16,
    pub identifier: Option<String>,
    pub color: String,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub embed_atlas: Option<String>,
    pub px_wid: u32,
    pub tile_grid_size: u16,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
pub struct Enum {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Deserialize)]
pub struct EnumValue {
    pub id: String,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct EntityDefinition {
    pub uid: i64,
    pub identifier: String,
    pub doc: Option<String>,
    pub tags: Vec<String>,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub color: String,
    pub render_mode: String,
    pub tile_rect: Option<TileRect>,
    pub tile_render_mode: String,
    pub tile_opacity: Option<f64>,
    pub nine_slice_borders: Vec<f64>,
    /// With `tile_id`, what `tile_rect` was before 1.0.
    pub tileset_id: Option<i64>,
    pub tile_id: Option<u32>,
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(rename_all = "camelCase", default)]
pub struct TileRect {
    pub tileset_uid: i64,
    x: f64,
    y: f64,
    w: f64,
    h: f64,
    /// Before 1.0.
    src_rect: Option<[f64; 4]>,
}

impl TileRect {
    /// Its corner and its size.
    pub fn region(&self) -> (DVec2, DVec2) {
        let [x, y, width, height] = self.src_rect.unwrap_or([self.x, self.y, self.w, self.h]);
        (dvec2(x, y), dvec2(width, height))
    }
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct FieldDefinition {
    pub uid: i64,
    pub identifier: String,
    pub doc: Option<String>,
    /// As `Int`, or `Array<LocalEnum.Colour>`.
    #[serde(rename = "__type")]
    pub type_name: String,
    /// Only this tells text of several lines in most projects.
    #[serde(rename = "type")]
    pub editor_type: Json,
    pub can_be_null: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub default_override: Json,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub uid: i64,
    pub iid: Option<String>,
    pub identifier: String,
    pub world_x: f64,
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: f64,
    pub px_hei: f64,
    #[serde(rename = "__bgColor")]
    pub color: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(default)]
    pub bg_pivot_x: f64,
    #[serde(default)]
    pub bg_pivot_y: f64,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The top one first.
    pub layer_instances: Option<Vec<Layer>>,
}

impl Level {
    pub fn size(&self) -> DVec2 {
        dvec2(self.px_wid, self.px_hei)
    }

    /// The bottom one first.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.layer_instances.iter().flatten().rev()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u16>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

impl Layer {
    /// The lowest first.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    pub src: [u16; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(rename = "__smartColor")]
    pub color: Option<String>,
    pub iid: Option<String>,
    pub def_uid: i64,
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: Json,
    pub def_uid: i64,
}

/// From `#rrggbb`.
pub fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    u32::from_str_radix(digits, 16).ok().map(color_of_number)
}

pub fn color_of_number(number: u32) -> Color {
    let [_, red, green, blue] = number.to_be_bytes();
    Color::from_bytes([red, green, blue, 255])
}
