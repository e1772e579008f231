//! Resolves the names that modules' classes use, and puts the classes in a registry.

use std::sync::Arc;

use pyssel_scene::{
    Class, ClassKind, Declared, Error, Function, Node, ProjectPath, Property, Registry, Result,
    Symbol, Type, Value, refuse,
};
use rustc_hash::FxHashMap;

use super::class::{self, Arguments, Newest, Resolved};
use super::member_names::{check_function_name, check_state_name};
use super::module::{
    ClassDeclaration, ClassUse, Literal, Member, MemberKind, Parameters, TypeSpec,
};
use super::recipe::{Recipe, zero};
use super::{Module, types};
use crate::vm::convert::coerce;
use crate::{hints, names};

/// Keeps what it has built, so that a class which has not changed stays the same descriptor.
#[derive(Default)]
pub struct Linker {
    base: Registry,
    newest: Newest,
    built: FxHashMap<Symbol, Built>,
    /// The classes in the newest registry.
    in_force: FxHashMap<Symbol, (&'static Class, &'static Module)>,
    functions: FxHashMap<usize, Function>,
    /// The file of each named function in the newest registry.
    pub function_files: FunctionFiles,
}

struct Built {
    declared: &'static ClassDeclaration,
    resolved: Vec<Resolved>,
    class: &'static Class,
}

/// One attempt at linking a set of modules.
struct Pass<'a> {
    linker: &'a mut Linker,
    registry: Registry,
    type_names: FxHashMap<String, Symbol>,
    declared: FxHashMap<Symbol, (&'static Module, &'static ClassDeclaration)>,
    /// The classes that wait for the one being linked.
    chain: Vec<Symbol>,
    /// The module of the innermost class that failed.
    at_fault: Option<&'static Module>,
}

type FunctionFiles = FxHashMap<Symbol, &'static ProjectPath>;

