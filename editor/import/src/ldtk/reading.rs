//! Reads a project and its levels' own files.

use std::path::Path;

use pyssel_scene::{Result, refuse};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::Source;
use super::json::{Level, Project, World};
use crate::format::version;
use crate::job::{Import, json_error};

/// Enough of a file to tell what it is.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head {
    json_version: Option<String>,
    uid: Option<i64>,
    layer_instances: Option<IgnoredAny>,
}

/// The project of `file`, and the level's uid if that is a level's own.
pub fn read(import: &mut Import, file: &Path) -> Result<(Source, Project, Option<i64>)> {
    let head: Head = parse(import, file)?;
    let own_level = head.uid.filter(|_| head.layer_instances.is_some());
    let mut project_file = file.to_owned();
    if own_level.is_some() {
        // LDtk keeps them in a folder that is named as the project.
        let folder = file.parent().unwrap_or(file);
        let beside = ["ldtk", "json"].map(|extension| folder.with_added_extension(extension));
        let Some(found) = beside.iter().find(|project| project.is_file()) else {
            refuse!("a level needs its project, and there is no {}", beside[0].display());
        };
        project_file.clone_from(found);
    } else if let Some(old) = head.json_version.filter(|own| version(own) < [0, 8, 0]) {
        refuse!("its version is {old}; save it with LDtk 0.9 or later");
    }
    let project: Project = parse(import, &project_file)?;
    if version(&project.json_version) >= [1, 6, 0] {
        import.warn(&project_file, "", "what LDtk has gained since version 1.5 is not read");
    }
    Ok((Source::new(&project_file), project, own_level))
}

/// Takes the levels out of the project, each whole. A project without worlds has one, unnamed.
pub fn worlds(import: &mut Import, source: &Source, project: &mut Project) -> Result<Vec<World>> {
    let mut worlds = std::mem::take(&mut project.worlds);
    if !project.levels.is_empty() {
        let (world_layout, levels) =
            (project.world_layout.take(), std::mem::take(&mut project.levels));
        worlds.insert(0, World { identifier: String::new(), world_layout, levels });
    }
    let mut uids = FxHashSet::default();
    for level in worlds.iter_mut().flat_map(|world| &mut world.levels) {
        if !uids.insert(level.uid) {
            refuse!("two levels have the uid {}", level.uid);
        }
        let Some(written) = &level.external_rel_path else { continue };
        let file = source.resolve(written)?;
        if file.exists() {
            let own: Level = parse(import, &file)?;
            (level.layer_instances, level.field_instances) =
                (own.layer_instances, own.field_instances);
        } else if level.layer_instances.is_none() {
            let text = format!("it has no layers, as its file {written} is missing");
            import.warn(&source.file, &level.identifier, text);
        }
    }
    Ok(worlds)
}

fn parse<T: DeserializeOwned>(import: &Import, file: &Path) -> Result<T> {
    serde_json::from_str(&import.read_text(file)?).map_err(|error| json_error(file, &error))
}
