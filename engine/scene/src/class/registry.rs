use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Class, Declared, Function, IntoFunction, Node, NodeClass};
use crate::{FileType, SceneFile, Symbol, file};

/// The classes, named functions and file types that scene files can name.
#[derive(Clone)]
pub struct Registry {
    classes: FxHashMap<Symbol, &'static Class>,
    functions: FxHashMap<Symbol, Function>,
    file_types: Vec<FileType>,
    placeholder: &'static Class,
}

impl Default for Registry {
    fn default() -> Self {
        let empty = Self {
            classes: FxHashMap::default(),
            functions: FxHashMap::default(),
            file_types: Vec::new(),
            placeholder: Node::class(),
        };
        let load = |file: &Path| match file.metadata() {
            Ok(_) => Ok(Box::new(SceneFile) as _),
            Err(error) => Err(file::io_error("read", file, &error)),
        };
        let scenes = FileType { class: SceneFile::class(), extensions: &["scene"], load };
        empty
            .with_class::<crate::Timer>()
            .with_class::<crate::ImportedData>()
            .with_file_type(scenes)
    }
}

impl Registry {
    /// Adds a class and its ancestors.
    pub fn with_class<T: Declared>(mut self) -> Self {
        self.classes.extend(T::class().lineage().map(|class| (class.name, class)));
        self
    }

    /// Adds a function that connections can name, such as `"arena::cheer"`.
    pub fn with_function<S>(mut self, name: &str, function: impl IntoFunction<S>) -> Self {
        self.functions.insert(name.into(), function.into_function());
        self
    }

    pub fn with_file_type(mut self, file_type: FileType) -> Self {
        self.classes.insert(file_type.class.name, file_type.class);
        self.file_types.push(file_type);
        self
    }

    /// Adds a class that was made at run time, in place of any that has its name.
    pub fn define_class(&mut self, class: &'static Class) {
        self.classes.insert(class.name, class);
    }

    pub fn define_function(&mut self, name: Symbol, function: Function) {
        self.functions.insert(name, function);
    }

    /// Sets the class that stands in for nodes of unknown classes.
    pub fn with_placeholder<T: NodeClass>(mut self) -> Self {
        self.placeholder = T::class();
        self
    }

    pub fn class(&self, name: Symbol) -> Option<&'static Class> {
        self.classes.get(&name).copied()
    }

    /// Every class, by name.
    pub fn classes(&self) -> Vec<&'static Class> {
        let mut classes: Vec<_> = self.classes.values().copied().collect();
        classes.sort_by_key(|class| (class.name.name(), class.name.as_str()));
        classes
    }

    /// The names of the functions that connections can name, in no order.
    pub fn function_names(&self) -> impl Iterator<Item = Symbol> {
        self.functions.keys().copied()
    }

    pub fn placeholder(&self) -> &'static Class {
        self.placeholder
    }

    /// Whether a file is of a type that is read as a `T`.
    pub fn reads_as<T: Declared>(&self, path: &crate::ProjectPath) -> bool {
        self.file_types().iter().any(|kind| kind.covers(path) && kind.class.is_a(T::class().name))
    }

    pub fn file_types(&self) -> &[FileType] {
        &self.file_types
    }

    /// What `name` means as the handler of a `target` of that class: a named function, or else
    /// one of its methods.
    pub fn handler(&self, target: &Class, name: Symbol) -> Option<Function> {
        let named = self.functions.get(&name).copied();
        named.or_else(|| Some(target.method(name)?.function))
    }
}
