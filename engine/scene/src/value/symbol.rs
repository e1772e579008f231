//! Interned names: of classes, properties, signals, functions and groups.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::file;

/// A Lisp symbol, such as `:position` or `arena::enemy`. Letter case does not count.
///
/// Symbols last as long as the process, so they are free to copy and compare.
#[derive(Clone, Copy)]
pub struct Symbol(&'static Parts);

struct Parts {
    /// `None` for a bare symbol, and empty for a keyword.
    package: Option<Box<str>>,
    name: Box<str>,
    written: Box<str>,
}

#[derive(Default)]
struct Table {
    by_written_form: FxHashMap<&'static str, Symbol>,
    /// Lets `Symbol::from` answer without allocating.
    by_spelling: FxHashMap<Box<str>, Symbol>,
}

/// Not parking_lot's lock, which allocates when a thread first waits, as one may in a warm frame.
static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(RwLock::default);

impl Symbol {
    /// The symbol `name` in `package`, which is empty for a keyword and `None` for a bare symbol.
    pub fn new(package: Option<&str>, name: &str) -> Self {
        let (package, name) = (package.map(file::fold_case), file::fold_case(name));
        let written = file::symbol_text(package.as_deref(), &name);
        let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(symbol) = table.by_written_form.get(written.as_str()) {
            return *symbol;
        }
        let parts =
            Parts { package: package.map(Into::into), name: name.into(), written: written.into() };
        let symbol = Self(Box::leak(Box::new(parts)));
        table.by_written_form.insert(symbol.as_str(), symbol);
        symbol
    }

    /// Of all that the program has made.
    pub(crate) fn count() -> usize {
        TABLE.read().unwrap_or_else(PoisonError::into_inner).by_written_form.len()
    }

    pub fn keyword(name: &str) -> Self {
        Self::new(Some(""), name)
    }

    /// The name without its package: `enemy` for `arena::enemy`.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    pub fn package(self) -> Option<&'static str> {
        self.0.package.as_deref()
    }

    pub fn is_keyword(self) -> bool {
        self.package() == Some("")
    }

    /// The symbol as a scene file spells it.
    pub fn as_str(self) -> &'static str {
        &self.0.written
    }
}

/// `"arena::enemy"` is a symbol in a package. Both `":speed"` and `"speed"` are the keyword.
impl From<&str> for Symbol {
    fn from(spelling: &str) -> Self {
        if let Some(symbol) =
            TABLE.read().unwrap_or_else(PoisonError::into_inner).by_spelling.get(spelling)
        {
            return *symbol;
        }
        let (package, name) = spelling.split_once(':').unwrap_or(("", spelling));
        let symbol = Self::new(Some(package), name.strip_prefix(':').unwrap_or(name));
        TABLE
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .by_spelling
            .insert(spelling.into(), symbol);
        symbol
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

/// By address, so never iterate a map of symbols where the order shows.
impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A symbol for a `static`, interned at its first use.
pub struct StaticSymbol {
    spelling: &'static str,
    symbol: OnceLock<Symbol>,
}

impl StaticSymbol {
    pub const fn new(spelling: &'static str) -> Self {
        Self { spelling, symbol: OnceLock::new() }
    }

    #[inline]
    pub fn get(&self) -> Symbol {
        *self.symbol.get_or_init(|| self.spelling.into())
    }
}
