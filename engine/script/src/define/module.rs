//! One version of one script file: its bytecode, and what it declares as plain data.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use pyssel_scene::{Error, Hint, Place, ProjectPath, Result, Symbol, Value};

use super::read::Reader;
use crate::vm::Vm;
use crate::vm::errors::place;

/// It lasts as long as the process, as the classes made from it do.
pub struct Module {
    pub path: ProjectPath,
    pub file: PathBuf,
    directory: PathBuf,
    bytecode: Vec<u8>,
    /// The numbers of its functions, which no other module's share.
    pub codes: Range<usize>,
    pub(super) declared: Declarations,
}

#[derive(Default)]
pub(super) struct Declarations {
    pub classes: Vec<ClassDeclaration>,
    pub functions: Vec<(Symbol, FunctionDeclaration)>,
    pub uses: Vec<ClassUse>,
}

/// A class, or a member of one, that the top level named before it could be looked up.
pub(super) struct ClassUse {
    pub class: String,
    pub member: Option<String>,
    pub line: u32,
}

pub(super) struct ClassDeclaration {
    pub name: Symbol,
    /// As the script wrote it: `Node2D` or `arena::enemy`.
    pub parent: String,
    pub line: u32,
    pub documentation: String,
    pub icon: Option<String>,
    pub tool: bool,
    pub internal: bool,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub name: Symbol,
    pub line: u32,
    pub documentation: String,
    pub kind: MemberKind,
}

pub(super) enum MemberKind {
    /// A property, or else a field.
    State {
        is_saved: bool,
        spec: TypeSpec,
        default: Literal,
        hint: Option<Hint>,
    },
    /// A new default for a property that the class inherits.
    Default(Literal),
    Signal(Parameters),
    Function(FunctionDeclaration),
}

/// A type as it was written, since it may name a class of another file.
pub(super) struct TypeSpec {
    pub text: String,
    pub min: Option<i64>,
    pub max: Option<i64>,
}

/// Each name with the text of its type.
pub(super) type Parameters = Vec<(String, String)>;

pub(super) struct FunctionDeclaration {
    /// Its place among the module's functions.
    pub index: usize,
    pub line: u32,
    pub parameters: Parameters,
}

pub(super) enum Literal {
    Value(Value),
    /// The properties of a resource or, with none, the empty list.
    Table(Vec<(String, Literal)>),
}

/// Names a script's function in every VM.
#[derive(Clone, Copy)]
pub struct Code {
    pub module: &'static Module,
    pub number: usize,
    line: u32,
}

impl Code {
    /// Places an error that has no line of its own at the function's.
    #[cold]
    pub fn place(self, error: Error) -> Error {
        error.at(self.module.place(self.line))
    }
}

impl Module {
    /// Compiles a file, and runs its top level in a VM of its own to see what it declares.
    pub fn new(directory: &Path, path: &ProjectPath, source: &str) -> Result<&'static Self> {
        static NEXT_CODE: AtomicUsize = AtomicUsize::new(0);
        let file =
            path.as_str().split('/').fold(directory.to_owned(), |file, part| file.join(part));
        let bytecode = Vm::compile(source).map_err(|error| syntax_error(&error, &file))?;
        let vm = Vm::new();
        let mut reader = Reader::new(&vm, &file, source);
        let declared = vm.run_top_level(directory, path.as_str(), &bytecode);
        let declared = declared.and_then(|all| reader.read(&all)).map_err(|e| e.in_file(&file))?;
        let count = reader.functions.len();
        let first = NEXT_CODE.fetch_add(count, Ordering::Relaxed);
        let (path, directory, codes) = (path.clone(), directory.to_owned(), first..first + count);
        Ok(Box::leak(Box::new(Self { path, file, directory, bytecode, codes, declared })))
    }

    /// Runs the top level in a VM that is to call the module's functions, and returns those.
    pub fn run(&self, vm: &Vm) -> Result<Vec<mlua::Function>> {
        let mut reader = Reader::new(vm, &self.file, "");
        reader.read(&vm.run_top_level(&self.directory, self.path.as_str(), &self.bytecode)?)?;
        if reader.functions.len() != self.codes.len() {
            let cause = "the file declares different functions each time that it runs";
            return Err(Error::new(cause).in_file(&self.file));
        }
        Ok(reader.functions)
    }

    pub fn place(&self, line: u32) -> Place {
        place(&self.file, line)
    }

    pub(super) fn code(&'static self, function: &FunctionDeclaration) -> Code {
        Code { module: self, number: self.codes.start + function.index, line: function.line }
    }
}

/// The compiler says `line: cause`.
fn syntax_error(error: &mlua::Error, file: &Path) -> Error {
    let mlua::Error::SyntaxError { message, .. } = error else {
        return Error::new(error.to_string()).in_file(file);
    };
    match message.split_once(": ").and_then(|(line, cause)| Some((line.parse().ok()?, cause))) {
        Some((line, cause)) => Error::new(cause).at(place(file, line)),
        None => Error::new(message).in_file(file),
    }
}
