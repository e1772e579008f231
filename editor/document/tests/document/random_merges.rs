//! Laws of merging, over seeded edits.

use fastrand::Rng;
use pyssel_document::Side;
use pyssel_scene::file::{read_records, write_records};
use pyssel_scene::{
    Cells, ConnectionRecord, Link, Record, RecordId, RecordKind, Records, ResourceRecord, Stored,
    Symbol, TileId, Value, ivec2,
};

use crate::fixture::*;

const ROOMS: usize = 4;
const THINGS: usize = 24;

fn attach(records: &mut Records, id: RecordId, parent: RecordId) {
    detach(records, id);
    records[id].parent = Some(parent);
    records[parent].children.push(id);
}

fn detach(records: &mut Records, id: RecordId) {
    if let Some(parent) = records[id].parent.take() {
        records[parent].children.retain(|&child| child != id);
    }
}

fn add(records: &mut Records, parent: RecordId, name: &str, tag: i64) -> RecordId {
    let mut record = Record::new(RecordKind::Class(Symbol::new(Some("a"), "n")), name.into());
    record.fields.set("tag".into(), Some(Value::Integer(tag)));
    let id = records.add(record);
    attach(records, id, parent);
    id
}

/// The root, rooms, things, and then two nodes that only one side each may delete.
fn base() -> (Records, Vec<RecordId>) {
    let mut records = read_records("(:scene :format 1 :root (a::n))", "base".as_ref()).unwrap();
    let mut ids = vec![records.root()];
    for index in 1..ROOMS + THINGS + 3 {
        let parent = ids[if index <= ROOMS { 0 } else { 1 + index % ROOMS }];
        ids.push(add(&mut records, parent, &format!("n{index}"), index as i64));
    }
    (records, ids)
}

/// One side's edits, which are the same whatever the other has done. Both work on the same nodes.
/// A node that a side moves is either renamed by it or much changed: both leave too little to know it by.
fn edit(records: &mut Records, ids: &[RecordId], side: usize, seed: u64) {
    let mut random = Rng::with_seed(seed * 2 + side as u64);
    let key = |name: &str| Symbol::keyword(&format!("{name}-{side}"));
    for step in 0..random.usize(1..25) {
        let quad = ROOMS + 1 + 4 * random.usize(..THINGS / 4);
        let (own, edited) = (ids[quad + side], ids[quad + [1 - side, 2, 3][random.usize(..3)]]);
        let (room, any) = (ids[1 + random.usize(..ROOMS)], ids[random.usize(..=ROOMS + THINGS)]);
        let (name, number) = (format!("new {side} é{step}"), random.i64(1000..));
        let mut set = |name, value| _ = records[edited].fields.set(key(name), Some(value));
        match random.u8(..11) {
            0 => set("x", Value::Double(f64::from_bits(random.u64(..0x7ff0 << 48)))),
            1 => set("to", Value::Ref(Link::Node(Box::new(any.into())))),
            2 if seed.is_multiple_of(2) => records[own].name = name.into(),
            2 => {
                for property in ["a", "b", "c", "d", "e", "f"] {
                    records[own].fields.set(key(property), Some(Value::Integer(number)));
                }
            }
            3 => attach(records, own, room),
            4 => _ = add(records, [room, edited][random.usize(..2)], &name, number),
            5 => detach(records, ids[ROOMS + THINGS + 1 + side]),
            6 => {
                let next = records.resources.len() as u32 + 1;
                let fields = [("n".into(), Value::Integer(number))].into_iter().collect();
                records
                    .resources
                    .insert(next, ResourceRecord::Embedded { class: key("r"), fields });
                records[edited]
                    .fields
                    .set(key(&format!("r{step}")), Some(Value::Ref(Link::Resource(next))));
            }
            7 => records[edited].groups_mut().push(key(&format!("g{step}"))),
            8 => {
                let (source, target) = (own.into(), any.into());
                records.connections.push(ConnectionRecord {
                    source,
                    signal: key("s"),
                    target,
                    handler: key("h"),
                });
            }
            9 => records[ids[1 + side]].name = name.into(),
            _ => {
                let fields = &mut records[ids[0]].fields;
                let mut cells = match fields.get("cells".into()) {
                    Some(Value::Cells(cells)) => cells.clone(),
                    _ => Cells::default(),
                };
                let at = ivec2(2 * random.i32(-20..20) + side as i32, random.i32(0..2));
                cells.set(at, Some(TileId::new(0, random.u16(..), 0).into()));
                fields.set("cells".into(), Some(Value::Cells(cells)));
            }
        }
    }
}

