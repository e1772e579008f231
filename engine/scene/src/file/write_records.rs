//! Records to text, in the one layout, so that the same scene always gives the same bytes.

use std::fmt::Write;

use super::cells::{too_many_cells, write_cells};
use super::{
    FORMAT, FileKind, MAX_FILE_BYTES, MAX_SYMBOLS, MAX_VALUES, too_many_values, write_string,
    write_value,
};
use crate::{
    Cells, Error, Link, RecordId, RecordKind, Records, ResourceRecord, Result, Stored, Symbol,
    Value, refuse,
};

const WIDTH: usize = 100;

pub fn write_records(records: &Records) -> String {
    let mut writer =
        Writer { records, out: String::new(), breaks: Vec::new(), scratch: String::new() };
    writer.file();
    writer.out
}

impl Records {
    /// The text for a file, unless it is past a limit and so could not be opened again.
    pub fn text_to_save(&self) -> Result<String> {
        fn chunks_in(value: &Stored) -> usize {
            match value {
                Value::Cells(cells) => cells.chunks().len(),
                Value::List(items) => items.iter().map(chunks_in).sum(),
                _ => 0,
            }
        }
        let values = self.descendants(self.root()).flat_map(|id| self[id].values());
        if values.map(chunks_in).sum::<usize>() > Cells::MAX_CHUNKS {
            return Err(Error::new(too_many_cells()));
        }
        if self.count_values() > MAX_VALUES {
            return Err(Error::new(too_many_values()));
        }
        let text = write_records(self);
        if text.len() as u64 > MAX_FILE_BYTES {
            refuse!("it would be over the limit of {} MiB a file", MAX_FILE_BYTES >> 20);
        }
        // A file has no more symbols than the program has, so they seldom need counting.
        if Symbol::count() >= MAX_SYMBOLS {
            super::read_records(&text, "".as_ref()).map_err(|error| Error::new(error.cause()))?;
        }
        Ok(text)
    }

    /// As the reader will count them, with the header among the comments.
    fn count_values(&self) -> usize {
        fn within(value: &Stored) -> usize {
            1 + if let Value::List(items) = value { items.iter().map(within).sum() } else { 0 }
        }
        let nodes = self.descendants(self.root()).map(|id| &self[id]).map(|node| {
            node.values().map(within).sum::<usize>() + node.groups().len() + node.comments().len()
        });
        let resources = self.resources.values().map(|resource| match resource {
            ResourceRecord::File(_) => 1,
            ResourceRecord::Embedded { fields, .. } => {
                1 + fields.iter().map(|(_, value)| within(value)).sum::<usize>()
            }
        });
        nodes.chain(resources).sum::<usize>() + self.connections.len() + self.comments.len() + 1
    }
}

/// Each method that takes a `column` starts writing there.
struct Writer<'a> {
    records: &'a Records,
    out: String,
    /// Where the open lists' items were put on new lines, innermost list last.
    breaks: Vec<usize>,
    scratch: String,
}

/// A list that is being written with one item on each line.
struct OpenList {
    start: usize,
    column: usize,
    first_break: usize,
}

