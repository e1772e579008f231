//! Comparing, merging and journalling. Each grows with `--nodes`: a layer has 100 cells for each.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use pyssel::{Cells, ProjectPath, Records, TileId, Value, file, ivec2, registry};
use pyssel_document::{Holder, Journal, Text, Workspace};

use crate::report::{Samples, sample, timed};
use crate::workload::Workload;

fn named(text: &str) -> Text<'_> {
    Text { text, name: Path::new("level.scene") }
}

fn time_merge(versions: [&str; 3]) -> Result<f64> {
    let classes = registry();
    let (merged, time) = timed(|| pyssel_document::merge(versions.map(named), &classes))?;
    ensure!(
        merged.conflicts.is_empty() && !versions.contains(&merged.text.as_str()),
        "no clean merge"
    );
    Ok(time)
}

/// Each side edits every tenth node. In the last metric one side has renamed every node.
pub fn merge(workload: &Workload) -> Result<Vec<Samples>> {
    let level =
        workload.library().read(&ProjectPath::new("level.scene")?, file::FileKind::Scene)?;
    let changed = |change: &dyn Fn(usize, &mut pyssel::Record)| {
        let mut records = level.clone();
        records.all_mut().for_each(|(id, record)| change(id.index(), record));
        file::write_records(&records)
    };
    let [base, ours, theirs] = [None, Some(1), Some(2)].map(|side| {
        changed(&|index, record| {
            if Some(index % 10) == side {
                record.fields.set("z-index".into(), Some(Value::Integer(7)));
            }
        })
    });
    let renamed = changed(&|_, record| record.name.push_str("-new"));
    sample(|| {
        let (lines, diff) = timed(|| pyssel_document::diff(named(&base), named(&ours)))?;
        ensure!(lines.len() >= workload.nodes / 10, "the diff has {} lines", lines.len());
        Ok([diff, time_merge([&base, &ours, &theirs])?, time_merge([&base, &renamed, &theirs])?])
    })
}

/// A square layer in which no two neighbours are alike, less one row.
fn layer(workload: &Workload, erased_row: i32) -> Result<String> {
    let side = (workload.nodes * 100).isqrt() as i32;
    let places =
        (0..side * side).map(|n| ivec2(n % side, n / side)).filter(|at| at.y != erased_row);
    let cells: Cells = places.map(|at| (at, TileId::new(0, at.x as u16 % 4, 0).into())).collect();
    let bare = "(:scene :format 1 :root (pyssel/scene-2d:tile-map-layer))";
    let mut records: Records = file::read_records(bare, Path::new("layer.scene"))?;
    let root = records.root();
    records[root].fields.set("cells".into(), Some(Value::Cells(cells)));
    Ok(file::write_records(&records))
}

pub fn merge_cells(workload: &Workload) -> Result<Vec<Samples>> {
    let [base, ours, theirs] = [layer(workload, -1)?, layer(workload, 1)?, layer(workload, 2)?];
    sample(|| Ok([time_merge([&base, &ours, &theirs])?]))
}

/// What the journal adds to its worst frame, which is handing a scene over and then editing it while
/// the writer holds it. And the time until it is on the disk.
pub fn journal(workload: &Workload, of_cells: bool) -> Result<Vec<Samples>> {
    let (project, home) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let level = || Ok(fs::read_to_string(workload.folder.join("pyssel/level.scene"))?);
    fs::write(
        project.path().join("level.scene"),
        if of_cells { layer(workload, -1) } else { level() }?,
    )?;
    let mut workspace = Workspace::open(project.path(), registry().into())?;
    workspace.open_scene(&ProjectPath::new("level.scene")?)?;
    let (mut journal, _) = Journal::open(home.path(), &mut workspace)?;
    let (root, mut turns) = (Holder::Node(workspace.active().records().root()), 0.0);
    let mut edit = |workspace: &mut Workspace| {
        turns += 1.0;
        workspace.active_mut().set_property(root, "rotation", Value::Double(turns))
    };
    edit(&mut workspace)?;
    sample(|| {
        std::thread::sleep(std::time::Duration::from_millis(300));
        let (put_off, frame) = timed(|| {
            let put_off = journal.follow(&workspace);
            edit(&mut workspace).map(|()| put_off)
        })?;
        ensure!(put_off.is_none(), "the edit was not handed over");
        Ok([frame, frame + timed(|| journal.flush())?.1])
    })
}
