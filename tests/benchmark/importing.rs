//! Importing, from reading the source to the last file written, into a new project.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::report::{Samples, sample, timed};
use crate::workload::Workload;

pub const METRICS: &[&str] = &["import_ldtk_ms", "import_tiled_ms", "import_godot_ms"];

const CASTLE: &str = include_str!("../../editor/import/tests/import/ldtk/castle.ldtk");
const COLUMNS: usize = 1000;

/// A source of each format with as many things as the workload has nodes. Tiled's has a hundred
/// cells for each, and LDtk's, which spells each tile out, ten.
pub fn measure(workload: &Workload) -> Result<Vec<Samples>> {
    let (folder, count) = (tempfile::tempdir()?, workload.nodes);
    fs::create_dir(folder.path().join("art"))?;
    image::RgbImage::new(54, 37).save(folder.path().join("art/stones.png"))?;
    fs::write(folder.path().join("project.godot"), "config_version=5\n")?;
    let sources = [("a.ldtk", ldtk(count)?), ("a.tmx", tiled(count)), ("a.tscn", godot(count))];
    for (name, text) in &sources {
        fs::write(folder.path().join(name), text)?;
    }
    sample(|| {
        let [ldtk, tiled, godot] =
            sources.each_ref().map(|(name, _)| import(&folder.path().join(name), count));
        Ok([ldtk?, tiled?, godot?])
    })
}

fn import(file: &Path, count: usize) -> Result<f64> {
    let project = tempfile::tempdir()?;
    let (report, time) =
        timed(|| pyssel_import::plan(file, project.path(), |_, _| Ok(()))?.write(&[]))?;
    let scenes =
        report.scenes.iter().map(|scene| fs::read_to_string(project.path().join(scene.as_str())));
    let nodes = scenes.collect::<Result<String, _>>()?.matches(":name ").count();
    ensure!(nodes >= count, "{} gave {nodes} nodes", file.display());
    Ok(time)
}

fn ldtk(count: usize) -> Result<String> {
    let mut project: Value = serde_json::from_str(CASTLE)?;
    let place = |index: usize| [index % COLUMNS * 16, index / COLUMNS * 16];
    let layers = &mut project["levels"][0]["layerInstances"];
    let guard = |index| {
        let health = json!({"defUid": 20, "__identifier": "Health", "__value": index % 9});
        json!({"__identifier": "Guard", "defUid": 10, "px": place(index), "fieldInstances": [health]})
    };
    layers[0]["entityInstances"] = (0..count).map(guard).collect();
    let tile = |index| json!({"px": place(index), "src": [2 + index % 3 * 17, 2], "f": index % 4});
    layers[1]["gridTiles"] = (0..count * 10).map(tile).collect();
    Ok(project.to_string())
}

fn tiled(count: usize) -> String {
    let rows = (count * 100).div_ceil(COLUMNS);
    let cells: Vec<_> = (0..rows * COLUMNS).map(|index| (1 + index % 5).to_string()).collect();
    let object =
        |id| format!(r#"<object id="{id}" gid="1" x="{id}" y="0" width="16" height="16"/>"#);
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{COLUMNS}" height="{rows}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="stones" tilewidth="16" tileheight="16" tilecount="6" columns="3">
<image source="art/stones.png" width="54" height="37"/></tileset>
<layer id="1" name="ground" width="{COLUMNS}" height="{rows}"><data encoding="csv">{}</data></layer>
<objectgroup id="2" name="things">{}</objectgroup></map>"#,
        cells.join(","),
        (1..=count).map(object).collect::<String>()
    )
}

fn godot(count: usize) -> String {
    let sprite = |index| {
        format!(
            "[node name=\"Sprite{index}\" type=\"Sprite2D\" parent=\".\"]\n\
             position = Vector2({index}, 0)\ntexture = ExtResource(\"1\")\n\n"
        )
    };
    format!(
        "[gd_scene format=3]\n\n[ext_resource type=\"Texture2D\" path=\"res://art/stones.png\" id=\"1\"]\n\n\
         [node name=\"Level\" type=\"Node2D\"]\n\n{}",
        (0..count).map(sprite).collect::<String>()
    )
}
