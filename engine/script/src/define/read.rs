//! Reads the tables that the prelude's `class`, `property`, `signal` and so on leave.

use std::path::Path;

use mlua::{FromLua, Function, Table, Value as Lua};
use pyssel_scene::{Error, Hint, Result, Symbol, Type, refuse};
use rustc_hash::FxHashMap;

use super::module::{
    ClassDeclaration, ClassUse, Declarations, FunctionDeclaration, Literal, Member, MemberKind,
    TypeSpec,
};
use super::source;
use crate::names;
use crate::vm::Vm;
use crate::vm::convert::{as_typed, check_keys};
use crate::vm::errors::{Explain, place};

pub struct Reader<'a> {
    vm: &'a Vm,
    file: &'a Path,
    lines: Vec<&'a str>,
    /// How many functions of each name have been read on each line.
    seen: FxHashMap<(u32, String), usize>,
    /// In the order that they were declared.
    pub functions: Vec<Function>,
}

impl<'a> Reader<'a> {
    pub fn new(vm: &'a Vm, file: &'a Path, source: &'a str) -> Self {
        Self {
            vm,
            file,
            lines: source.lines().collect(),
            seen: FxHashMap::default(),
            functions: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, all: &Table) -> Result<Declarations> {
        let mut declared = Declarations::default();
        for entry in all.sequence_values() {
            let entry: Table = entry.explain(self.vm)?;
            let line = get(&entry, "line", "a number")?;
            self.entry(&entry, line, &mut declared).map_err(|e| e.at(place(self.file, line)))?;
        }
        for used in get::<Table>(all, "uses", "a table")?.sequence_values() {
            let used: Table = used.explain(self.vm)?;
            declared.uses.push(ClassUse {
                class: get(&used, "class", "a string")?,
                member: get(&used, "member", "a string")?,
                line: get(&used, "line", "a number")?,
            });
        }
        Ok(declared)
    }

    fn entry(&mut self, entry: &Table, line: u32, declared: &mut Declarations) -> Result<()> {
        let name: String = get(entry, "name", "a string")?;
        let mut members = Vec::<Member>::new();
        for member in get::<Table>(entry, "members", "a table")?.sequence_values() {
            let member = self.member(&member.explain(self.vm)?)?;
            if members.iter().any(|earlier| earlier.name == member.name) {
                let error = Error::new(format!("{} is declared twice", member.name.name()));
                return Err(error.at(place(self.file, member.line)));
            }
            members.push(member);
        }
        if get::<String>(entry, "kind", "a string")? == "functions" {
            for member in members {
                let MemberKind::Function(function) = member.kind else {
                    refuse!("{} is not a function", member.name.name());
                };
                declared.functions.push((Symbol::new(Some(&name), member.name.name()), function));
            }
            return Ok(());
        }
        let name = Symbol::from(&*name);
        if name.is_keyword() || name.name().is_empty() {
            refuse!("name the class with its package, as \"game::player\"");
        }
        let options = self.options(entry, &["icon", "tool", "internal"])?;
        declared.classes.push(ClassDeclaration {
            name,
            parent: get(entry, "parent", "a class, such as Node2D or Resource")?,
            line,
            documentation: source::documentation(&self.lines, line),
            icon: get(&options, "icon", "a string")?,
            tool: get(&options, "tool", "true or false")?,
            internal: get(&options, "internal", "true or false")?,
            members,
        });
        Ok(())
    }

    fn member(&mut self, member: &Table) -> Result<Member> {
        let value: Lua = get(member, "value", "a value")?;
        let own_line = match &value {
            Lua::Function(function) => function.info().line_defined.map(|line| line as u32),
            Lua::Table(table) if table.raw_get("__member").unwrap_or(false) => {
                table.raw_get("line").ok()
            }
            _ => None,
        };
        let line = own_line.map_or_else(|| get(member, "line", "a number"), Ok)?;
        let read = |reader: &mut Self| {
            let name: String = get(member, "name", "a string")?;
            if !names::is_identifier(&name) || name.contains(char::is_uppercase) {
                refuse!("write {name} in snake_case, as scene files know no capitals");
            }
            Ok((Symbol::keyword(&names::to_lisp(&name)), reader.member_kind(&name, value, line)?))
        };
        let (name, kind) = read(self).map_err(|error| error.at(place(self.file, line)))?;
        Ok(Member { name, line, documentation: source::documentation(&self.lines, line), kind })
    }

    fn member_kind(&mut self, name: &str, value: Lua, line: u32) -> Result<MemberKind> {
        let kind = value.as_table().and_then(|table| table.raw_get::<String>("__member").ok());
        Ok(match (value, kind.as_deref()) {
            (Lua::Function(function), _) => {
                let earlier = self.seen.entry((line, name.into())).or_default();
                let parameters = source::parameters(&self.lines, line, name, *earlier);
                *earlier += 1;
                let index = self.functions.len();
                self.functions.push(function);
                MemberKind::Function(FunctionDeclaration { index, line, parameters })
            }
            (Lua::Table(signal), Some("signal")) => {
                let arguments: Vec<String> =
                    get(&signal, "arguments", "strings, as \"worth: integer\"")?;
                MemberKind::Signal(arguments.iter().map(|text| source::parameter(text)).collect())
            }
            (Lua::Table(state), Some(kind)) => {
                let known =
                    ["min", "max", "range", "flags", "file", "angle", "multiline", "handle"];
                let options = self.options(&state, &known)?;
                let spec = TypeSpec {
                    text: get(&state, "type", "a string, such as \"number\"")?,
                    min: get(&options, "min", "a whole number")?,
                    max: get(&options, "max", "a whole number")?,
                };
                let default = self.literal(&get(&state, "default", "a value")?, 0)?;
                MemberKind::State {
                    is_saved: kind == "property",
                    spec,
                    default,
                    hint: hint(&options)?,
                }
            }
            (value, _) => MemberKind::Default(self.literal(&value, 0)?),
        })
    }

    fn literal(&self, value: &Lua, depth: usize) -> Result<Literal> {
        const DEEPEST: usize = 4;
        match value {
            Lua::Table(table)
                if table.raw_len() == 0 && !table.has_metatable() && depth < DEEPEST =>
            {
                let field = |pair: mlua::Result<(String, Lua)>| {
                    let (name, value) = pair.explain(self.vm)?;
                    Ok((name, self.literal(&value, depth + 1)?))
                };
                Ok(Literal::Table(table.pairs().map(field).collect::<Result<_>>()?))
            }
            _ => Ok(Literal::Value(as_typed(self.vm.engine_value(value, &Type::Any)?))),
        }
    }

    fn options(&self, owner: &Table, known: &[&str]) -> Result<Table> {
        let Some(options) = get::<Option<Table>>(owner, "options", "a table")? else {
            return self.vm.lua.create_table().explain(self.vm);
        };
        check_keys(&options, "option", known).map(|()| options)
    }
}

fn hint(options: &Table) -> Result<Option<Hint>> {
    let names = |name| {
        let leak = |names: Vec<String>| {
            &*names.into_iter().map(|name| &*name.leak()).collect::<Vec<_>>().leak()
        };
        get::<Option<_>>(options, name, "a list of strings").map(|names| names.map(leak))
    };
    const RANGE: &str = "{ min, max } or { min, max, step }";
    let range = match get::<Option<Vec<f64>>>(options, "range", RANGE)?.as_deref() {
        None => None,
        Some(&[min, max]) if min <= max => Some(Hint::Range { min, max, step: None }),
        Some(&[min, max, step]) if min <= max => Some(Hint::Range { min, max, step: Some(step) }),
        Some(_) => refuse!("the range is {RANGE}"),
    };
    const HANDLE: &str =
        "point, world_point, size, corner, radius, polygon, polyline, curve or offset";
    let handle = match get::<Option<String>>(options, "handle", HANDLE)?.as_deref() {
        None => None,
        Some(_) if range.is_some() => refuse!("a property has a range or a handle, not both"),
        Some("point") => Some(Hint::Point),
        Some("world_point") => Some(Hint::WorldPoint),
        Some("size") => Some(Hint::Size),
        Some("corner") => Some(Hint::Corner),
        Some("radius") => Some(Hint::Radius),
        Some("polygon") => Some(Hint::Polygon),
        Some("polyline") => Some(Hint::Polyline),
        Some("curve") => Some(Hint::Curve),
        Some("offset") => Some(Hint::Offset),
        Some(_) => refuse!("the handle is {HANDLE}"),
    };
    Ok(range
        .or(handle)
        .or(names("flags")?.map(Hint::Flags))
        .or(names("file")?.map(Hint::File))
        .or(get::<bool>(options, "angle", "true or false")?.then_some(Hint::Angle))
        .or(get::<bool>(options, "multiline", "true or false")?.then_some(Hint::Multiline)))
}

fn get<T: FromLua>(table: &Table, name: &str, wanted: &str) -> Result<T> {
    table.raw_get(name).map_err(|_| Error::new(format!("the {name} is {wanted}")))
}
