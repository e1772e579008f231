//! Makes the descriptor of a class whose names have all been resolved.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use pyssel_scene::{
    Class, ClassKind, Function, InputEvent, Method, NodeId, Object, Property, Registry, SignalInfo,
    Symbol, Tree, Type, Value,
};
use pyssel_scene_2d::DrawHook;

use super::module::{ClassDeclaration, Member, MemberKind};
use super::recipe::Recipe;
use super::state::Slot;
use super::{Code, Module, Scripted, State};
use crate::vm;

/// The newest registry of a project's scripts, where an `init` finds classes, as it has no tree.
pub type Newest = Arc<Mutex<Arc<Registry>>>;

pub type Arguments = Vec<(&'static str, Type)>;

/// What a member's declaration comes to. While these and the parent stay the same, so does a class.
#[derive(Clone, PartialEq)]
pub enum Resolved {
    State(Type, Recipe),
    Default(Recipe),
    Arguments(Arguments),
}

impl Resolved {
    pub fn resources_made(&self) -> usize {
        match self {
            Self::State(_, default) | Self::Default(default) => default.resources_made(),
            Self::Arguments(_) => 0,
        }
    }
}

pub fn build(
    module: &'static Module,
    declared: &'static ClassDeclaration,
    parent: Option<&'static Class>,
    resolved: &[Resolved],
    newest: &Newest,
) -> &'static Class {
    // The class and its closures refer to each other.
    let finished: &'static OnceLock<(Class, &Scripted)> = leak(OnceLock::new());
    let own = move || finished.get().expect("no one has the class before it is finished");
    let kind = parent.map_or(ClassKind::Resource, |parent| parent.kind);
    let mut class = Class::new(declared.name, kind, parent, leak(move || own().1.construct()));
    class.documentation = &declared.documentation;
    class.icon = declared.icon.as_deref().unwrap_or(class.icon);
    (class.tool, class.internal) = (declared.tool, declared.internal);
    let inherited = parent.and_then(Class::extension::<Scripted>).cloned();
    let mut scripted =
        inherited.unwrap_or(Scripted { rust_ancestor: parent, ..Scripted::default() });

    for (member, resolved) in declared.members.iter().zip(resolved.iter().cloned()) {
        let name = Symbol::new(declared.name.package(), member.name.name());
        let documentation = &*member.documentation;
        match (&member.kind, resolved) {
            (_, Resolved::State(value_type, default)) => {
                add_state(&mut class, member, value_type, scripted.slots.len());
                scripted.slots.push(Slot { name: member.name, default });
            }
            (_, Resolved::Default(default)) => {
                let inherited =
                    parent.and_then(|parent| parent.state().find(|p| p.name == member.name));
                scripted.overrides.extend(inherited.map(|property| (property, default)));
            }
            (MemberKind::Function(function), Resolved::Arguments(arguments)) => {
                let code = module.code(function);
                if name.name() == "init" {
                    let (inherited, newest) = (class.callbacks.init, newest.clone());
                    class.callbacks.init = Some(leak(move |object: &mut dyn Object| {
                        inherited.map_or(Ok(()), |init| init(object))?;
                        let registry = newest.lock().clone();
                        vm::init(code, &own().0, &registry, object).map_err(|e| code.place(e))
                    }));
                } else if kind == ClassKind::Resource
                    || !set_callback(&mut class, name.name(), code)
                {
                    let function = function_of(code, arguments.clone());
                    let result = Type::Any;
                    class.methods.push(Method { name, arguments, result, documentation, function });
                    scripted.methods.push((name, code));
                }
            }
            (_, Resolved::Arguments(arguments)) => {
                class.signals.push(SignalInfo { name, arguments, documentation });
            }
        }
    }
    if kind == ClassKind::Node && class.callbacks.init.is_some() {
        print_init_output_on_entering(&mut class);
    }
    scripted.resources_made += resolved.iter().map(Resolved::resources_made).sum::<usize>();
    let scripted = leak(scripted);
    class.extensions.push(scripted);
    &finished.get_or_init(|| (class, scripted)).0
}

pub fn function_of(code: Code, parameters: Arguments) -> Function {
    leak(move |tree: &mut Tree, id: NodeId, arguments: &[Value]| {
        vm::call(tree, code, id, arguments, &parameters)
    })
}

fn print_init_output_on_entering(class: &mut Class) {
    let own = class.callbacks.enter_tree;
    class.callbacks.enter_tree = Some(leak(move |tree: &mut Tree, id| {
        let printed = tree.object_mut(id).cast_mut().map(State::take_output);
        printed.into_iter().flatten().for_each(|text| tree.print(text));
        own.map_or(Ok(()), |run| run(tree, id))
    }));
}

fn add_state(class: &mut Class, member: &'static Member, value_type: Type, index: usize) {
    let MemberKind::State { is_saved, hint, .. } = member.kind else { return };
    let table = if is_saved { &mut class.properties } else { &mut class.fields };
    table.push(Property {
        name: member.name,
        owner: class.name,
        value_type,
        hint,
        documentation: &member.documentation,
        read: leak(move |object: &dyn Object| object.cast::<State>()?.values.get(index).cloned()),
        write: leak(move |object: &mut dyn Object, value: Value| {
            *object.cast_mut::<State>()?.values.get_mut(index)? = value;
            Some(())
        }),
    });
}

/// Returns whether `name` is a callback's.
fn set_callback(class: &mut Class, name: &str, code: Code) -> bool {
    let notify = || leak(move |tree: &mut Tree, id| vm::notify(tree, code, id));
    let step = || leak(move |tree: &mut Tree, id, delta| vm::step(tree, code, id, delta));
    let listen =
        || leak(move |tree: &mut Tree, id, event: &InputEvent| vm::listen(tree, code, id, event));
    let callbacks = &mut class.callbacks;
    match name {
        "enter-tree" => callbacks.enter_tree = Some(notify()),
        "ready" => callbacks.ready = Some(notify()),
        "exit-tree" => callbacks.exit_tree = Some(notify()),
        "mode-changed" => callbacks.mode_changed = Some(notify()),
        "behaviour-changed" => callbacks.behaviour_changed = Some(notify()),
        "process" => callbacks.process = Some(step()),
        "physics-process" => callbacks.physics_process = Some(step()),
        "ui-process" => callbacks.ui_process = Some(step()),
        "input" => callbacks.input = Some(listen()),
        "unhandled-input" => callbacks.unhandled_input = Some(listen()),
        "draw" => {
            let hook = DrawHook(Box::new(move |tree, id, canvas| vm::draw(tree, code, id, canvas)));
            class.extensions.push(leak(hook));
        }
        _ => return false,
    }
    true
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
