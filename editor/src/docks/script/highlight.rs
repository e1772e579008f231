//! Colours for Luau source. It need not be valid: it is being typed.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};

use crate::theme;

const KEYWORDS: [&str; 24] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "export", "for", "function", "if",
    "in", "local", "not", "or", "repeat", "return", "then", "type", "until", "while", "true",
    "false", "nil",
];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Keyword,
    Comment,
    Text,
    Number,
    Call,
    TypeName,
}

impl Kind {
    fn color(self) -> Color32 {
        match self {
            Self::Plain => theme::colors().text,
            Self::Keyword => theme::colors().guide,
            Self::Comment => theme::colors().text_weak,
            Self::Text => theme::colors().good,
            Self::Number => theme::colors().family_resource,
            Self::Call => theme::colors().family_2d,
            Self::TypeName => theme::colors().family_game,
        }
    }
}

/// `marked` are ranges of bytes, in order, each with a ground to put behind it.
pub fn layout(
    source: &str,
    font: &FontId,
    line_height: f32,
    marked: &[(Range<usize>, Color32)],
) -> LayoutJob {
    let (mut job, mut at, mut marked) = (LayoutJob::default(), 0, marked.iter().peekable());
    for (kind, length) in tokens(source) {
        let end = at + length;
        while at < end {
            while marked.next_if(|(mark, _)| mark.end <= at).is_some() {}
            let (stop, background) = match marked.peek() {
                Some((mark, ground)) if mark.start <= at => (mark.end.min(end), *ground),
                next => (next.map_or(end, |(mark, _)| mark.start.min(end)), Color32::TRANSPARENT),
            };
            let format = TextFormat {
                background,
                line_height: Some(line_height),
                ..TextFormat::simple(font.clone(), kind.color())
            };
            job.append(&source[at..stop], 0.0, format);
            at = stop;
        }
    }
    if source.is_empty() {
        job.append("", 0.0, TextFormat::simple(font.clone(), theme::colors().text));
    }
    job
}

/// Each token's kind and length. Together they cover the source.
fn tokens(mut rest: &str) -> impl Iterator<Item = (Kind, usize)> {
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
