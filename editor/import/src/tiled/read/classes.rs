//! The classes of a Tiled project. A map holds only the members that differ from these.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use pyssel_scene::Result;
use rustc_hash::FxHashMap;

use super::{element, properties};
use crate::budget::{Budget, Cost};
use crate::format::extension;
use crate::job::Import;
use crate::tiled::model::{Custom, Properties, Property};

/// How many folders above a map its project is looked for.
const FURTHEST: usize = 4;

/// The members of each, with their defaults.
#[derive(Default)]
pub struct Classes(FxHashMap<String, Properties>);

impl Classes {
    /// Those of the nearest project, if there is one.
    pub fn near(import: &mut Import, file: &Path) -> Self {
        let Some(project) = file.ancestors().skip(1).take(FURTHEST).find_map(project_in) else {
            return Self::default();
        };
        let classes = import.read_text(&project).and_then(|text| {
            element::parse(&project, &text, |root| {
                let types = root.children("", "propertyTypes").into_iter();
                let classes = types.filter(|own| own.kind() == "class");
                classes
                    .map(|own| {
                        Ok((own.string("name"), properties::listed(own.children("", "members"))?))
                    })
                    .collect()
            })
        });
        Self(classes.unwrap_or_else(|error| {
            import.warn(file, "", format!("its classes' defaults are left out: {error}"));
            FxHashMap::default()
        }))
    }

    /// With all its properties, as Tiled shows them.
    pub fn filled(&self, custom: &Custom, budget: &Budget) -> Result<Custom> {
        budget.spend(Cost::Bytes, custom.class.len() as u64)?;
        let properties = self.members(&custom.class, &custom.properties, budget, 0)?;
        Ok(Custom { class: custom.class.clone(), properties })
    }

    fn members(
        &self,
        class: &str,
        own: &Properties,
        budget: &Budget,
        depth: usize,
    ) -> Result<Properties> {
        budget.nest(depth)?;
        let mut all = self.0.get(class).cloned().unwrap_or_default();
        for (name, value) in own {
            let value =
                all.get(name).map_or_else(|| value.clone(), |default| typed_as(default, value));
            all.insert(name.clone(), value);
        }
        for (name, value) in &mut all {
            budget.spend(Cost::Bytes, (name.len() + size_of::<(String, Property)>()) as u64)?;
            *value = self.value(value, budget, depth)?;
        }
        Ok(all)
    }

    fn value(&self, value: &Property, budget: &Budget, depth: usize) -> Result<Property> {
        Ok(match value {
            Property::Class(class, own) => Property::Class(
                class.clone(),
                Rc::new(self.members(class, own, budget, depth + 1)?),
            ),
            Property::List(items) => {
                budget.spend(Cost::Bytes, size_of_val(&**items) as u64)?;
                Property::List(
                    items
                        .iter()
                        .map(|item| self.value(item, budget, depth + 1))
                        .collect::<Result<_>>()?,
                )
            }
            Property::Text(text) => {
                budget.spend(Cost::Bytes, text.len() as u64).map(|()| value.clone())?
            }
            _ => value.clone(),
        })
    }
}

/// JSON does not give the types of a class's members.
fn typed_as(default: &Property, value: &Property) -> Property {
    match (default, value) {
        (Property::Real(_), &Property::Integer(number)) => Property::Real(number as f64),
        (Property::Object(_), Property::Integer(id)) => {
            properties::from_text("object", &id.to_string())
        }
        (Property::Color(_), Property::Text(text)) => properties::from_text("color", text),
        (Property::Class(class, defaults), Property::Class(_, own)) => {
            let members = defaults
                .iter()
                .chain(own.iter())
                .map(|(name, value)| (name.clone(), value.clone()));
            Property::Class(class.clone(), Rc::new(members.collect()))
        }
        _ => value.clone(),
    }
}

fn project_in(folder: &Path) -> Option<PathBuf> {
    let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    files.filter(|file| extension(file) == "tiled-project").min()
}
