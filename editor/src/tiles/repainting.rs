//! Changes to a layer's cells that may be too many for one frame.

use pyssel::{Catalog, Cells, IVec2, Result, refuse};
use pyssel_document::{Paint, TileLayer};

use crate::dialogs::{Progress, in_background};
use crate::shell::Shell;

/// A change to more cells is worked out on another thread.
pub const MOST_AT_ONCE: usize = 5_000;
/// Between two reports of progress.
const BATCH: usize = 50_000;

impl Shell {
    /// Changes about `count` cells of a layer, as one undo step. `change` may return words for the
    /// status line.
    pub fn repaint(
        &mut self,
        layer: &TileLayer,
        label: &'static str,
        count: usize,
        change: impl FnOnce(&Catalog, &mut Cells, &Progress) -> Result<Option<&'static str>>
        + Send
        + 'static,
    ) -> Result<()> {
        let (catalog, mut cells) = (layer.catalog.clone(), layer.cells.clone());
        let work = move |progress: &Progress| Ok((change(&catalog, &mut cells, progress)?, cells));
        let (scene, id, before) = (self.workspace.active().id(), layer.id, layer.cells.clone());
        let finish = move |shell: &mut Self, (remark, after): (Option<&str>, Cells)| {
            let document = shell.document();
            if document.id() != scene || document.tile_layer(id).is_none_or(|l| l.cells != before) {
                refuse!("the layer changed in the meantime, so nothing was painted");
            }
            document.transact(label, |scene| scene.paint_cells(id, |cells| *cells = after))?;
            remark.into_iter().for_each(|remark| shell.inform(remark));
            Ok(())
        };
        if count <= MOST_AT_ONCE {
            return finish(self, work(&Progress::default())?);
        }
        in_background(self, label, work, finish);
        Ok(())
    }
}

/// As [`Paint::over`], with progress.
pub fn paint_over(
    paint: &Paint,
    catalog: &Catalog,
    cells: &mut Cells,
    (places, corner): (&[IVec2], IVec2),
    progress: &Progress,
) -> Result<()> {
    // Only terrain comes out the same in any order. It is also by far the slowest.
    let batch =
        if matches!(paint, Paint::Terrain(_) | Paint::Nothing) { BATCH } else { usize::MAX };
    in_batches(places, batch, progress, |places| paint.over(catalog, cells, places, corner))
}

/// As [`Catalog::fit_each`], with progress.
pub fn refit(
    catalog: &Catalog,
    cells: &mut Cells,
    places: &[IVec2],
    progress: &Progress,
) -> Result<()> {
    in_batches(places, BATCH, progress, |places| catalog.fit_each(cells, places))
}

/// As [`Catalog::fit_terrain`], with progress.
pub fn fit_around(
    catalog: &Catalog,
    cells: &mut Cells,
    places: &[IVec2],
    progress: &Progress,
) -> Result<()> {
    in_batches(places, BATCH, progress, |places| catalog.fit_terrain(cells, places))
}

fn in_batches(
    places: &[IVec2],
    size: usize,
    progress: &Progress,
    mut work: impl FnMut(&[IVec2]),
) -> Result<()> {
    for (index, batch) in places.chunks(size).enumerate() {
        let (done, all) = (index * size, places.len());
        progress.report(done as f32 / all as f32, &format!("{done} of {all} cells"))?;
        work(batch);
    }
    Ok(())
}
