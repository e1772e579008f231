//! Names that went as others came, while the editor watched. Each is likely a rename.

use pyssel_scene::{Class, Registry};
use rustc_hash::{FxHashMap, FxHashSet};

/// A change that has more new names than this says little of any one.
const MOST_NEW: usize = 8;

#[derive(Default, Clone)]
pub(super) struct Renames(FxHashMap<String, Vec<String>>);

impl Renames {
    pub fn has(&self, old: &str, new: &str) -> bool {
        self.0.get(old).is_some_and(|names| names.iter().any(|name| name == new))
    }

    pub fn note<T: AsRef<str>>(&mut self, before: &[T], after: &[T]) {
        let only_in = |one: &[T], other: &[T]| -> Vec<String> {
            let other: FxHashSet<_> = other.iter().map(T::as_ref).collect();
            one.iter().map(T::as_ref).filter(|name| !other.contains(name)).map(Into::into).collect()
        };
        let (gone, new) = (only_in(before, after), only_in(after, before));
        if (1..=MOST_NEW).contains(&new.len()) {
            self.0.extend(gone.into_iter().map(|old| (old, new.clone())));
        }
    }

    pub fn note_classes(&mut self, before: &Registry, after: &Registry) {
        let members: [fn(&Class) -> Vec<&'static str>; 3] = [
            |class| class.properties.iter().map(|own| own.name.name()).collect(),
            |class| class.signals.iter().map(|own| own.name.name()).collect(),
            |class| class.methods.iter().map(|own| own.name.name()).collect(),
        ];
        for old in before.classes() {
            if let Some(new) = after.class(old.name).filter(|&new| !std::ptr::eq(new, old)) {
                members.iter().for_each(|names| self.note(&names(old), &names(new)));
            }
        }
        let names = |of: &Registry| {
            let classes = of.classes().into_iter().map(|class| class.name);
            Vec::from_iter(classes.chain(of.function_names()).map(|name| name.name()))
        };
        self.note(&names(before), &names(after));
    }
}
