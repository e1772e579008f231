//! Words, strings and punctuation, and the places of mistakes among them.

use std::cell::Cell;
use std::path::Path;

use pyssel_scene::{Error, Place, Result};

pub struct Lexer<'a> {
    path: &'a Path,
    text: &'a str,
    pub offset: usize,
    /// The last offset whose line and column were asked for, so that no text is counted twice.
    counted: Cell<(usize, (u32, u32))>,
}

impl<'a> Lexer<'a> {
    pub fn new(path: &'a Path, text: &'a str) -> Self {
        Self { path, text, offset: 0, counted: Cell::new((0, (1, 1))) }
    }

    pub fn position(&self, offset: usize) -> (u32, u32) {
        let known = Some(self.counted.get()).filter(|(from, _)| *from <= offset);
        let (from, start) = known.unwrap_or((0, (1, 1)));
        let position = self.text[from..offset].chars().fold(start, |(line, column), next| {
            if next == '\n' { (line + 1, 1) } else { (line, column + 1) }
        });
        self.counted.set((offset, position));
        position
    }

    pub fn error(&self, offset: usize, cause: impl Into<String>) -> Error {
        let position = Some(self.position(offset));
        Error::new(cause).at(Place { file: self.path.to_owned(), position })
    }

    /// The error for what comes next, where `wanted` should.
    pub fn unexpected(&mut self, wanted: &str) -> Error {
        let cause = match self.peek() {
            None => format!("the file ends where {wanted} should come; it may be cut off"),
            Some(_) if self.is_at_conflict() => CONFLICT.into(),
            Some(found) => format!("expected {wanted}, not {found:?}"),
        };
        self.error(self.offset, cause)
    }

    fn is_at_conflict(&self) -> bool {
        ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| self.rest().starts_with(marker))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|next| !is_part(next)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    /// The next character that is neither space nor comment.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            self.take_while(char::is_whitespace);
            match self.rest().chars().next() {
                Some(';') => self.take_while(|next| next != '\n' && next != '\r'),
                next => return next,
            };
        }
    }

    pub fn eat(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.offset += if is_next { mark.len_utf8() } else { 0 };
        is_next
    }

    pub fn expect(&mut self, mark: char) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("'{mark}'"))) }
    }

    /// A name or a number.
    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        self.peek();
        match self.take_while(|next| next.is_alphanumeric() || "_.+-".contains(next)) {
            "" => Err(self.unexpected(wanted)),
            word => Ok(word),
        }
    }

    /// What stands before a line's `=`.
    pub fn key(&mut self) -> Result<String> {
        if self.peek() == Some('"') {
            return self.string();
        }
        if self.is_at_conflict() {
            return Err(self.error(self.offset, CONFLICT));
        }
        let start = self.offset;
        let key = self.take_while(|next| next != '=' && (next == '\t' || !next.is_control()));
        if key.is_empty() || !self.rest().starts_with('=') {
            return Err(self.error(start, "expected a [heading], or a line such as name = value"));
        }
        Ok(key.trim_end().into())
    }

    pub fn string(&mut self) -> Result<String> {
        self.expect('"')?;
        let (start, mut text) = (self.offset - 1, String::new());
        loop {
            text.push_str(self.take_while(|next| !matches!(next, '"' | '\\' | '\r')));
            match self.next_char() {
                Some('"') => return Ok(text),
                Some('\\') => text.extend(self.escape()?),
                // Git changes the line ends within strings too.
                Some(own) => text.extend((!self.rest().starts_with('\n')).then_some(own)),
                None => {
                    return Err(
                        self.error(start, "this string never ends; the file may be cut off")
                    );
                }
            }
        }
    }

    fn next_char(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|next| self.offset += next.len_utf8())
    }

    fn escape(&mut self) -> Result<Option<char>> {
        let start = self.offset - 1;
        let code = match self.next_char() {
            Some('b') => Some(8),
            Some('t') => Some(9),
            Some('n') => Some(10),
            Some('f') => Some(12),
            Some('r') => Some(13),
            Some('u') => self.utf16(),
            Some('U') => self.hexadecimal(6),
            other => return Ok(other),
        };
        let escaped = code.and_then(char::from_u32);
        escaped.map(Some).ok_or_else(|| self.error(start, "this escape is of no character"))
    }

    fn utf16(&mut self) -> Option<u32> {
        let first = self.hexadecimal(4)? as u16;
        if !(0xD800..0xDC00).contains(&first) || !self.rest().starts_with("\\u") {
            return Some(first.into());
        }
        self.offset += 2;
        let pair = [first, self.hexadecimal(4)? as u16];
        char::decode_utf16(pair).next()?.ok().map(u32::from)
    }

    fn hexadecimal(&mut self, digits: usize) -> Option<u32> {
        let code = u32::from_str_radix(self.rest().get(..digits)?, 16).ok()?;
        self.offset += digits;
        Some(code)
    }
}

const CONFLICT: &str = "this is one of git's conflict markers; resolve the conflict first";