impl Writer<'_> {
    fn file(&mut self) {
        let records = self.records;
        self.out.extend([records.kind.header(), "\n"]);
        self.comments(&records.comments, 0);
        _ = write!(self.out, "(:{}\n :format {FORMAT}", records.kind);
        if !records.resources.is_empty() {
            self.out.push_str("\n :resources ");
            self.list(
                " :resources ".len(),
                &records.resources,
                |writer, (number, resource), column| {
                    writer.resource(*number, resource, column);
                },
            );
        }
        self.out.push_str("\n :root\n ");
        self.node(records.root(), 1);
        if !records.connections.is_empty() {
            self.out.push_str("\n :connections ");
            self.list(" :connections ".len(), &records.connections, |writer, connection, _| {
                let out = &mut writer.out;
                out.push('(');
                write_string(out, &records.link_path(records.root(), &connection.source));
                out.extend([" ", connection.signal.as_str(), " "]);
                write_string(out, &records.link_path(records.root(), &connection.target));
                out.extend([" ", connection.handler.as_str(), ")"]);
            });
        }
        self.out.push_str(")\n");
    }

    fn resource(&mut self, number: u32, resource: &ResourceRecord, column: usize) {
        let start = self.out.len();
        match resource {
            ResourceRecord::File(path) => {
                _ = write!(self.out, "({number} :file ");
                write_string(&mut self.out, path.as_str());
            }
            ResourceRecord::Embedded { class, fields } => {
                _ = write!(self.out, "({number} :embedded ");
                let head = self.open(column + self.out.len() - start);
                self.out.push_str(class.as_str());
                self.fields(&head, self.records.root(), fields);
                self.close(head);
            }
        }
        self.out.push(')');
    }

    fn node(&mut self, id: RecordId, column: usize) {
        let record = &self.records[id];
        self.comments(record.comments(), column);
        let (groups, meta) = (record.groups(), record.meta());
        let changes: Vec<_> =
            record.changes().iter().filter(|&&id| !self.records[id].says_nothing()).collect();
        if groups.is_empty() && meta.is_empty() && changes.is_empty() && record.children.is_empty()
        {
            return self.head(id, column);
        }
        let column = column + 1;
        self.out.push('(');
        self.head(id, column);
        if !groups.is_empty() {
            self.new_line(column);
            self.out.push_str(":groups ");
            self.line_list(groups, |writer, group| writer.out.push_str(group.as_str()));
        }
        if !meta.is_empty() {
            self.new_line(column);
            self.out.push_str(":meta ");
            self.list(column + ":meta ".len(), meta, |writer, field, _| writer.field(id, field));
        }
        if !changes.is_empty() {
            self.new_line(column);
            self.out.push_str(":changes ");
            self.list(column + ":changes ".len(), changes, |writer, change, at| {
                writer.node(*change, at)
            });
        }
        if !record.children.is_empty() {
            self.new_line(column);
            self.out.push_str(":children");
            self.new_line(column);
            self.out.push('(');
            for (index, child) in record.children.iter().enumerate() {
                if index > 0 {
                    self.new_line(column + 1);
                }
                self.node(*child, column + 1);
            }
            self.out.push(')');
        }
        self.out.push(')');
    }

    fn head(&mut self, id: RecordId, column: usize) {
        let record = &self.records[id];
        let head = self.open(column);
        match record.kind {
            RecordKind::Class(class) => self.out.push_str(class.as_str()),
            RecordKind::Instance(number) => _ = write!(self.out, ":instance {number}"),
            RecordKind::Change => write_string(&mut self.out, &record.name),
        }
        if record.kind != RecordKind::Change && self.records.kind == FileKind::Scene {
            self.next_item(&head);
            self.out.push_str(":name ");
            write_string(&mut self.out, &record.name);
        }
        self.fields(&head, id, &record.fields);
        self.close(head);
    }

    fn fields(&mut self, head: &OpenList, holder: RecordId, fields: &[(Symbol, Stored)]) {
        for field in fields {
            self.next_item(head);
            self.field(holder, field);
        }
    }

    fn field(&mut self, holder: RecordId, (name, value): &(Symbol, Stored)) {
        self.out.extend([name.as_str(), " "]);
        match value {
            Value::Cells(cells) => {
                let indent = format!("\n{}", " ".repeat(self.indent() + 2));
                write_cells(&mut self.out, cells, |out| out.push_str(&indent));
            }
            // A table, such as a sheet's tiles: a change to one row changes one line.
            Value::List(rows)
                if rows.iter().any(|row| matches!(row, Value::List(_) | Value::Cells(_))) =>
            {
                let list = self.open(self.indent() + name.as_str().len() + 1);
                self.out.push_str(":list");
                for row in rows.iter() {
                    self.next_item(&list);
                    self.value(holder, row);
                }
                self.close(list);
            }
            _ => self.value(holder, value),
        }
    }

    /// Of the line that is being written.
    fn indent(&self) -> usize {
        let line = &self.out[self.out.rfind('\n').map_or(0, |end| end + 1)..];
        line.len() - line.trim_start().len()
    }

    fn value(&mut self, holder: RecordId, value: &Stored) {
        write_value(&mut self.out, value, &mut |out, link| match link {
            Link::Resource(number) => _ = write!(out, "(:resource {number})"),
            Link::Node(link) => {
                out.push_str("(:node ");
                write_string(out, &self.records.link_path(holder, link));
                out.push(')');
            }
        });
    }

    fn comments(&mut self, comments: &[String], column: usize) {
        for comment in comments {
            self.out.push_str(comment);
            self.new_line(column);
        }
    }

    /// On one line if it fits, and otherwise with one item on each.
    fn list<T>(
        &mut self,
        column: usize,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T, usize),
    ) {
        let list = self.open(column);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.next_item(&list);
            }
            write(self, item, column + 1);
        }
        self.close(list);
    }

    fn line_list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.out.push(if index == 0 { '(' } else { ' ' });
            write(self, item);
        }
        self.out.push(')');
    }

    fn open(&mut self, column: usize) -> OpenList {
        self.out.push('(');
        OpenList { start: self.out.len() - 1, column, first_break: self.breaks.len() }
    }

    fn next_item(&mut self, list: &OpenList) {
        self.breaks.push(self.out.len());
        self.new_line(list.column + 1);
    }

    /// Closes the list, and joins its lines if they fit on one.
    fn close(&mut self, list: OpenList) {
        const WIDEST_CHARACTER: usize = 4;
        self.out.push(')');
        let (text, breaks) = (&self.out[list.start..], &self.breaks[list.first_break..]);
        let indents = breaks.len() * (list.column + 1);
        let fits = text.len() - indents <= WIDTH * WIDEST_CHARACTER
            && list.column + text.chars().count() - indents <= WIDTH
            && text.bytes().filter(|&byte| byte == b'\n').count() == breaks.len();
        if fits && let Some(&first) = breaks.first() {
            self.scratch.clear();
            for line in self.out[first + 1..].split('\n') {
                self.scratch.push_str(&line[list.column..]);
            }
            self.out.truncate(first);
            self.out.push_str(&self.scratch);
        }
        self.breaks.truncate(list.first_break);
    }

    fn new_line(&mut self, column: usize) {
        self.out.push('\n');
        const SPACES: &str = "                                ";
        (0..column / SPACES.len()).for_each(|_| self.out.push_str(SPACES));
        self.out.push_str(&SPACES[..column % SPACES.len()]);
    }
}
