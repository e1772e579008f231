//! Text to tokens, and errors with their place.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::places::place_at;
use super::{FORMAT, MAX_SYMBOLS, MAX_VALUES, atoms, too_many_values};
use crate::{Error, Place, Result, Symbol, Value};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    /// A number or a symbol.
    Atom(&'a str),
    /// What stands between the quotes, escapes and all.
    Text(&'a str),
    End,
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    file: &'a Path,
    /// The token that comes next, and where it starts and ends.
    pub token: Token<'a>,
    pub offset: usize,
    end: usize,
    /// Comments that were passed and that no one has taken, with their offsets.
    pub comments: Vec<(usize, &'a str)>,
    /// Spares the shared table's lock, and the parsing.
    symbols: FxHashMap<&'a str, Symbol>,
    values: usize,
}

/// The bytes that end an atom's plain run.
static ENDS_ATOM: [bool; 256] = {
    let mut table = [false; 256];
    let (ends, mut index) = (b" \t\r\n\x0c()\";'`,|\\\xc2", 0);
    while index < ends.len() {
        table[ends[index] as usize] = true;
        index += 1;
    }
    table
};

/// Web pages and word processors put it where a space was typed.
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, file: &'a Path) -> Result<Self> {
        let (comments, symbols) = Default::default();
        let mut lexer =
            Self { text, file, token: Token::End, offset: 0, end: 0, comments, symbols, values: 0 };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn place(&self, offset: usize) -> Place {
        place_at(self.file, self.text, offset)
    }

    #[cold]
    pub fn error_at(&self, offset: usize, cause: impl Display) -> Error {
        Error::new(cause.to_string()).at(self.place(offset))
    }

    #[cold]
    pub fn unexpected(&self, wanted: impl Display) -> Error {
        let found = match self.token {
            Token::End if self.text.trim().is_empty() => {
                return self.error_at(0, "the file is empty");
            }
            Token::End => {
                let cause = format_args!("the file is cut off: it ends where {wanted} should be");
                return self.error_at(self.offset, cause);
            }
            Token::Open => "\"(\"".into(),
            Token::Close => "\")\"".into(),
            Token::Atom(_) | Token::Text(_) => {
                self.text[self.offset..self.end].chars().take(40).collect::<String>()
            }
        };
        self.error_at(self.offset, format_args!("expected {wanted}, but found {found}"))
    }

    /// Called for each thing that is kept, before it is.
    #[inline]
    pub fn count_value(&mut self) -> Result<()> {
        self.values += 1;
        match self.values > MAX_VALUES {
            true => Err(self.error_at(self.offset, too_many_values())),
            false => Ok(()),
        }
    }

    pub fn advance(&mut self) -> Result<()> {
        let bytes = self.text.as_bytes();
        let mut at = self.end;
        let (token, end) = loop {
            match bytes.get(at) {
                Some(b' ' | b'\n' | b'\r' | b'\t' | b'\x0c') => at += 1,
                Some(b'(') => break (Token::Open, at + 1),
                Some(b')') => break (Token::Close, at + 1),
                Some(b'"') => {
                    let end = self.closing(at, b'"', "string")?;
                    break (Token::Text(&self.text[at + 1..end - 1]), end);
                }
                Some(b';' | b'#') => at = self.comment(at)?,
                Some(b'\'' | b'`' | b',') => return Err(self.reader_macro(at, 1)),
                Some(0xc2) if bytes[at..].starts_with(NO_BREAK_SPACE) => at += NO_BREAK_SPACE.len(),
                Some(b'<' | b'=' | b'>') if self.is_conflict_marker(at) => {
                    let cause = "git left a conflict marker here; resolve the merge first";
                    return Err(self.error_at(at, cause));
                }
                Some(_) => {
                    let end = self.atom_end(at)?;
                    break (Token::Atom(&self.text[at..end]), end);
                }
                None => break (Token::End, at),
            }
        };
        (self.token, self.offset, self.end) = (token, at, end);
        Ok(())
    }

    #[inline]
    fn atom_end(&self, mut at: usize) -> Result<usize> {
        let bytes = self.text.as_bytes();
        loop {
            at += bytes[at..].iter().take_while(|&&byte| !ENDS_ATOM[usize::from(byte)]).count();
            match bytes.get(at) {
                Some(b'|') => at = self.closing(at, b'|', "quoted symbol")?,
                Some(b'\\') => at = (at + 2).min(bytes.len()),
                Some(0xc2) if !bytes[at..].starts_with(NO_BREAK_SPACE) => at += 1,
                _ => return Ok(at),
            }
        }
    }

    /// The offset after the `quote` that closes the one at `start`.
    #[inline]
    fn closing(&self, start: usize, quote: u8, what: &str) -> Result<usize> {
        let mut at = start + 1;
        while let Some(&byte) = self.text.as_bytes().get(at) {
            at += if byte == b'\\' { 2 } else { 1 };
            if byte == quote {
                return Ok(at);
            }
        }
        Err(self.error_at(start, format_args!("the file is cut off: this {what} never ends")))
    }

    /// Keeps the comment at `start`, and returns the offset after it.
    fn comment(&mut self, start: usize) -> Result<usize> {
        let rest = &self.text.as_bytes()[start..];
        let length = match rest {
            [b';', ..] => rest.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count(),
            [b'#', b'|', ..] => {
                let (mut depth, mut length) = (1, 2);
                while depth > 0 {
                    match rest[length..] {
                        [b'|', b'#', ..] => (depth, length) = (depth - 1, length + 2),
                        [b'#', b'|', ..] => (depth, length) = (depth + 1, length + 2),
                        [_, ..] => length += 1,
                        [] => {
                            let cause = "the file is cut off: this comment never ends";
                            return Err(self.error_at(start, cause));
                        }
                    }
                }
                length
            }
            _ => return Err(self.reader_macro(start, 2)),
        };
        self.count_value()?;
        self.comments.push((start, &self.text[start..start + length]));
        Ok(start + length)
    }

    /// The comments that start before `offset`.
    pub fn take_comments(&mut self, offset: usize) -> impl Iterator<Item = String> {
        let count = self.comments.partition_point(|(start, _)| *start < offset);
        self.comments.drain(..count).map(|(_, text)| text.trim_end().replace("\r\n", "\n"))
    }

    fn reader_macro(&self, at: usize, length: usize) -> Error {
        let spelling: String = self.text[at..].chars().take(length).collect();
        let cause = format_args!("\"{spelling}\" is a reader macro, which a file cannot hold");
        self.error_at(at, cause)
    }

    fn is_conflict_marker(&self, at: usize) -> bool {
        let (before, rest) = self.text.split_at(at);
        (before.is_empty() || before.ends_with(['\n', '\r']))
            && ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker))
    }

    /// Passes `token` if it comes next.
    #[inline]
    pub fn eat(&mut self, token: Token) -> Result<bool> {
        let is_next = std::mem::discriminant(&self.token) == std::mem::discriminant(&token);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    #[inline]
    pub fn open(&mut self, wanted: &str) -> Result<()> {
        if self.eat(Token::Open)? { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    #[inline]
    pub fn close(&mut self) -> Result<()> {
        if self.eat(Token::Close)? { Ok(()) } else { Err(self.unexpected("\")\"")) }
    }

    /// Opens a list, and returns false if it is spelt `nil`.
    pub fn open_list(&mut self, wanted: &str) -> Result<bool> {
        if matches!(self.token, Token::Atom(atom) if atom.eq_ignore_ascii_case("nil")) {
            self.advance()?;
            return Ok(false);
        }
        self.open(wanted).map(|()| true)
    }

    /// Reads each item of a list with `item`.
    pub fn list(
        &mut self,
        wanted: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.open_list(wanted)? {
            while !self.eat(Token::Close)? {
                self.count_value()?;
                item(self)?;
            }
        }
        Ok(())
    }

    /// The number that comes next, without passing it.
    #[inline]
    pub fn peek_number<R>(&self) -> Result<Option<Value<R>>> {
        let Token::Atom(atom) = self.token else { return Ok(None) };
        atoms::parse_number(atom).transpose().map_err(|error| error.at(self.place(self.offset)))
    }

    #[inline]
    pub fn real(&mut self) -> Result<f64> {
        let real = self.peek_number::<()>()?.and_then(|number| number.as_real());
        let real = real.ok_or_else(|| self.unexpected("a number"))?;
        self.advance().map(|()| real)
    }

    pub fn integer<N: TryFrom<i64>>(&mut self, wanted: &str) -> Result<N> {
        match self.peek_number::<()>()? {
            Some(Value::Integer(n)) if let Ok(n) = N::try_from(n) => self.advance().map(|()| n),
            _ => Err(self.unexpected(wanted)),
        }
    }

    #[inline]
    pub fn symbol(&mut self, wanted: &str) -> Result<Symbol> {
        let Token::Atom(atom) = self.token else { return Err(self.unexpected(wanted)) };
        let symbol = match self.symbols.get(atom) {
            Some(symbol) => *symbol,
            None if self.peek_number::<()>()?.is_some() => return Err(self.unexpected(wanted)),
            None if self.symbols.len() == MAX_SYMBOLS => {
                let cause =
                    format!("the file is past the limit of {MAX_SYMBOLS} different symbols");
                return Err(self.error_at(self.offset, cause));
            }
            None => {
                let symbol =
                    atoms::parse_symbol(atom).map_err(|e| e.at(self.place(self.offset)))?;
                *self.symbols.entry(atom).or_insert(symbol)
            }
        };
        self.advance().map(|()| symbol)
    }

    #[inline]
    pub fn keyword(&mut self, wanted: &str) -> Result<Symbol> {
        match self.token {
            Token::Atom(atom) if atom.starts_with(':') => self.symbol(wanted),
            _ => Err(self.unexpected(wanted)),
        }
    }

    #[inline]
    pub fn string(&mut self, wanted: &str) -> Result<Cow<'a, str>> {
        self.text_token(wanted, false)
    }

    /// A string in which a lone `\`, as Windows users type in a path, stands for itself.
    pub fn path(&mut self) -> Result<Cow<'a, str>> {
        self.text_token("a path in quotes", true)
    }

    #[inline]
    fn text_token(&mut self, wanted: &str, keep_lone_backslash: bool) -> Result<Cow<'a, str>> {
        let Token::Text(raw) = self.token else { return Err(self.unexpected(wanted)) };
        self.advance()?;
        if !raw.bytes().any(|byte| matches!(byte, b'\\' | b'\r')) {
            return Ok(raw.into());
        }
        let mut text = String::with_capacity(raw.len());
        let mut characters = raw.chars().peekable();
        while let Some(character) = characters.next() {
            match (character, characters.peek()) {
                ('\\', Some('\\' | '"' | '\r')) => text.extend(characters.next()),
                ('\\', _) if !keep_lone_backslash => text.extend(characters.next()),
                ('\r', Some('\n')) => {}
                _ => text.push(character),
            }
        }
        Ok(text.into())
    }

    /// Reads the number after `:format`.
    pub fn format_version(&mut self) -> Result<()> {
        let offset = self.offset;
        match self.integer("a format number")? {
            FORMAT => Ok(()),
            newer @ FORMAT.. => Err(self.error_at(
                offset,
                format_args!(
                    "this is :format {newer}, from a newer Pyssel; this one reads format {FORMAT}"
                ),
            )),
            other => Err(self.error_at(offset, format_args!("there is no :format {other}"))),
        }
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.token == Token::End { Ok(()) } else { Err(self.unexpected("the end of the file")) }
    }
}
