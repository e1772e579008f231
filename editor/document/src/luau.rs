//! Luau source as tokens. It need not be valid: it may be being typed.

use std::ops::Range;

const KEYWORDS: [&str; 24] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "export", "for", "function", "if",
    "in", "local", "not", "or", "repeat", "return", "then", "type", "until", "while", "true",
    "false", "nil",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Keyword,
    Comment,
    Text,
    Number,
    Call,
    TypeName,
}

/// Each token's kind and length. Together they cover the source.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = (Kind, usize)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let run = |within: fn(char) -> bool| rest.find(|c| !within(c)).unwrap_or(rest.len());
        let (kind, length) = match first {
            '-' if rest.starts_with("--") => (
                Kind::Comment,
                long_bracket(&rest[2..]).map_or_else(|| run(|c| c != '\n'), |n| n + 2),
            ),
            '[' if let Some(length) = long_bracket(rest) => (Kind::Text, length),
            '"' | '\'' | '`' => (Kind::Text, quoted(rest, first)),
            '0'..='9' => {
                (Kind::Number, run(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_')))
            }
            _ if first.is_alphabetic() || first == '_' => {
                let (word, after) = rest.split_at(run(|c| c.is_alphanumeric() || c == '_'));
                let kind = match () {
                    () if KEYWORDS.contains(&word) => Kind::Keyword,
                    () if first.is_uppercase() => Kind::TypeName,
                    () if after.starts_with('(') => Kind::Call,
                    () => Kind::Plain,
                };
                (kind, word.len())
            }
            _ => (Kind::Plain, first.len_utf8()),
        };
        rest = &rest[length..];
        Some((kind, length))
    })
}

/// The length of `[[…]]` or `[==[…]==]`, if the text starts with one.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    text[1 + level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(text.find(&close).map_or(text.len(), |at| at + close.len()))
}

/// To the closing quote, or to the end of a line that lacks one.
fn quoted(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' => return at,
            _ if character == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// Each token with its place, less space and comments. The code within a `{…}` of an interpolated
/// string follows that string.
pub(crate) fn code(source: &str) -> Vec<(Kind, Range<usize>)> {
    let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(Some(0..source.len())));
    while let Some(part) = waiting.pop() {
        let mut at = part.start;
        for (kind, length) in tokens(&source[part]) {
            let (place, text) = (at..at + length, &source[at..at + length]);
            if text.starts_with('`') {
                let ends = text.match_indices('}').map(|(end, _)| end);
                waiting.extend(ends.scan(0, |from, end| {
                    let start = text[*from..end].find('{').map_or(end, |open| *from + open + 1);
                    *from = end;
                    Some(at + start..at + end)
                }));
            }
            found.extend(
                (kind != Kind::Comment && !text.trim().is_empty()).then_some((kind, place)),
            );
            at += length;
        }
    }
    found.sort_by_key(|(_, place)| place.start);
    found
}

/// The place of what each quoted string holds.
pub(crate) fn strings(source: &str) -> impl Iterator<Item = Range<usize>> {
    let texts = code(source).into_iter().filter(|(kind, at)| *kind == Kind::Text && at.len() > 1);
    let is_closed =
        |at: &Range<usize>| source.as_bytes()[at.start] == source.as_bytes()[at.end - 1];
    texts.map(|(_, at)| at).filter(is_closed).map(|at| at.start + 1..at.end - 1)
}

/// Each line that has one of the `places`, with its number.
pub(crate) fn lines_at(source: &str, mut places: Vec<usize>) -> Vec<String> {
    places.sort_unstable();
    let (mut places, mut end) = (places.into_iter().peekable(), 0);
    let lines = (1..).zip(source.split_inclusive('\n')).filter(|(_, line)| {
        end += line.len();
        std::iter::from_fn(|| places.next_if(|&at| at < end)).count() > 0
    });
    lines.map(|(number, line)| format!("line {number}: {}", line.trim())).collect()
}

/// Puts each text in its place, and returns the lines that have changed, as they now are.
pub(crate) fn replace(source: &mut String, mut edits: Vec<(Range<usize>, String)>) -> Vec<String> {
    edits.sort_by_key(|(at, _)| at.start);
    let (mut new, mut places, mut done) = (String::new(), Vec::new(), 0);
    for (at, text) in edits {
        if let Some(before) = source.get(done..at.start) {
            places.push(new.len() + before.len());
            new.extend([before, &text]);
            done = at.end;
        }
    }
    *source = new + &source[done..];
    lines_at(source, places)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_token_has_its_kind() {
        let mut source = "local é = f(1.5, \"a\\\"--\") --[[ x\n]] Node [=[ ]] ]=] 'open\n-- end";
        let mut found = Vec::new();
        for (kind, length) in tokens(source) {
            let token;
            (token, source) = source.split_at(length);
            found.extend((kind != Kind::Plain).then_some((kind, token)));
        }
        use Kind::*;
        let expected = [
            (Keyword, "local"),
            (Call, "f"),
            (Number, "1.5"),
            (Text, "\"a\\\"--\""),
            (Comment, "--[[ x\n]]"),
            (TypeName, "Node"),
            (Text, "[=[ ]] ]=]"),
            (Text, "'open"),
            (Comment, "-- end"),
        ];
        assert_eq!(found, expected);
    }
}
