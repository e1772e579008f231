//! What the derives call to describe a class.

use std::any::Any;
use std::marker::PhantomData;

use super::{
    Class, ClassKind, Declared, Hint, IntoFunction, Method, NodeClass, Object, Property, SignalInfo,
};
use crate::{Error, InputEvent, NodeId, Result, Symbol, This, Tree, Type, Typed, Value};

pub struct ClassBuilder<T> {
    pub class: Class,
    rust_type: PhantomData<T>,
}

/// The derive calls `T::__describe_methods`. `#[methods]` writes an inherent function of that
/// name, which Rust prefers to this one.
pub trait NoMethods: Sized {
    fn __describe_methods(_: &mut ClassBuilder<Self>) {}
}

impl<T> NoMethods for T {}

impl<T: Declared> ClassBuilder<T> {
    pub fn new(kind: ClassKind, parent: Option<&'static Class>) -> Self {
        let class = Class::new(T::NAME.into(), kind, parent, &|| Box::new(T::default()));
        Self { class, rust_type: PhantomData }
    }

    pub fn property<V: Typed + 'static>(
        &mut self,
        name: &str,
        hint: Option<Hint>,
        documentation: &'static str,
        field: impl Fn(&T) -> &V + Sync + 'static,
        field_mut: impl Fn(&mut T) -> &mut V + Sync + 'static,
    ) {
        let name = Symbol::keyword(name);
        let owner = self.class.name;
        assert!(self.class.property(name).is_none(), "{owner} inherits a property {name}");
        self.class.properties.push(Property {
            name,
            owner,
            value_type: V::value_type(),
            hint,
            documentation,
            read: leak(move |object: &dyn Object| Some(field(object.cast()?).to_value())),
            write: leak(move |object: &mut dyn Object, value: Value| {
                *field_mut(object.cast_mut()?) = V::from_value(value)?;
                Some(())
            }),
        });
    }

    pub fn signal(
        &mut self,
        name: Symbol,
        arguments: Vec<(&'static str, Type)>,
        documentation: &'static str,
    ) {
        self.class.signals.push(SignalInfo { name, arguments, documentation });
    }

    pub fn method<S, F: IntoFunction<S>>(
        &mut self,
        name: &str,
        argument_names: &[&'static str],
        documentation: &'static str,
        function: F,
    ) {
        self.class.methods.push(Method {
            name: Symbol::new(self.class.name.package(), name),
            arguments: argument_names.iter().copied().zip(F::argument_types()).collect(),
            result: F::result_type(),
            documentation,
            function: function.into_function(),
        });
    }

    pub fn extension(&mut self, extension: impl Any + Sync) {
        self.class.extensions.push(leak(extension));
    }

    pub fn init(&mut self, init: impl Fn(&mut T) -> Result<()> + Sync + 'static) {
        self.class.callbacks.init = Some(leak(move |object: &mut dyn Object| {
            init(object.cast_mut().ok_or_else(|| Error::new(format!("not a {}", T::NAME)))?)
        }));
    }
}

impl<T: NodeClass> ClassBuilder<T> {
    pub fn setup_warnings(&mut self, advise: fn(&T, &Tree, NodeId) -> Vec<String>) {
        self.class.callbacks.setup_warnings = Some(leak(move |tree: &Tree, id: NodeId| {
            tree.get(id).map(|node| advise(node, tree, id)).unwrap_or_default()
        }));
    }
}

/// Makes a setter for each callback, which wraps the typed function for [`super::Callbacks`].
macro_rules! callback_setters {
    ($($name:ident($($argument:ident: $ty:ty)?))*) => {
        impl<T: NodeClass> ClassBuilder<T> {$(
            pub fn $name(
                &mut self,
                callback: impl Fn(&mut This<T> $(, $ty)?) -> Result<()> + Sync + 'static,
            ) {
                self.class.callbacks.$name =
                    Some(leak(move |tree: &mut Tree, id: NodeId $(, $argument: $ty)?| {
                        callback(&mut This::new(tree, id) $(, $argument)?)
                    }));
            }
        )*}
    };
}

callback_setters! {
    join_system()
    enter_tree()
    ready()
    exit_tree()
    physics_process(delta: f64)
    process(delta: f64)
    animate(delta: f64)
    ui_process(delta: f64)
    input(event: &InputEvent)
    unhandled_input(event: &InputEvent)
    mode_changed()
    behaviour_changed()
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
