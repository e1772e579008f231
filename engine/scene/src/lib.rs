//! Values, classes, the scene tree and scene files: all of Pyssel that needs no picture.
//!
//! - A [`Class`] describes a kind of node or resource. Its property table is the only one.
//! - [`Nodes`] is an arena of nodes, and calls nothing. A [`Tree`] is an arena that runs callbacks.
//! - [`Records`] are what a scene file says. A [`Library`] loads them as a [`PackedScene`].

// The derives write `::pyssel::…`, as they must in a game.
extern crate self as pyssel;

mod class;
mod error;
pub mod file;
mod imported_data;
mod input;
mod nodes;
mod packed;
mod project;
mod resource;
mod tree;
mod value;

pub use class::{
    Callbacks, Class, ClassKind, Declared, Function, Hint, IntoFunction, Method, Node, NodeClass,
    Object, Property, Registry, ResourceClass, Signal, SignalArguments, SignalInfo,
};
pub use error::{Error, Message, Place, Result, Warning, WarningKind};
pub use glam::{DAffine2, DVec2, IVec2, U16Vec2, UVec2, dvec2, ivec2, uvec2};
pub use imported_data::ImportedData;
pub use input::{
    Button, GamepadButton, Input, InputEvent, InputMap, Key, MouseButton, Stick, StickDirection,
};
pub use nodes::{
    Branch, Connection, ConnectionId, Entry, Internal, Name, NameCounter, NodeId, Nodes, Origin,
    Persist, Watcher, check_name,
};
pub use packed::{
    Builder, ConnectionRecord, Fields, FileType, Library, Link, Linked, NodeLink, PackedScene,
    PinnedFiles, Record, RecordId, RecordKind, Records, ResourceRecord, ResourceStore, SceneFile,
    SceneId, SceneSource, Stored, Strictness,
};
pub use project::{Autoload, AutoloadSource, Project, ProjectPath, Scaling};
pub use pyssel_macros::{Choice, Node, Resource, methods};
pub use resource::{Res, Resource};
pub use tree::{
    Ease, ProcessCallback, Random, ResourceConnectionId, Timer, TimerId, Transition, TreeSignals,
    TweenBuilder, TweenId,
};
pub use tree::{
    InterfaceHooks, Mode, This, Tree, TreeDestroyed, TreeHandle, TreeOptions, TreeWindow,
};
pub use value::{
    Cell, Cells, Choices, Chunk, Color, Handle, Reference, Symbol, TileId, Turn, Type, Typed, Value,
};

/// What the derives' output refers to.
#[doc(hidden)]
pub mod __derive {
    pub use crate::class::{ClassBuilder, NoMethods};
    pub use crate::value::StaticSymbol;
    pub use crate::{
        Choices, Class, ClassKind, Declared, Hint, Node, NodeClass, Object, ResourceClass, Signal,
        Symbol, This, Type, Typed, Value,
    };
}
