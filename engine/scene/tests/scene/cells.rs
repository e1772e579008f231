//! A tile layer's cells, in memory and in files.

use std::collections::BTreeMap;

use proptest::prelude::*;
use pyssel::*;

use crate::support::*;

fn text_of(cells: &Cells) -> String {
    let mut root = Record::new(RecordKind::Class("a::b".into()), "a".into());
    root.fields.set("cells".into(), Some(Value::Cells(cells.clone())));
    file::write_records(&Records::new(root))
}

fn strokes() -> impl Strategy<Value = Vec<(IVec2, Option<Cell>)>> {
    let cell = (0..2_u16, 0..2_u16, 0..24_usize).prop_map(|(source, row, turn)| Cell {
        tile: TileId::new(source * 65_535, 3, row),
        turn: Turn::all().nth(turn).unwrap(),
    });
    let stroke = (-40..40, -40..40, 1..20, proptest::option::of(cell))
        .prop_map(|(x, y, long, cell)| Vec::from_iter((x..x + long).map(|x| (ivec2(x, y), cell))));
    proptest::collection::vec(stroke, 0..30).prop_map(|strokes| strokes.concat())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn cells_hold_what_was_set_and_are_read_back(first in strokes(), second in strokes()) {
        let mut old = Cells::default();
        old.extend(first.clone());
        let mut cells = old.clone();
        cells.extend(second.clone());

        let model: BTreeMap<_, _> =
            first.iter().chain(&second).map(|(at, cell)| (at.to_array(), *cell)).collect();
        let painted = || model.iter().filter(|(_, cell)| cell.is_some()).map(|(at, _)| IVec2::from(*at));
        prop_assert!(model.iter().all(|(at, cell)| cells.get((*at).into()) == *cell));
        prop_assert_eq!(cells.len(), painted().count());
        prop_assert_eq!(cells.bounds(), painted().reduce(IVec2::min).zip(painted().reduce(IVec2::max)));
        let inside = painted().filter(|at| (-33..=5).contains(&at.x) && (-3..=32).contains(&at.y));
        prop_assert_eq!(cells.within(ivec2(-33, -3), ivec2(5, 32)).count(), inside.count());

        let changes: Vec<_> = old.changes_to(&cells).collect();
        old.extend(changes);
        prop_assert_eq!(&old, &cells);
        let records = read(&text_of(&cells)).unwrap();
        prop_assert_eq!(&records[records.root()].fields[0].1, &Value::Cells(cells));
    }
}

#[test]
fn cells_and_tables_are_written_a_short_row_to_a_line() {
    let row = format!("(:list {})", ["1000"; 10].join(" "));
    let typed = format!(
        r#":root (a::b :name "a" :cells (:cells (14 -1 "0:1,2 0:1,2  0:1,2 . 1:0,0VT") (3 0 "0:0,0"))
        :rows (:list {row} {row}))"#
    );
    let written = format!(
        r#" (a::b
  :name "a"
  :cells (:cells
    (14 -1 "0:1,2*2")
    (3 0 "0:0,0")
    (16 -1 "0:1,2 . 1:0,0tv"))
  :rows (:list
         {row}
         {row})))
"#
    );
    assert_eq!(format(&scene(&typed)).split_once(":root\n").unwrap().1, written);
}

#[test]
fn turns_compose() {
    let twice = Turn::CLOCKWISE.then(Turn::CLOCKWISE);
    assert_eq!(twice, Turn::FLIP_H.then(Turn::FLIP_V));
    assert_eq!(Turn::CLOCKWISE.then(Turn::ANTICLOCKWISE), Turn::NONE);
    assert_eq!(Turn::CLOCKWISE.apply(DVec2::X), DVec2::Y);
    let sixth = Turn::NONE.with_sixths(1);
    assert_eq!(sixth.then(sixth).then(sixth), twice);
    assert_eq!(sixth.then(Turn::FLIP_H), Turn::FLIP_H.with_sixths(5));
}
