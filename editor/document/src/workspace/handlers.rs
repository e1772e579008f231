//! Writing a signal's handler into a class's script.

use pyssel_scene::{Class, Error, ProjectPath, Result, SignalInfo, Symbol, Type, refuse};
use pyssel_script::names::{is_identifier, to_lisp, to_luau};

use super::Workspace;

const CALLBACKS: &str = "init enter_tree ready exit_tree process physics_process ui_process input \
                         unhandled_input mode_changed behaviour_changed draw";

/// A method that has been added to a script.
pub struct NewHandler {
    pub name: Symbol,
    pub script: ProjectPath,
    pub line: u32,
    /// It is not if the script had other edits, which are not ours to save.
    pub is_saved: bool,
}

impl Workspace {
    /// Adds an empty method to the text of a class's script, as that is in the editor. A saved
    /// method is the class's after the next refresh.
    pub fn write_handler(
        &mut self,
        class: &Class,
        name: &str,
        signal: &SignalInfo,
    ) -> Result<NewHandler> {
        let Some(path) = self.script_of(class).cloned() else {
            refuse!("{} has no script", class.name);
        };
        let (name, symbol) = (to_luau(name), Symbol::new(class.name.package(), &to_lisp(name)));
        if !is_identifier(&name) || name != name.to_lowercase() {
            refuse!("a method's name is like on_opened: small letters, digits and underscores");
        }
        let (id, library) = (self.open_script(&path)?, self.library.clone());
        let script = self.script_mut(id).ok_or_else(|| Error::new("the script is not open"))?;
        let Some(own) = variable_of(&script.text, class.name).map(str::to_owned) else {
            refuse!("{path} has no line like: local Name = class(\"{}\", …)", class.name);
        };
        if class.method(symbol).is_some()
            || class.signal(symbol).is_some()
            || class.state().any(|property| property.name.name() == symbol.name())
            || CALLBACKS.split(' ').any(|callback| callback == name)
            || ['.', ':'].iter().any(|dot| script.text.contains(&format!("{own}{dot}{name}(")))
        {
            refuse!("{own} has a {name} already");
        }
        let is_saved = !script.is_unsaved() && !script.changed_on_disk(&library);
        let arguments = signal.arguments.iter().map(|(name, of)| parameter(name, of));
        let method = format!(
            "function {own}.{name}(self: {own}{})\n\tprint(`{{self.name}} heard {}`)\nend\n",
            arguments.collect::<String>(),
            to_luau(signal.name.name())
        );
        // Nothing may follow a file's `return`.
        let end = script.text.rfind("\nreturn ").map_or(script.text.len(), |at| at + 1);
        let (before, after) = (script.text[..end].trim_end(), &script.text[end..]);
        let line = before.lines().count() as u32 + 3;
        let text =
            format!("{before}\n\n{method}{}{after}", if after.is_empty() { "" } else { "\n" });
        let old = std::mem::replace(&mut script.text, text);
        if is_saved {
            script.save(&library).inspect_err(|_| script.text = old)?;
        }
        Ok(NewHandler { name: symbol, script: path, line, is_saved })
    }
}

/// `Door`, of the line `local Door = class("game::door", …)`.
pub(super) fn variable_of(text: &str, class: Symbol) -> Option<&str> {
    text.lines().find_map(|line| {
        let (variable, call) = line.strip_prefix("local ")?.split_once('=')?;
        let name = call.trim_start().strip_prefix("class")?.split(['"', '\'']).nth(1)?;
        (Symbol::from(name) == class).then(|| variable.trim()).filter(|name| is_identifier(name))
    })
}

fn parameter(name: &str, of: &Type) -> String {
    let luau = match of {
        Type::Bool => "boolean",
        Type::Integer { .. } | Type::Single | Type::Double => "number",
        Type::String | Type::Symbol | Type::Choice(_) => "string",
        Type::Vector => "vector",
        Type::Color => "Color",
        Type::Node => "Node",
        _ => "any",
    };
    format!(", {}: {luau}", to_luau(name))
}
