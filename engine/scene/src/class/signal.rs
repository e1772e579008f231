use std::marker::PhantomData;

use crate::value::StaticSymbol;
use crate::{Symbol, Type, Typed, Value};

/// A signal as a class describes it.
#[derive(Debug, Clone)]
pub struct SignalInfo {
    pub name: Symbol,
    pub arguments: Vec<(&'static str, Type)>,
    pub documentation: &'static str,
}

/// A signal whose arguments are the tuple `A`. `#[signal(died)]` makes the constant `DIED`.
pub struct Signal<A = ()>(&'static StaticSymbol, PhantomData<fn(A)>);

impl<A> Signal<A> {
    #[doc(hidden)]
    pub const fn new(name: &'static StaticSymbol) -> Self {
        Self(name, PhantomData)
    }
}

impl<A> Clone for Signal<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Signal<A> {}

impl<A> From<Signal<A>> for Symbol {
    #[inline]
    fn from(signal: Signal<A>) -> Self {
        signal.0.get()
    }
}

/// A tuple of up to four [`Typed`] values.
pub trait SignalArguments {
    /// An array, so that emitting allocates nothing.
    fn to_values(&self) -> impl AsRef<[Value]>;
}

macro_rules! signal_arguments {
    ($(($($ty:ident $index:tt),*))*) => {$(
        impl<$($ty: Typed),*> SignalArguments for ($($ty,)*) {
            #[inline]
            fn to_values(&self) -> impl AsRef<[Value]> {
                [$(self.$index.to_value()),*]
            }
        }
    )*};
}

signal_arguments!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
