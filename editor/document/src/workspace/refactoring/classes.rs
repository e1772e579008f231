//! Renaming a script's class or property: in the scripts, and in all that holds one.

use std::collections::BTreeSet;

use pyssel_replay::{Goal, Test};
use pyssel_scene::{
    AutoloadSource, Class, Fields, ProjectPath, Property, RecordKind, Registry, ResourceRecord,
    Result, Stored, Symbol, Type, refuse,
};
use pyssel_script::names::{is_identifier, registry_type_names, to_lisp, to_luau, type_names};

use super::scenes::Scenes;
use super::{Content, Plan, script_names};
use crate::Workspace;
use crate::workspace::handlers::variable_of;

/// Changes a script's text, and returns the lines that it changed.
type InScripts<'a> = &'a dyn Fn(&mut String) -> Vec<String>;

impl Workspace {
    /// `name` is like `big-slime`, with a package if that is to change.
    pub fn plan_class_rename(&self, class: &Class, name: &str) -> Result<Plan> {
        let script = self.own_script(class)?;
        let (package, name) =
            name.split_once("::").map_or((class.name.package(), name), |own| (Some(own.0), own.1));
        package.into_iter().try_for_each(|package| plain_name(package).map(drop))?;
        let (old, new) = (class.name, Symbol::new(package, &plain_name(name)?));
        let registry = self.library.registry();
        if registry.class(new).is_some() {
            refuse!("there is a class {new} already");
        }
        // Taking or leaving a name can change what another class goes by.
        let renamed = |own: Symbol| if own == old { new } else { own };
        let after = type_names(registry.classes().iter().map(|own| renamed(own.name)));
        let global = |(was, class): (String, Symbol)| {
            Some((was, after.iter().find(|own| own.1 == renamed(class))?.0.clone()))
                .filter(|own| own.0 != own.1)
        };
        let globals: Vec<_> =
            registry_type_names(registry).into_iter().filter_map(global).collect();
        let in_scripts = |text: &mut String| script_names::rename_class(text, [old, new], &globals);
        let mut plan = self.plan_class("Rename", old, new, &in_scripts)?;
        let words = globals.iter().map(|own| own.0.clone());
        self.warn_of_scripts(&mut plan, script_names::strings_with(words.collect()));
        checked(plan, script, old.as_str())
    }

    /// Has all nodes and resources of a class be of another. No script changes.
    pub fn plan_class_remap(&self, old: Symbol, new: Symbol) -> Result<Plan> {
        self.plan_class("Remap", old, new, &|_| Vec::new())
    }

    pub fn plan_property_rename(&self, property: &Property, name: &str) -> Result<Plan> {
        let registry = self.library.registry();
        let Some(class) = registry.class(property.owner) else {
            refuse!("there is no class {}", property.owner)
        };
        let (script, old, new) =
            (self.own_script(class)?, property.name, Symbol::keyword(&plain_name(name)?));
        let family: Vec<_> =
            registry.classes().into_iter().filter(|own| own.is_a(class.name)).collect();
        let has_it = |own: &&&Class| {
            own.state().any(|own| own.name == new)
                || own.method(new).is_some()
                || own.signal(new).is_some()
        };
        if let Some(holder) = family.iter().find(has_it) {
            refuse!("{} has a {} already", holder.name, to_luau(new.name()));
        }
        let globals = registry_type_names(registry).into_iter();
        let globals: Vec<_> =
            globals.filter(|own| family.iter().any(|class| class.name == own.1)).collect();
        let spellings = [old, new].map(|own| to_luau(own.name()));
        let holds_one = |own: &&Property| {
            let held =
                if let Type::Optional(inner) = &own.value_type { inner } else { &own.value_type };
            matches!(held, Type::Resource(held) if family.iter().any(|own| own.name == *held))
        };
        let holders = registry.classes().into_iter().flat_map(Class::state).filter(holds_one);
        let holders = holders.map(|own| to_luau(own.name.name())).collect();
        let in_scripts = |text: &mut String| {
            let locals = family.iter().filter_map(|own| variable_of(text, own.name));
            let types =
                locals.chain(globals.iter().map(|own| &*own.0)).map(str::to_owned).collect();
            script_names::rename_property(text, &spellings, &types, &holders)
        };
        let mut plan = self.plan_property("Rename", class.name, [old, new], &in_scripts)?;
        self.warn_of_scripts(&mut plan, |text| script_names::members_like(text, &spellings[0]));
        checked(plan, script, &spellings[0])
    }

    /// Moves each value that a class or a subclass has for one property to another.
    pub fn plan_property_remap(&self, class: Symbol, old: Symbol, new: Symbol) -> Result<Plan> {
        self.plan_property("Remap", class, [old, new], &|_| Vec::new())
    }

