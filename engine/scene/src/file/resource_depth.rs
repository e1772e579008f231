//! How deep a file's embedded resources hold each other. Saving and dropping them recurse.

use rustc_hash::FxHashMap;

use crate::{Error, Link, Records, ResourceRecord, Result};

pub const MAX_RESOURCE_DEPTH: usize = 128;

pub(crate) fn resources_too_deep() -> Error {
    Error::new(format!(
        "embedded resources hold each other more than {MAX_RESOURCE_DEPTH} deep; hold them in a list instead"
    ))
}

/// The number of a resource in a chain that is too long, if there is one. A walk may meet the
/// members of a loop in any order, so each of them counts as a level.
pub(crate) fn find_too_deep_resource(records: &Records) -> Option<u32> {
    if records.resources.len() <= MAX_RESOURCE_DEPTH {
        return None;
    }
    let mut walk = Walk { records, marks: FxHashMap::default(), open: Vec::new() };
    records.resources.keys().find_map(|&number| walk.visit(number, 1).err())
}

/// Tarjan's search for the loops, which measures the longest chain as it closes each.
struct Walk<'a> {
    records: &'a Records,
    marks: FxHashMap<u32, Mark>,
    /// Resources whose loop may have more members.
    open: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Mark {
    /// The first place in `open` that it leads back to, until its loop is closed.
    back_to: Option<usize>,
    /// The longest chain from it, without the members of a loop that is still open.
    depth: usize,
}

impl Walk<'_> {
    fn visit(&mut self, number: u32, level: usize) -> Result<Mark, u32> {
        if let Some(mark) = self.marks.get(&number) {
            return Ok(*mark);
        }
        let Some(ResourceRecord::Embedded { fields, .. }) = self.records.resources.get(&number)
        else {
            return Ok(Mark { back_to: None, depth: 0 });
        };
        if level > MAX_RESOURCE_DEPTH {
            return Err(number);
        }
        let place = self.open.len();
        self.open.push(number);
        self.marks.insert(number, Mark { back_to: Some(place), depth: 0 });
        let (mut back_to, mut depth) = (place, 0);
        for (_, value) in fields.iter() {
            value.try_map_refs(&mut |link| {
                if let Link::Resource(held) = link {
                    let held = self.visit(*held, level + 1)?;
                    back_to = back_to.min(held.back_to.unwrap_or(place));
                    depth = depth.max(held.depth);
                }
                Ok::<crate::Value, u32>(crate::Value::Nil)
            })?;
        }
        let mut mark = Mark { back_to: Some(back_to), depth };
        if back_to == place {
            mark = Mark { back_to: None, depth: depth + self.open.len() - place };
            self.marks.extend(self.open.drain(place..).map(|member| (member, mark)));
        }
        self.marks.insert(number, mark);
        if mark.depth > MAX_RESOURCE_DEPTH { Err(number) } else { Ok(mark) }
    }
}
