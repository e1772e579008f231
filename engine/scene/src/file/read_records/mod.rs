//! A scene or resource file to records. It needs no classes, and keeps all that the file says.

mod nodes;

use std::path::Path;

use rustc_hash::FxHashMap;

use super::lexer::{Lexer, Token};
use super::places::{Offsets, Subject};
use super::read_value::ValueContext;
use crate::{
    ConnectionRecord, Fields, Name, NodeLink, ProjectPath, RecordId, Records, ResourceRecord,
    Result, Stored, Symbol, check_name,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum FileKind {
    #[default]
    Scene,
    /// Its root is a resource's class and properties, with no name and no children.
    Resource,
}

impl FileKind {
    pub(super) fn header(self) -> &'static str {
        match self {
            Self::Scene => ";;;; A Pyssel scene file.  -*- mode: lisp -*-",
            Self::Resource => ";;;; A Pyssel resource file.  -*- mode: lisp -*-",
        }
    }
}

/// `file` only names the text in errors.
pub fn read_records(text: &str, file: &Path) -> Result<Records> {
    let mut reader = Reader::new(text, file, None)?;
    reader.file()?;
    Ok(reader.records)
}

/// Those that can be read, if the file has an error.
pub(super) fn read_offsets(text: &str, file: &Path) -> Offsets {
    let Ok(mut reader) = Reader::new(text, file, Some(Vec::new())) else { return Vec::new() };
    let _ = reader.file();
    reader.offsets.unwrap_or_default()
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    records: Records,
    values: ValueContext,
    offsets: Option<Offsets>,
    /// Where each record's head starts, for an error about its name.
    heads: Vec<usize>,
    /// Gathers a head's properties, so that each record allocates once.
    fields: Vec<(Symbol, Stored)>,
    /// For each name, the offset of the last list that had it: a repeat shows in one look-up.
    last_list_of: FxHashMap<Symbol, usize>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, file: &'a Path, offsets: Option<Offsets>) -> Result<Self> {
        let (values, heads, fields, last_list_of) = Default::default();
        Ok(Self {
            lexer: Lexer::new(text, file)?,
            records: Records::empty(),
            values,
            offsets,
            heads,
            fields,
            last_list_of,
        })
    }

    fn file(&mut self) -> Result<()> {
        self.lexer.open("(:scene …)")?;
        let start = self.lexer.offset;
        self.records.kind = match self.lexer.keyword(":scene")?.name() {
            "scene" => FileKind::Scene,
            "resource" => FileKind::Resource,
            other => return self.fail(start, format!("this is a :{other} file, not a scene")),
        };
        let header = self.records.kind.header();
        let is_header = |text: &str| {
            text.split_whitespace()
                .map(str::to_lowercase)
                .eq(header.split_whitespace().map(str::to_lowercase))
        };
        self.lexer.comments.retain(|(_, text)| !is_header(text));

        let mut seen = Vec::new();
        while self.lexer.token != Token::Close {
            let section = self.new_key(&mut seen, ":format, :resources, :root or :connections")?;
            match section.0.name() {
                "format" => self.lexer.format_version()?,
                "resources" => self.list("a list of resources", Self::resource)?,
                "connections" => self.list("a list of connections", Self::connection)?,
                "root" => {
                    self.records.comments.extend(self.lexer.take_comments(section.1));
                    self.node(None, false, 1)?;
                }
                _ => return self.fail(section.1, format!("a scene has no section {}", section.0)),
            }
        }
        self.lexer.close()?;
        self.lexer.expect_end()?;
        self.records.comments.extend(self.lexer.take_comments(usize::MAX));
        for required in ["format", "root"] {
            if !seen.contains(&Symbol::keyword(required)) {
                return self.fail(start, format!("the file has no :{required}"));
            }
        }
        self.check_resources_are_defined()?;
        if let Some(number) = super::find_too_deep_resource(&self.records) {
            let offset = self.values.resources_used.get(&number).copied();
            return self.fail(offset.unwrap_or(start), super::resources_too_deep());
        }
        self.records.anchor_links(self.values.has_node_links);
        Ok(())
    }

    fn check_resources_are_defined(&self) -> Result<()> {
        let used = self.values.resources_used.iter();
        let undefined = used.filter(|(number, _)| !self.records.resources.contains_key(number));
        match undefined.min_by_key(|(_, offset)| **offset) {
            Some((number, &offset)) => {
                self.fail(offset, format!("resource {number} is not in :resources"))
            }
            None => Ok(()),
        }
    }

    /// `(1 :file "a.png")` or `(1 :embedded (class property value …))`
    fn resource(&mut self) -> Result<()> {
        let start = self.lexer.offset;
        self.lexer.count_value()?;
        self.lexer.open("a resource, as (1 :file \"art/a.png\")")?;
        let number = self.lexer.integer("a resource's number")?;
        self.note(Subject::Resource(number), None, start);
        let offset = self.lexer.offset;
        let resource = match self.lexer.keyword(":file or :embedded")?.name() {
            "file" => {
                let offset = self.lexer.offset;
                let path = ProjectPath::new(&self.lexer.path()?);
                ResourceRecord::File(path.map_err(|error| error.at(self.lexer.place(offset)))?)
            }
            "embedded" => {
                self.lexer.open("(class property value …)")?;
                let class = self.lexer.symbol("a resource's class")?;
                self.values.holder = None;
                ResourceRecord::Embedded {
                    class,
                    fields: self.fields(Subject::Resource(number), None)?,
                }
            }
            _ => return self.fail(offset, "a resource is :file or :embedded"),
        };
        if self.records.resources.insert(number, resource).is_some() {
            return self.fail(start, format!("two resources have the number {number}"));
        }
        self.lexer.close()
    }

    /// `("enemy" arena::died "." arena::cheer)`
    fn connection(&mut self) -> Result<()> {
        self.note(Subject::Connection(self.records.connections.len()), None, self.lexer.offset);
        let lexer = &mut self.lexer;
        lexer.count_value()?;
        lexer.open("a connection, as (\"source\" signal \"target\" function)")?;
        let source = NodeLink { record: RecordId::FIRST, rest: lexer.path()?.into() };
        let signal = lexer.symbol("a signal")?;
        let target = NodeLink { record: RecordId::FIRST, rest: lexer.path()?.into() };
        let handler = lexer.symbol("a method or function")?;
        self.records.connections.push(ConnectionRecord { source, signal, target, handler });
        lexer.close()
    }

    /// Properties and their values up to and past the `)`. A `:name` goes to `name`, if given.
    fn fields(
        &mut self,
        subject: Subject,
        mut name: Option<&mut Option<Name>>,
    ) -> Result<Fields<Stored>> {
        let list = self.lexer.offset;
        while self.lexer.token != Token::Close {
            let key_offset = self.lexer.offset;
            let key = self.lexer.keyword("a property, as :position, or \")\"")?;
            let offset = self.lexer.offset;
            let is_repeat = match &mut name {
                Some(name) if key.name() == "name" => {
                    let text = self.lexer.string("the node's name in quotes")?;
                    check_name(&text).map_err(|error| error.at(self.lexer.place(offset)))?;
                    name.replace(text.into()).is_some()
                }
                _ => {
                    let is_repeat = self.last_list_of.insert(key, list) == Some(list);
                    self.note(subject, Some(key), offset);
                    self.fields.push((key, self.values.value(&mut self.lexer)?));
                    is_repeat
                }
            };
            if is_repeat {
                return self.fail(key_offset, format!("{key} is given twice"));
            }
        }
        if let Subject::Record(id) = subject {
            self.keep_comments(id, self.lexer.offset);
        }
        self.lexer.advance()?;
        Ok(self.fields.drain(..).collect())
    }

    fn list(&mut self, wanted: &str, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.lexer.open_list(wanted)? {
            while !self.lexer.eat(Token::Close)? {
                item(self)?;
            }
        }
        Ok(())
    }

    /// A keyword that is not among `seen`, with its offset.
    fn new_key(&mut self, seen: &mut Vec<Symbol>, wanted: &str) -> Result<(Symbol, usize)> {
        let offset = self.lexer.offset;
        let key = self.lexer.keyword(wanted)?;
        if seen.contains(&key) {
            return self.fail(offset, format!("{key} is given twice"));
        }
        seen.push(key);
        Ok((key, offset))
    }

    fn keep_comments(&mut self, id: RecordId, before: usize) {
        if self.lexer.comments.first().is_some_and(|(offset, _)| *offset < before) {
            self.records[id].comments_mut().extend(self.lexer.take_comments(before));
        }
    }

    fn note(&mut self, subject: Subject, property: Option<Symbol>, offset: usize) {
        if let Some(offsets) = &mut self.offsets {
            offsets.push(((subject, property), offset));
        }
    }

    fn fail<T>(&self, offset: usize, cause: impl std::fmt::Display) -> Result<T> {
        Err(self.lexer.error_at(offset, cause))
    }
}