/// An error, with the module whose declaration is at fault.
type Fault = (&'static Module, Error);

impl Linker {
    pub fn new(base: Registry) -> Self {
        Self { base, ..Self::default() }
    }

    pub fn registry(&self) -> Arc<Registry> {
        self.newest.lock().clone()
    }

    pub fn origin(&self, class: Symbol) -> Option<&'static Module> {
        self.in_force.get(&class).map(|&(_, origin)| origin)
    }

    /// Makes a new registry of `modules`. The classes of those in `frozen` stay as they are in the
    /// present one.
    pub fn link(
        &mut self,
        modules: &[&'static Module],
        frozen: &[&'static Module],
    ) -> Result<(), Fault> {
        let mut in_force = self.in_force.clone();
        in_force.retain(|_, (_, origin)| frozen.iter().any(|&own| std::ptr::eq(own, *origin)));
        let mut registry = self.base.clone();
        in_force.values().for_each(|(class, _)| registry.define_class(class));
        let (declared, type_names, chain) = Default::default();
        let mut pass = Pass { linker: self, registry, type_names, declared, chain, at_fault: None };
        let classes =
            || modules.iter().flat_map(|&m| m.declared.classes.iter().map(move |c| (m, c)));
        for (module, class) in classes() {
            let other = pass.declared.insert(class.name, (module, class));
            if other.is_some() || pass.registry.class(class.name).is_some() {
                let owner =
                    other.map_or(String::new(), |(other, _)| format!(", in {}", other.path));
                let error = Error::new(format!("there is a class {} already{owner}", class.name));
                return Err((module, error.at(module.place(class.line))));
            }
        }
        let known = pass.registry.classes().into_iter().map(|class| class.name);
        pass.type_names.extend(names::type_names(known.chain(pass.declared.keys().copied())));
        for (module, class) in classes() {
            let linked =
                pass.class(class.name).map_err(|e| (pass.at_fault.unwrap_or(module), e))?;
            in_force.insert(class.name, (linked, module));
        }
        for &module in modules {
            for used in &module.declared.uses {
                pass.check_use(used)
                    .map_err(|error| (module, error.at(module.place(used.line))))?;
            }
        }
        let function_files = pass.define_functions(frozen.iter().chain(modules).copied())?;
        let registry = pass.registry;
        *self.newest.lock() = Arc::new(registry);
        (self.in_force, self.function_files) = (in_force, function_files);
        Ok(())
    }
}

impl Pass<'_> {
    fn check_use(&mut self, used: &ClassUse) -> Result<()> {
        let name = self.name(&used.class).map_err(|_| hints::no_class(&used.class))?;
        let class = self.class(name)?;
        used.member.iter().try_for_each(|member| hints::check_class_member(class, member))
    }

    fn define_functions(
        &mut self,
        modules: impl Iterator<Item = &'static Module>,
    ) -> Result<FunctionFiles, Fault> {
        let mut owners = FxHashMap::default();
        for module in modules {
            for (name, function) in &module.declared.functions {
                if let Some(other) = owners.insert(*name, &module.path) {
                    let error =
                        Error::new(format!("there is a function {name} already, in {other}"));
                    return Err((module, error.at(module.place(function.line))));
                }
                let (code, parameters) =
                    (module.code(function), self.annotated(&function.parameters));
                let made = self.linker.functions.entry(code.number);
                let made = made.or_insert_with(|| class::function_of(code, parameters));
                self.registry.define_function(*name, *made);
            }
        }
        Ok(owners)
    }

    fn name(&self, written: &str) -> Result<Symbol> {
        let name = self.type_names.get(written).copied().unwrap_or_else(|| written.into());
        if !self.declared.contains_key(&name) && self.registry.class(name).is_none() {
            refuse!("there is no class {written}");
        }
        Ok(name)
    }

    fn class(&mut self, name: Symbol) -> Result<&'static Class> {
        const DEEPEST: usize = 64;
        if let Some(class) = self.registry.class(name) {
            return Ok(class);
        }
        if self.chain.contains(&name) {
            refuse!("{name} needs itself, as a parent or as a default");
        }
        if self.chain.len() == DEEPEST {
            refuse!("classes need each other more than {DEEPEST} deep");
        }
        let (module, declared) = self.declared[&name];
        self.chain.push(name);
        let class = self.link(module, declared).map_err(|error| {
            self.at_fault.get_or_insert(module);
            error.at(module.place(declared.line))
        })?;
        self.chain.pop();
        self.registry.define_class(class);
        Ok(class)
    }

    fn link(
        &mut self,
        module: &'static Module,
        declared: &'static ClassDeclaration,
    ) -> Result<&'static Class> {
        let parent = match &*declared.parent {
            names::RESOURCE => None,
            written => Some(self.class(self.name(written)?)?),
        };
        let resolve = |member: &'static Member| {
            self.member(declared.name, parent, member).map_err(|e| e.at(module.place(member.line)))
        };
        let resolved = declared.members.iter().map(resolve).collect::<Result<Vec<_>>>()?;
        // Defaults that hold defaults multiply.
        const MOST_RESOURCES: usize = 1000;
        if resolved.iter().map(Resolved::resources_made).sum::<usize>() > MOST_RESOURCES {
            refuse!("its defaults make more than {MOST_RESOURCES} resources for each object");
        }
        if let Some(built) = self.linker.built.get(&declared.name)
            && std::ptr::eq(built.declared, declared)
            && built.class.parent.map(std::ptr::from_ref) == parent.map(std::ptr::from_ref)
            && built.resolved == resolved
        {
            return Ok(built.class);
        }
        let class = class::build(module, declared, parent, &resolved, &self.linker.newest);
        self.linker.built.insert(declared.name, Built { declared, resolved, class });
        Ok(class)
    }

    fn member(
        &mut self,
        class: Symbol,
        parent: Option<&'static Class>,
        member: &'static Member,
    ) -> Result<Resolved> {
        let name = member.name.name();
        let inherited = parent.and_then(|parent| parent.state().find(|p| p.name == member.name));
        Ok(match (&member.kind, inherited) {
            (MemberKind::Default(default), Some(property)) => {
                Resolved::Default(self.recipe_for(class, property, default)?)
            }
            (MemberKind::Default(_), None) => {
                refuse!("{class} inherits no {name}; declare it with property(…) or field(…)")
            }
            (MemberKind::Signal(_), _)
                if parent.is_some_and(|p| p.signal(member.name).is_some()) =>
            {
                refuse!("{class} inherits a signal {name}")
            }
            (MemberKind::Signal(parameters), _) => {
                let typed = |(name, text): &'static (String, String)| {
                    Ok((&**name, self.parse(text, name)?))
                };
                Resolved::Arguments(parameters.iter().map(typed).collect::<Result<_>>()?)
            }
            (_, Some(_)) => {
                refuse!("{class} inherits {name}; to change its default, assign a value")
            }
            _ if matches!(name, "name" | "new") => refuse!("rename this: {name} is taken"),
            (MemberKind::Function(function), None) => {
                check_function_name(parent, &names::to_luau(name))?;
                Resolved::Arguments(self.annotated(&function.parameters))
            }
            (MemberKind::State { spec, default, .. }, None) => {
                check_state_name(parent, &names::to_luau(name))?;
                let value_type = self.bounded(spec, name)?;
                let subject = format!("the default of {class}'s {}", member.name);
                let default = self.recipe(&subject, &value_type, default)?;
                Resolved::State(value_type, default)
            }
        })
    }

    /// Luau's annotations say more than the engine's types can, and what they cannot is any.
    fn annotated(&self, parameters: &'static Parameters) -> Arguments {
        let typed = |(name, text): &'static (String, String)| {
            let is_union = text.contains('|') && !text.starts_with('"');
            (&**name, self.parse(text, name).ok().filter(|_| !is_union).unwrap_or(Type::Any))
        };
        parameters.iter().map(typed).collect()
    }

    fn bounded(&self, spec: &TypeSpec, noun: &str) -> Result<Type> {
        Ok(match self.parse(&spec.text, noun)? {
            Type::Integer { min, max } => {
                Type::Integer { min: spec.min.unwrap_or(min), max: spec.max.unwrap_or(max) }
            }
            _ if spec.min.or(spec.max).is_some() => refuse!("min and max are for an integer"),
            Type::Node => refuse!("a node may be freed, so its type is \"Node?\""),
            value_type => value_type,
        })
    }

    fn parse(&self, text: &str, noun: &str) -> Result<Type> {
        types::parse(text, noun, &|written| match self.name(written)? {
            name if name == Node::class().name => Ok(Type::Node),
            name if self.is_resource(name) => Ok(Type::Resource(name)),
            _ => refuse!("the type of a node of any class is Node; not {written}."),
        })
    }

    /// Without linking the class, which may hold resources of its own kind.
    fn is_resource(&self, mut name: Symbol) -> bool {
        for _ in 0..=self.declared.len() {
            let Some((_, declared)) = self.declared.get(&name) else {
                return self
                    .registry
                    .class(name)
                    .is_some_and(|class| class.kind == ClassKind::Resource);
            };
            // Its parent is `Resource`, or else linking it will say what is wrong.
            let Ok(parent) = self.name(&declared.parent) else { break };
            name = parent;
        }
        true
    }

    fn recipe_for(
        &mut self,
        class: Symbol,
        property: &Property,
        default: &Literal,
    ) -> Result<Recipe> {
        self.recipe(&format!("{class}'s {}", property.name), &property.value_type, default)
    }

    fn recipe(&mut self, subject: &str, value_type: &Type, default: &Literal) -> Result<Recipe> {
        match (value_type, default) {
            (Type::Optional(inner), Literal::Table(_)) => self.recipe(subject, inner, default),
            (Type::Resource(name), Literal::Table(fields)) => {
                let class = self.class(*name)?;
                let field = |(name, default): &(String, Literal)| {
                    let Some(property) =
                        class.properties.iter().find(|p| names::spells(name, p.name))
                    else {
                        refuse!("{} has no property {name}", class.name);
                    };
                    Ok((property.name, self.recipe_for(class.name, property, default)?))
                };
                Ok(Recipe::Resource(class, fields.iter().map(field).collect::<Result<_>>()?))
            }
            (_, Literal::Table(fields)) if fields.is_empty() => {
                let mut list = Value::List(Arc::new([]));
                if !matches!(value_type, Type::Any | Type::List(_))
                    || !value_type.conform(&mut list)
                {
                    refuse!("{subject} is {value_type}; not a table.");
                }
                Ok(Recipe::Value(list))
            }
            (_, Literal::Table(_)) => {
                refuse!("{subject} is {value_type}; not a table with named keys.")
            }
            (Type::Resource(name), Literal::Value(value)) if value.is_nil() => {
                Ok(Recipe::Resource(self.class(*name)?, Vec::new()))
            }
            (_, Literal::Value(value)) => {
                let mut value = if value.is_nil() {
                    zero(value_type)
                } else {
                    coerce(value.clone(), value_type)
                };
                if !value_type.conform(&mut value) {
                    return Err(value_type.refusal(subject, &value));
                }
                Ok(Recipe::Value(value))
            }
        }
    }
}
