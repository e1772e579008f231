//! Resources: data that nodes share.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::{
    Class, Declared, Fields, Handle, Object, ProjectPath, Property, ResourceClass, Result, Symbol,
    Type, Typed, Value,
};

/// Counts changes to all resources. A resource's version is the count at its last change.
static CHANGES: AtomicU64 = AtomicU64::new(0);

/// A shared resource of any class. Clones are the same resource.
#[derive(Clone)]
pub struct Resource(Arc<Shared>);

struct Shared {
    first_class: &'static Class,
    /// Set when the class is redefined, so that most resources give theirs without a lock.
    later_class: OnceLock<Mutex<&'static Class>>,
    /// The file it came from. Without one, a scene that holds it embeds it.
    path: Option<ProjectPath>,
    object: RwLock<Box<dyn Object>>,
    version: AtomicU64,
}

/// Stands in for a resource of an unknown class, or an unreadable file, so that it is saved again.
#[derive(crate::Resource, Default)]
#[class(name = "pyssel/scene:unknown-resource", icon = "file-question-mark", internal)]
pub(crate) struct UnknownResource {
    pub class: Option<Symbol>,
    pub fields: Fields<Value>,
}

impl Resource {
    /// A new embedded resource with its class's defaults.
    pub fn of_class(class: &'static Class) -> Self {
        Self::from_parts(class, (class.construct)(), None)
    }

    pub(crate) fn from_parts(
        class: &'static Class,
        object: Box<dyn Object>,
        path: Option<ProjectPath>,
    ) -> Self {
        Self(Arc::new(Shared {
            first_class: class,
            later_class: OnceLock::new(),
            path,
            object: RwLock::new(object),
            version: 0.into(),
        }))
    }