    /// What scenes need, if the step from the classes of `earlier` to today's looks like a rename.
    pub fn plan_after_script_edit(&self, earlier: &Registry) -> Option<(String, Plan)> {
        let now = self.library.registry();
        let lacking = |of: &Registry, other: &Registry| {
            Vec::from_iter(of.classes().into_iter().filter(|own| other.class(own.name).is_none()))
        };
        let parent = |class: &Class| class.parent.map(|own| own.name);
        if let ([old], [new]) = (&*lacking(earlier, now), &*lacking(now, earlier))
            && parent(old) == parent(new)
        {
            let plan =
                self.plan_class_remap(old.name, new.name).ok().filter(|own| !own.is_empty())?;
            return Some((format!("The class {} is now {}", old.name, new.name), plan));
        }
        now.classes().into_iter().find_map(|class| {
            let was = earlier.class(class.name)?;
            let own = |of: &'static Class, other: &Class| {
                Vec::from_iter(
                    of.properties
                        .iter()
                        .filter(|own| own.owner == of.name && other.property(own.name).is_none()),
                )
            };
            let (&[old], &[new]) = (&*own(was, class), &*own(class, was)) else { return None };
            let plan = self
                .plan_property_remap(class.name, old.name, new.name)
                .ok()
                .filter(|own| !own.is_empty())?;
            let [old, new] = [old, new].map(|own| to_luau(own.name.name()));
            Some((format!("{} now has {new} in place of {old}", class.name), plan))
        })
    }

    fn own_script(&self, class: &Class) -> Result<&ProjectPath> {
        match self.script_of(class) {
            None => refuse!("{} is not written in one of the project's scripts", class.name),
            Some(path) if self.classes.errors().contains_key(path) => {
                refuse!("{path} has an error; mend that first")
            }
            Some(path) => Ok(path),
        }
    }

    fn plan_class(
        &self,
        verb: &str,
        old: Symbol,
        new: Symbol,
        in_scripts: InScripts,
    ) -> Result<Plan> {
        self.plan(
            &format!("{verb} {}", old.name()),
            |path, uses| uses.classes.contains(&old) || path.has_extension("luau"),
            |_, content| {
                let mut count = 0;
                let mut rename = |class: &mut Symbol| {
                    if *class == old {
                        (*class, count) = (new, count + 1);
                    }
                };
                match content {
                    Content::Records(records) => {
                        for id in Vec::from_iter(records.descendants(records.root())) {
                            if let RecordKind::Class(class) = &mut records[id].kind {
                                rename(class);
                            }
                        }
                        for resource in records.resources.values_mut() {
                            if let ResourceRecord::Embedded { class, .. } = resource {
                                rename(class);
                            }
                        }
                    }
                    Content::Settings(project) => {
                        for autoload in &mut project.autoloads {
                            if let AutoloadSource::Class(class) = &mut autoload.source {
                                rename(class);
                            }
                        }
                    }
                    Content::Script(text) => return in_scripts(text),
                    Content::Test(_) => {}
                }
                counted(count, old.as_str(), new.as_str())
            },
        )
    }

    fn plan_property(
        &self,
        verb: &str,
        class: Symbol,
        [old, new]: [Symbol; 2],
        in_scripts: InScripts,
    ) -> Result<Plan> {
        let (registry, scenes) = (self.library.registry(), Scenes::of(self));
        let is_kin =
            |own: Symbol| own == class || registry.class(own).is_some_and(|own| own.is_a(class));
        let holders: BTreeSet<_> =
            self.with_instancers(|_, uses| uses.classes.iter().copied().any(is_kin));
        // Where both have values, neither is given up.
        let rename = |fields: &mut Fields<Stored>| {
            let place = fields.position(old).filter(|_| fields.get(new).is_none());
            let moved = place.map(|place| {
                let value = fields.set(old, None);
                fields.set_at(place, new, value)
            });
            usize::from(moved.is_some())
        };
        self.plan(
            &format!("{verb} {}", to_luau(old.name())),
            |path, _| {
                holders.contains(path)
                    || path.has_extension("luau")
                    || path.has_extension(Test::EXTENSION)
            },
            |_, content| {
                let mut count = 0;
                match content {
                    Content::Records(records) => {
                        for id in Vec::from_iter(records.descendants(records.root())) {
                            if records[id].fields.get(old).is_some()
                                && scenes.class_of(records, id).is_some_and(is_kin)
                            {
                                count += rename(&mut records[id].fields);
                            }
                        }
                        for resource in records.resources.values_mut() {
                            if let ResourceRecord::Embedded { class, fields } = resource
                                && is_kin(*class)
                            {
                                count += rename(fields);
                            }
                        }
                    }
                    Content::Test(test) => {
                        for goal in &mut test.goals {
                            if let Goal::Has { node, property, .. } = goal
                                && *property == old
                                && scenes.class_of_goal(node).is_some_and(is_kin)
                            {
                                (*property, count) = (new, count + 1);
                            }
                        }
                    }
                    Content::Script(text) => return in_scripts(text),
                    Content::Settings(_) => {}
                }
                counted(count, old.name(), new.name())
            },
        )
    }
}

fn counted(count: usize, old: &str, new: &str) -> Vec<String> {
    match count {
        0 => Vec::new(),
        1 => vec![format!("{old} → {new}")],
        _ => vec![format!("{old} → {new}, {count} times")],
    }
}

/// As scene files spell it.
fn plain_name(typed: &str) -> Result<String> {
    let name = to_luau(typed.trim()).replace(' ', "_");
    if !is_identifier(&name) || name != name.to_lowercase() {
        refuse!("a name is like top_speed: small letters, digits and underscores");
    }
    Ok(to_lisp(&name))
}

/// Scenes must not get a name that the script does not.
fn checked(plan: Plan, script: &ProjectPath, name: &str) -> Result<Plan> {
    if plan.texts.get(script).is_none_or(|pairs| pairs.iter().any(|[old, new]| old == new)) {
        refuse!("{script} does not declare {name} in a way that can be changed from here");
    }
    Ok(Plan { must_compile: true, ..plan })
}
