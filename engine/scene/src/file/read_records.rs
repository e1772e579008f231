//! A scene or resource file to records. It needs no classes, and keeps all that the file says.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Lexer, Token};
use super::places::{Offsets, Subject};
use super::read_value::ValueContext;
use super::{MAX_NODE_DEPTH, MAX_NODES};
use crate::{
    ConnectionRecord, Fields, Name, NameCounter, NodeLink, ProjectPath, Record, RecordId,
    RecordKind, Records, ResourceRecord, Result, Stored, Symbol, check_name,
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
        lexer.open("a connection, as (\"source\" signal \"target\" function)")?;
        let source = NodeLink { record: RecordId::FIRST, rest: lexer.path()?.into() };
        let signal = lexer.symbol("a signal")?;
        let target = NodeLink { record: RecordId::FIRST, rest: lexer.path()?.into() };
        let handler = lexer.symbol("a method or function")?;
        self.records.connections.push(ConnectionRecord { source, signal, target, handler });
        lexer.close()
    }

    /// A head, or `(head option value …)`.
    fn node(
        &mut self,
        parent: Option<RecordId>,
        is_change: bool,
        depth: usize,
    ) -> Result<RecordId> {
        let mut start = self.lexer.offset;
        if depth > MAX_NODE_DEPTH {
            return self
                .fail(start, format!("nodes are nested past the limit of {MAX_NODE_DEPTH} deep"));
        }
        if self.heads.len() == MAX_NODES {
            return self.fail(start, format!("the scene is past the limit of {MAX_NODES} nodes"));
        }
        self.lexer.open(if is_change {
            "a change, as (\"path\" property value)"
        } else {
            "a node"
        })?;
        let has_options = self.lexer.token == Token::Open && self.records.kind == FileKind::Scene;
        if has_options {
            start = self.lexer.offset;
            self.lexer.advance()?;
        }
        let id = self.head(parent, is_change, start)?;
        let mut seen = Vec::new();
        while has_options && self.lexer.token != Token::Close {
            self.option(id, &mut seen, depth)?;
        }
        // A comment within a node moves above it.
        if has_options {
            self.keep_comments(id, self.lexer.offset);
            self.lexer.advance()?;
        }
        Ok(id)
    }

    fn head(
        &mut self,
        parent: Option<RecordId>,
        is_change: bool,
        start: usize,
    ) -> Result<RecordId> {
        let (kind, mut name) = if is_change {
            let path = self.lexer.path()?;
            if path.starts_with('/') || path.split('/').any(|step| matches!(step, "" | "." | ".."))
            {
                return self.fail(
                    start,
                    format!("\"{path}\" is not a path to a node inside the instance"),
                );
            }
            (RecordKind::Change, Some(path.into()))
        } else {
            let class = self.lexer.symbol("a class or :instance")?;
            match class.as_str() {
                ":instance" => {
                    (RecordKind::Instance(self.values.resource_number(&mut self.lexer)?), None)
                }
                _ if class.is_keyword() => {
                    return self
                        .fail(start, format!("expected a class or :instance, but found {class}"));
                }
                _ => (RecordKind::Class(class), None),
            }
        };
        let id = self.records.add(Record::new(kind, Name::default()));
        self.heads.push(start);
        self.note(Subject::Record(id), None, start);
        let is_node = self.records.kind == FileKind::Scene;
        self.values.holder = is_node.then_some(id);
        let name_slot = (is_node && !is_change).then_some(&mut name);
        let fields = self.fields(Subject::Record(id), name_slot)?;
        let record = &mut self.records[id];
        (record.parent, record.fields, record.name) = (parent, fields, name.unwrap_or_default());
        if parent.is_none() && is_node && record.name.is_empty() {
            self.records[id].name = self.records.default_name(kind);
        }
        Ok(id)
    }

    fn option(&mut self, id: RecordId, seen: &mut Vec<Symbol>, depth: usize) -> Result<()> {
        let (option, offset) = self.new_key(seen, ":groups, :meta, :changes or :children")?;
        match option.name() {
            "groups" => self.list("a list of groups", |reader| {
                let group = reader.lexer.symbol("a group, as :enemies")?;
                reader.records[id].groups_mut().push(group);
                Ok(())
            }),
            "meta" if self.lexer.open_list("(name value …)")? => {
                self.values.holder = Some(id);
                while !self.lexer.eat(Token::Close)? {
                    let name_offset = self.lexer.offset;
                    let name = self.lexer.symbol("the name of some metadata")?;
                    if self.last_list_of.insert(name, offset) == Some(offset) {
                        return self.fail(name_offset, format!("{name} is given twice"));
                    }
                    self.fields.push((name, self.values.value(&mut self.lexer)?));
                }
                *self.records[id].meta_mut() = self.fields.drain(..).collect();
                Ok(())
            }
            "meta" => Ok(()),
            "changes" => self.list("a list of changes", |reader| {
                if !matches!(reader.records[id].kind, RecordKind::Instance(_)) {
                    return reader.fail(offset, "only an instance has :changes");
                }
                let change = reader.node(Some(id), true, depth + 1)?;
                reader.records[id].changes_mut().push(change);
                Ok(())
            }),
            "children" => {
                self.list("a list of nodes", |reader| {
                    let child = reader.node(Some(id), false, depth + 1)?;
                    reader.records[id].children.push(child);
                    Ok(())
                })?;
                self.settle_names(id)
            }
            _ => self.fail(
                offset,
                format!("a node has no option {option}; a property goes in its head"),
            ),
        }
    }

    /// Refuses two children of one name, which no path could tell apart, and names the nameless.
    fn settle_names(&mut self, parent: RecordId) -> Result<()> {
        let children = &self.records[parent].children;
        let mut names = FxHashSet::with_capacity_and_hasher(children.len(), Default::default());
        let mut nameless = Vec::new();
        for &child in children {
            match self.records[child].name.as_str() {
                "" => nameless.push(child),
                name if names.insert(name) => {}
                name => {
                    let cause =
                        format!("two children of one node are named \"{name}\"; rename one");
                    return self.fail(self.heads[child.index()], cause);
                }
            }
        }
        if nameless.is_empty() {
            return Ok(());
        }
        let mut names: FxHashSet<Name> = names.into_iter().map(Name::from).collect();
        let mut counter = NameCounter::default();
        for child in nameless {
            let mut name = self.records.default_name(self.records[child].kind);
            if names.contains(&name) {
                name = counter.next(&name, |name| names.contains(name));
            }
            names.insert(name.clone());
            self.records[child].name = name;
        }
        Ok(())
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
