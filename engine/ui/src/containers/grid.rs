use pyssel_scene::{DVec2, Node, NodeId, Result, This, Tree, methods};

use crate::Control;
use crate::control::{Cell, Widget};

/// Puts its children in rows of a fixed number of columns.
#[derive(Node)]
#[class(name = "pyssel/ui:grid-container", icon = "layout-grid")]
pub struct GridContainer {
    #[base]
    pub control: Control,
    /// How many children a row has.
    #[property(range(1, 32))]
    pub columns: u16,
    /// The pixels between columns.
    #[property(range(0, 64))]
    pub h_separation: i32,
    /// The pixels between rows.
    #[property(range(0, 64))]
    pub v_separation: i32,
}

impl Default for GridContainer {
    fn default() -> Self {
        Self { control: Control::default(), columns: 1, h_separation: 4, v_separation: 4 }
    }
}

#[methods]
impl GridContainer {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &Widget { measure, arrange: Some(arrange), ..Widget::PLAIN })
    }
}

/// A column or a row.
#[derive(Clone, Copy, Default)]
struct Track {
    length: f64,
    expands: bool,
    start: f64,
}

impl GridContainer {
    /// The column or the row of the child at `index`.
    fn track_of(&self, index: usize, axis: usize) -> usize {
        let columns = usize::from(self.columns.max(1));
        [index % columns, index / columns][axis]
    }

    fn gap(&self, axis: usize) -> f64 {
        [self.h_separation, self.v_separation][axis].into()
    }

    /// The tracks at their least lengths, and the length of them all with their gaps.
    fn tracks(&self, cells: &[Cell], axis: usize) -> (Vec<Track>, f64) {
        let mut tracks = Vec::new();
        for (index, Cell { claim, .. }) in cells.iter().enumerate() {
            let number = self.track_of(index, axis);
            tracks.resize(tracks.len().max(number + 1), Track::default());
            tracks[number].length = tracks[number].length.max(claim.minimum[axis].ceil());
            tracks[number].expands |= claim.expands[axis];
        }
        let lengths: f64 = tracks.iter().map(|track| track.length).sum();
        let gaps = self.gap(axis) * tracks.len().saturating_sub(1) as f64;
        (tracks, lengths + gaps)
    }
}

fn measure(tree: &mut Tree, id: NodeId, cells: &[Cell]) -> DVec2 {
    let size = |own: &GridContainer| [0, 1].map(|axis| own.tracks(cells, axis).1).into();
    tree.get(id).map_or(DVec2::ZERO, size)
}

#[allow(clippy::ptr_arg, reason = "every container's has this signature")]
fn arrange(tree: &mut Tree, id: NodeId, size: DVec2, cells: &mut Vec<Cell>) {
    let Some(own) = tree.get::<GridContainer>(id) else { return };
    for axis in 0..2 {
        let (mut tracks, least) = own.tracks(cells, axis);
        if axis == 0 {
            // A short row leaves room for the columns that it lacks.
            let empty = Track { expands: true, ..Track::default() };
            tracks.resize(own.columns.max(1).into(), empty);
        }
        expand(&mut tracks, (size[axis].floor() - least).max(0.0));
        let mut start = 0.0;
        for track in &mut tracks {
            track.start = start;
            start += track.length + own.gap(axis);
        }
        for (index, cell) in cells.iter_mut().enumerate() {
            let Track { start, length, .. } = tracks[own.track_of(index, axis)];
            (cell.slot.min[axis], cell.slot.max[axis]) = (start, start + length);
        }
    }
}

/// Makes the tracks that expand equally long, but for those that are longer already.
fn expand(tracks: &mut [Track], spare: f64) {
    let mut sharing: Vec<_> = (0..tracks.len()).filter(|&index| tracks[index].expands).collect();
    sharing.sort_by(|&a, &b| tracks[a].length.total_cmp(&tracks[b].length));
    let mut room = spare + sharing.iter().map(|&index| tracks[index].length).sum::<f64>();
    while let Some(&longest) = sharing.last()
        && tracks[longest].length > room / sharing.len() as f64
    {
        room -= tracks[longest].length;
        sharing.pop();
    }
    sharing.sort_unstable();
    let count = sharing.len() as f64;
    for (rank, index) in sharing.into_iter().enumerate() {
        tracks[index].length = (room / count).floor() + f64::from((rank as f64) < room % count);
    }
}
