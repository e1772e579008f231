//! A node's head, its options and its children.

use rustc_hash::FxHashSet;

use super::{FileKind, Reader};
use crate::file::lexer::Token;
use crate::file::{MAX_NODE_DEPTH, MAX_NODES, Subject};
use crate::{Name, NameCounter, Record, RecordId, RecordKind, Result, Symbol};

impl Reader<'_> {
    /// A head, or `(head option value …)`.
    pub(super) fn node(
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
                reader.lexer.count_value()?;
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
}
