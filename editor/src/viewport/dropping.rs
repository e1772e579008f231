//! Scenes and images dropped from the Files dock or from the desktop.

use std::path::{Path, PathBuf};

use egui::{CursorIcon, Painter, Response};
use pyssel::{
    Area2D, CharacterBody2D, CollisionObject2D, DVec2, ProjectPath, RecordId, Rect, Sound, Texture,
    Tree2D,
};
use pyssel_document::Document;

use super::bounds::Bounds;
use super::camera::Camera;
use super::ghost::Ghost;
use super::snapping::Snapper;
use super::{Tool, brush, overlays};
use crate::docks::DraggedFile;
use crate::shell::Shell;
use crate::theme;

/// How far apart, in points, files that are dropped together land.
const FAN: f64 = 24.0;

/// A file that is held over the canvas.
pub enum Held {
    Inside(ProjectPath),
    Outside(PathBuf),
}

/// What is added goes beside the selected node, or under the root.
pub fn parent_for(document: &Document) -> RecordId {
    let records = document.records();
    document.selection.last().and_then(|id| document.shown_parent(id)).unwrap_or(records.root())
}

/// Beside the selected node. If that is a part of a character or an area, such as its sprite, what
/// is put somewhere else is no such part, and goes beside the whole.
pub fn parent_at(document: &Document, place: DVec2) -> RecordId {
    let (mirror, mut parent) = (document.mirror(), parent_for(document));
    while let Some((node, above)) = mirror.node(parent).zip(document.shown_parent(parent))
        && (mirror.tree().get::<CharacterBody2D>(node).is_some()
            || mirror.tree().get::<Area2D>(node).is_some())
        && !Bounds::of_node(document, parent)
            .is_some_and(|own| own.in_world().grown(8.0).touches(Rect::at(place)))
    {
        parent = above;
    }
    parent
}

/// The parent and the place of a file that is let go `at` a point. A selected body takes a sound,
/// and an image if it has no sprite yet, at its origin.
fn home_for(document: &Document, file: &Path, at: DVec2) -> (RecordId, DVec2) {
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let name = file.file_name().and_then(|name| ProjectPath::new(name.to_str()?).ok());
    let registry = tree.library().registry();
    let takes = |body, name: &ProjectPath| {
        registry.reads_as::<Sound>(name) && tree.get::<CollisionObject2D>(body).is_some()
            || registry.reads_as::<Texture>(name) && CollisionObject2D::lacks_sprite(tree, body)
    };
    match *document.selection.ids() {
        [id] if let Some(body) = mirror.node(id)
            && tree[body].scene().is_none_or(|_| id == document.records().root())
            && name.is_some_and(|name| takes(body, &name)) =>
        {
            (id, tree.global_transform(body).translation)
        }
        _ => (parent_at(document, at), at),
    }
}

/// Where a file would land. Some desktops do not tell where the pointer is during their own drags,
/// and then it is the middle of the view.
fn landing(response: &Response, shell: &Shell, camera: &Camera) -> (Snapper, DVec2) {
    let pointer = response.ctx.pointer_latest_pos().filter(|at| camera.area.contains(*at));
    let mut snapper = Snapper::new(shell, camera, &[]);
    let at = snapper.point(pointer.map_or(camera.centre, |at| camera.to_world(at)));
    (snapper, at)
}

/// Adds what has been let go.
pub fn take(response: &Response, shell: &mut Shell, camera: &Camera) {
    if response.dnd_hover_payload::<DraggedFile>().is_some()
        && let Some(file) = response.dnd_release_payload::<DraggedFile>()
    {
        if shell.tool == Tool::Brush {
            return brush::load(shell, file.0.clone());
        }
        let (at, document) = (landing(response, shell, camera).1, shell.document());
        let added = document.transact(&format!("Add {}", file.0.file_name()), |document| {
            let (parent, at) = home_for(document, file.0.as_str().as_ref(), at);
            document.stamp_file(parent, &file.0, Some(at))
        });
        shell.report(added);
    }
    let mut dropped = response.ctx.input(|input| input.raw.dropped_files.clone());
    dropped.retain(|file| !pyssel_import::Format::covers(file.path()));
    if dropped.is_empty() || shell.dialog.is_some() {
        return;
    }
    let (at, fan) = (landing(response, shell, camera).1, (FAN / camera.zoom).ceil());
    let document = shell.workspace.active();
    let (parent, at) = match &dropped[..] {
        [only] => home_for(document, only.path(), at),
        _ => (parent_at(document, at), at),
    };
    let places = (0_u32..).map(|index| at + fan * f64::from(index));
    let files: Vec<_> = dropped.iter().map(|file| file.path().to_owned()).zip(places).collect();
    let added = shell.workspace.add_outside_files(parent, &files);
    if let Some(copies) = shell.report(added).filter(|copies| !copies.is_empty()) {
        let names: Vec<_> = copies.iter().map(ProjectPath::as_str).collect();
        shell.inform(format!("Copied into the project as {}", names.join(", ")));
        shell.refresh_soon();
    }
}

pub fn held(response: &Response, shell: &Shell) -> Option<Held> {
    let from_desktop = || {
        let file = response.ctx.input(|input| input.raw.hovered_files.first()?.path.clone())?;
        Some(shell.workspace.path_in_project(&file).map_or(Held::Outside(file), Held::Inside))
    };
    let from_files = response.dnd_hover_payload::<DraggedFile>();
    from_files.map(|file| Held::Inside(file.0.clone())).or_else(from_desktop)
}

/// Shows what letting go would add and under which node, or why it would be refused.
pub fn preview(
    painter: &Painter,
    response: &Response,
    shell: &Shell,
    camera: &Camera,
    ghost: &mut Ghost,
    held: &Held,
) {
    let (document, (snapper, at)) = (shell.workspace.active(), landing(response, shell, camera));
    let (parent, at) = match held {
        _ if shell.tool == Tool::Brush => (parent_for(document), at),
        Held::Inside(file) => home_for(document, file.as_str().as_ref(), at),
        Held::Outside(file) => home_for(document, file, at),
    };
    let parent = &document.records()[parent].name;
    let words = match held {
        Held::Inside(file) => {
            ghost.paint(painter, shell, camera, file, &[at]).map(|()| match shell.tool {
                Tool::Brush => "Paint with this".into(),
                _ => format!("Add under {parent}"),
            })
        }
        Held::Outside(file) if pyssel_import::Format::covers(file) => Ok("Import".into()),
        Held::Outside(file) => {
            ghost.paint_outside(painter, camera, file, at);
            Ok(format!("Copy into the project, and add under {parent}"))
        }
    };
    let above = camera.area.shrink(1.0).clamp(camera.to_screen(at) - egui::vec2(0.0, 40.0));
    match words {
        Ok(words) => {
            snapper.paint(painter, camera);
            overlays::label(painter, above, &words, theme::colors().text_strong);
        }
        Err(error) => {
            overlays::label(painter, above, &shell.describe(&error), theme::colors().error);
            response.ctx.set_cursor_icon(CursorIcon::NoDrop);
        }
    }
}
