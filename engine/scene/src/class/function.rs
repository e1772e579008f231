//! Methods and named functions: Rust functions that are called with values.

use std::marker::PhantomData;

use super::NodeClass;
use crate::{Error, NodeId, Result, Symbol, This, Tree, Type, Typed, Value, refuse};

/// Called with its target node first. Arguments beyond those it takes are ignored, so a handler
/// need not name what a signal passes. An optional one that is left out is nil.
pub type Function = &'static (dyn Fn(&mut Tree, NodeId, &[Value]) -> Result<Value> + Sync);

#[derive(Clone)]
pub struct Method {
    pub name: Symbol,
    pub arguments: Vec<(&'static str, Type)>,
    pub result: Type,
    pub documentation: &'static str,
    pub function: Function,
}

/// A `fn(&mut This<T>, …) -> Result<R>` with up to four [`Typed`] arguments.
pub trait IntoFunction<Signature> {
    fn into_function(self) -> Function;
    fn argument_types() -> Vec<Type>;
    fn result_type() -> Type;
}

macro_rules! into_function {
    ($(($($ty:ident $index:tt),*))*) => {$(
        impl<F, T, R, $($ty),*> IntoFunction<PhantomData<(T, R, $($ty),*)>> for F
        where
            F: Fn(&mut This<T>, $($ty),*) -> Result<R> + Sync + 'static,
            T: NodeClass,
            R: Typed,
            $($ty: Typed,)*
        {
            fn into_function(self) -> Function {
                let _types = Self::argument_types();
                Box::leak(Box::new(move |tree: &mut Tree, target: NodeId, _given: &[Value]| {
                    let mut this = This::checked(tree, target)?;
                    let result = self(&mut this, $(argument(&_types, _given, $index)?),*)?;
                    Ok(result.to_value())
                }))
            }

            fn argument_types() -> Vec<Type> {
                vec![$($ty::value_type()),*]
            }

            fn result_type() -> Type {
                R::value_type()
            }
        }
    )*};
}

into_function!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

fn argument<T: Typed>(types: &[Type], given: &[Value], index: usize) -> Result<T> {
    let left_out = || matches!(types[index], Type::Optional(_)).then_some(Value::Nil);
    let Some(mut value) = given.get(index).cloned().or_else(left_out) else {
        refuse!("it takes {} arguments, and was given {}", types.len(), given.len());
    };
    if !types[index].conform(&mut value) {
        return Err(types[index].refusal(format_args!("argument {}", index + 1), &value));
    }
    T::from_value(value).ok_or_else(|| Error::new("an argument does not fit its Rust type"))
}