    pub fn class(&self) -> &'static Class {
        self.0.later_class.get().map_or(self.0.first_class, |class| *class.lock())
    }

    /// Gives it a new class, once `convert` has made its object one of that class.
    pub(crate) fn change_class(
        &self,
        class: &'static Class,
        convert: impl FnOnce(&mut Box<dyn Object>),
    ) {
        let mut object = self.take_object();
        convert(&mut object);
        let mut locked = self.lock_to_change();
        *locked = object;
        *self.0.later_class.get_or_init(|| Mutex::new(class)).lock() = class;
    }

    /// For work that may come back to this resource through a ring, and would wait on its lock.
    fn take_object(&self) -> Box<dyn Object> {
        let stand_in = (self.class().construct)();
        std::mem::replace(&mut *self.0.object.write(), stand_in)
    }

    /// The value of one of its class's properties or fields.
    pub fn get(&self, property: &Property) -> Value {
        property.get(&**self.0.object.read_recursive())
    }

    pub fn set(&self, property: &Property, value: Value) -> Result<()> {
        property.set(self.class().name, &mut **self.lock_to_change(), value)
    }

    /// Runs its class's `init`, for a resource that a program has made and filled in.
    pub fn initialize(&self) -> Result<()> {
        let Some(init) = self.class().callbacks.init else { return Ok(()) };
        let mut object = self.take_object();
        let result = crate::Error::catch(|| init(&mut *object));
        *self.lock_to_change() = object;
        result
    }

    /// The class that a file names it by, which for a placeholder is not its own.
    pub fn class_name(&self) -> Symbol {
        // No other is locked: one that is being given itself as a value is named in the refusal.
        let unknown = self.is_placeholder().then(|| self.cast::<UnknownResource>()?.read().class);
        unknown.flatten().unwrap_or(self.class().name)
    }

    pub fn is_placeholder(&self) -> bool {
        std::ptr::eq(self.class(), UnknownResource::class())
    }

    pub fn path(&self) -> Option<&ProjectPath> {
        self.0.path.as_ref()
    }

    pub fn cast<T: ResourceClass>(&self) -> Option<Res<T>> {
        self.0.object.read_recursive().cast::<T>()?;
        Some(Res(self.clone(), PhantomData))
    }

    pub fn property(&self, name: impl Into<Symbol>) -> Result<Value> {
        Ok(self.class().require_property(name.into())?.get(&**self.0.object.read_recursive()))
    }

    pub fn set_property(&self, name: impl Into<Symbol>, value: Value) -> Result<()> {
        let class = self.class();
        class.require_property(name.into())?.set(class.name, &mut **self.lock_to_change(), value)
    }

    /// What a file keeps of it: the properties that differ from a new one's.
    pub fn saved_fields(&self) -> Fields<Value> {
        let object = self.0.object.read_recursive();
        if let Some(unknown) = object.cast::<UnknownResource>() {
            return unknown.fields.clone();
        }
        let fresh = (self.class().construct)();
        let changed = self.class().properties.iter().filter_map(|property| {
            let value = property.get(&**object);
            (!value.matches_default(&property.get(&*fresh))).then_some((property.name, value))
        });
        changed.collect()
    }

    /// Another resource of the same class and file, with what `map` makes of each property.
    pub fn copy_with(&self, mut map: impl FnMut(&Value) -> Value) -> Self {
        let class = self.class();
        let copy = Self::from_parts(class, (class.construct)(), self.path().cloned());
        // What does not fit its property leaves the default.
        class.properties.iter().for_each(|own| _ = copy.set(own, map(&self.get(own))));
        _ = copy.initialize();
        copy
    }

    /// Whether one could stand for the other: the same file, or embedded with equal properties.
    pub fn same_content(&self, other: &Self) -> bool {
        if self == other || self.path().is_some() || other.path().is_some() {
            return self == other || self.path() == other.path();
        }
        // By name, as the two may be of different definitions of one class.
        let same =
            |p: &Property| other.property(p.name).is_ok_and(|v| self.get(p).matches_default(&v));
        let mut properties = self.class().properties.iter();
        self.class().name == other.class().name && !self.is_placeholder() && properties.all(same)
    }

    /// Moves on when the resource is changed.
    pub fn version(&self) -> u64 {
        self.0.version.load(Ordering::Relaxed)
    }

    /// The newest version of any resource. While it stands still, none needs looking at.
    pub fn newest_version() -> u64 {
        CHANGES.load(Ordering::Relaxed)
    }

    /// The same for clones of one resource, and for no other while it lives.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn lock_to_change(&self) -> RwLockWriteGuard<'_, Box<dyn Object>> {
        let guard = self.0.object.write();
        self.0.version.store(CHANGES.fetch_add(1, Ordering::Relaxed) + 1, Ordering::Relaxed);
        guard
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Resource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Resource").field(&self.class()).field(&self.path()).finish()
    }
}

/// A shared resource of class `T`, or of one below it.
pub struct Res<T>(Resource, PhantomData<T>);

impl<T: ResourceClass> Res<T> {
    pub fn new(object: T) -> Self {
        Self(Resource::from_parts(T::class(), Box::new(object), None), PhantomData)
    }

    pub fn read(&self) -> impl Deref<Target = T> {
        RwLockReadGuard::map(self.0.0.object.read_recursive(), |o| o.cast().expect(CHECKED))
    }

    /// Locks the resource to change it. Let go before using it in any other way.
    pub fn write(&self) -> impl DerefMut<Target = T> {
        RwLockWriteGuard::map(self.0.lock_to_change(), |o| o.cast_mut().expect(CHECKED))
    }
}

const CHECKED: &str = "the class is checked when a Res is made";

impl<T> Deref for Res<T> {
    type Target = Resource;

    fn deref(&self) -> &Resource {
        &self.0
    }
}

impl<T> Clone for Res<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: ResourceClass> Default for Res<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: ResourceClass> Typed for Res<T> {
    fn value_type() -> Type {
        Type::Resource(T::NAME.into())
    }

    fn to_value(&self) -> Value {
        Value::Ref(Handle::Resource(self.0.clone()))
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Ref(Handle::Resource(resource)) => Some(Self(resource, PhantomData)),
            _ => None,
        }
    }
}