/// All that a scene says, but for its orders and its resource numbers.
fn facts(text: &str) -> Vec<String> {
    let records = read_records(text, "merged".as_ref()).unwrap();
    let path = |link| records.link_path(records.root(), link);
    let resource = |number: &u32| format!("{:?}", records.resources[number]);
    let spell = |value: &Stored| {
        let text = |link: &Link| match link {
            Link::Node(link) => records.link_path(records.root(), link),
            Link::Resource(number) => resource(number),
        };
        value.map_refs::<Link>(|link| Value::String(text(link).into())).to_string()
    };
    let mut facts = Vec::from_iter(records.resources.keys().map(resource));
    for id in records.descendants(records.root()) {
        let (record, place) = (&records[id], records.path_of(id));
        facts.push(match record.kind {
            RecordKind::Instance(number) => format!("{place} {}", resource(&number)),
            kind => format!("{place} {kind:?} {:?}", record.comments()),
        });
        let values = record.fields.iter().chain(record.meta());
        facts.extend(values.map(|(name, value)| format!("{place} {name} {}", spell(value))));
        facts.extend(record.groups().iter().map(|group| format!("{place} in {group}")));
    }
    let wires = records.connections.iter();
    facts.extend(wires.map(|c| format!("{} {} {}", path(&c.source), c.signal, path(&c.target))));
    facts.sort();
    facts
}

#[test]
fn independent_edits_merge_in_both_orders_to_what_making_them_in_turn_gives() {
    let (base, ids) = base();
    for seed in 0..300 {
        let [base, one, other, both] = [&[][..], &[0], &[1], &[0, 1]].map(|sides| {
            let mut records = base.clone();
            sides.iter().for_each(|&side| edit(&mut records, &ids, side, seed));
            write_records(&records)
        });
        for result in [merged([&base, &one, &other]), merged([&base, &other, &one])] {
            assert_eq!(result.conflicts, [""; 0], "seed {seed}");
            assert_eq!(facts(&result.text), facts(&both), "seed {seed}");
        }
    }
}

#[test]
fn any_edits_merge_to_a_scene_that_opens_and_one_sided_ones_merge_to_that_side() {
    for seed in 0..120 {
        let (folder, mut workspace) = level();
        let (mut random, mut cut) = (Rng::with_seed(seed), None);
        let [ours, theirs] = [(); 2].map(|()| {
            for _ in 0..random.usize(1..12) {
                _ = crate::random_edits::edit(workspace.active_mut(), &mut random, &mut cut);
            }
            let text = workspace.active().text();
            while workspace.active().undo_label().is_some() {
                workspace.active_mut().undo();
            }
            text
        });
        for versions in [[LEVEL, &ours, LEVEL], [LEVEL, LEVEL, &ours], [LEVEL, &ours, &ours]] {
            let result = merged(versions);
            assert_eq!(result.conflicts, [""; 0], "seed {seed}");
            assert_eq!(facts(&result.text), facts(&ours), "seed {seed}");
        }
        for (versions, side) in
            [([LEVEL, &ours, &theirs], Side::Theirs), ([LEVEL, &theirs, &ours], Side::Ours)]
        {
            let result = merged(versions);
            std::fs::write(folder.path().join("level.scene"), &result.text).unwrap();
            let mut workspace = reopen(&folder);
            assert_eq!(workspace.conflicts().len(), result.conflicts.len(), "seed {seed}");
            // A move under its own child is refused.
            if workspace.choose(&workspace.conflicts(), side).is_ok() {
                let text = workspace.active().text();
                assert!(!facts(&text).concat().contains("merge-conflicts"), "seed {seed}\n{text}");
            }
        }
    }
}
