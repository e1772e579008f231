//! Values and places in a few words, for a diff and for a conflict.

use pyssel_scene::file::FileKind;
use pyssel_scene::{Cell, Cells, Link, RecordKind, Records, ResourceRecord, Stored, Value};

use crate::Holder;

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn holder_name(records: &Records, holder: Holder) -> String {
    match holder {
        Holder::Node(id) if id != records.root() => records.path_of(id),
        Holder::Node(id) => match records[id].kind {
            RecordKind::Class(class) if records.kind == FileKind::Resource => class.name().into(),
            _ => ".".into(),
        },
        Holder::Resource(number) => match records.resources.get(&number) {
            Some(ResourceRecord::File(path)) => path.to_string(),
            Some(ResourceRecord::Embedded { class, .. }) => {
                format!("resource {number} ({})", class.name())
            }
            None => format!("resource {number}"),
        },
    }
}

pub(super) fn describe_kind(records: &Records, kind: RecordKind) -> String {
    match kind {
        RecordKind::Class(class) => class.to_string(),
        RecordKind::Instance(number) => holder_name(records, Holder::Resource(number)),
        RecordKind::Change => "override".into(),
    }
}

/// On one line.
pub(super) fn describe(records: &Records, value: Option<&Stored>) -> String {
    let Some(value) = value else { return "not set".into() };
    match value {
        Value::Single(x) | Value::Double(x) => x.to_string(),
        Value::Vector(vector) => format!("({}, {})", vector.x, vector.y),
        Value::Cells(cells) => counted(cells.len(), "cell"),
        Value::List(items) => {
            let items = items.iter().map(|item| describe(records, Some(item)));
            format!("[{}]", Vec::from_iter(items).join(" "))
        }
        Value::Ref(Link::Node(link)) => format!("node {}", records.link_path(records.root(), link)),
        Value::Ref(Link::Resource(number)) => holder_name(records, Holder::Resource(*number)),
        _ => value.to_string().replace('\n', "\\n"),
    }
}

pub(super) fn describe_cell(cell: Option<Cell>) -> String {
    let Some(Cell { tile, turn }) = cell else { return "empty".into() };
    let letters = [(turn.transposes(), "t"), (turn.flips_h(), "h"), (turn.flips_v(), "v")];
    let turn: String = letters.iter().filter(|(is_set, _)| *is_set).map(|own| own.1).collect();
    format!("{}:{},{}{turn}", tile.source, tile.atlas.x, tile.atlas.y)
}

/// What a layer has in the first few of some places.
pub(super) fn describe_cells(layer: &Cells, places: &Cells) -> String {
    const FEW: usize = 6;
    let first = places.iter().take(FEW).map(|(at, _)| describe_cell(layer.get(at)));
    Vec::from_iter(first.chain((places.len() > FEW).then(|| "…".into()))).join(" ")
}
