//! One view of an XML element and of a JSON object, which mostly differ only in their names.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use glam::{DVec2, UVec2};
use pyssel_scene::{Color, Error, Place, Result};
use serde_json::Value;

use crate::job::{json_error, resolve};

/// As deep as serde_json goes. The XML parser has no limit of its own, and would use up the stack.
const DEEPEST: usize = 128;
const MOST_XML_NODES: u32 = 20_000_000;
/// Of any length or count, so that sums of them never overflow.
const LARGEST: u32 = 1 << 28;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub file: &'a Path,
    pub form: Form<'a>,
}

#[derive(Clone, Copy)]
pub enum Form<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Value),
}

/// Parses a file's text, whichever of the two it is, and gives its root to `read`.
pub fn parse<T>(file: &Path, text: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    let refusal = |cause: &str| Err(Error::new(cause).in_file(file));
    match text.trim_start().chars().next() {
        None => return refusal("it is empty"),
        Some('<') => {}
        Some(_) => {
            let root = serde_json::from_str(text).map_err(|error| json_error(file, &error))?;
            return read(Element { file, form: Form::Json(&root) });
        }
    }
    if text.contains("<!ENTITY") {
        return refusal("it declares XML entities, which Tiled never writes");
    }
    if nests_too_deep(text) {
        return refusal(&format!("its elements nest deeper than the limit of {DEEPEST}"));
    }
    // Early versions wrote a document type.
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: MOST_XML_NODES,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| xml_error(file, text, &error))?;
    read(Element { file, form: Form::Xml(document.root_element()) })
}

fn xml_error(file: &Path, text: &str, error: &roxmltree::Error) -> Error {
    use roxmltree::Error::*;
    let is_cut_off = matches!(error, UnexpectedEndOfStream | UnclosedRootNode)
        || !text.trim_end().ends_with('>');
    let (cause, position) = match error {
        _ if is_cut_off => {
            let last = text.lines().enumerate().last().unwrap_or_default();
            ("it is cut off".into(), (last.0 as u32 + 1, last.1.chars().count() as u32 + 1))
        }
        NodesLimitReached => {
            (format!("it is over the limit of {MOST_XML_NODES} XML nodes"), (1, 1))
        }
        _ => {
            let at = error.pos();
            (
                format!("it is not XML: {}", error.to_string().replace(&format!(" at {at}"), "")),
                (at.row, at.col),
            )
        }
    };
    Error::new(cause).at(Place { file: file.into(), position: Some(position) })
}

/// Follows the tags alone, and leaves what is malformed to the parser.
fn nests_too_deep(mut rest: &str) -> bool {
    const SKIPPED: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    let mut depth = 0_usize;
    while let Some((_, tag)) = rest.split_once('<').filter(|_| depth <= DEEPEST) {
        rest = tag;
        if let Some((start, end)) = SKIPPED.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else {
            let mut quote = None;
            let end = tag.bytes().position(|byte| {
                quote = match (quote, byte) {
                    (None, b'"' | b'\'') => Some(byte),
                    _ => quote.filter(|&open| open != byte),
                };
                quote.is_none() && byte == b'>' || byte == b'<'
            });
            depth += usize::from(!tag[..end.unwrap_or(tag.len())].ends_with('/'));
        }
    }
    depth > DEEPEST
}

impl<'a> Element<'a> {
    pub fn json(self, value: &'a Value) -> Self {
        Self { form: Form::Json(value), ..self }
    }

    pub fn is_xml(self) -> bool {
        matches!(self.form, Form::Xml(_))
    }

    /// Its tag, or the `type` that stands for one.
    pub fn kind(self) -> &'a str {
        match self.form {
            Form::Xml(node) => node.tag_name().name(),
            Form::Json(value) => value["type"].as_str().unwrap_or_default(),
        }
    }

    /// JSON keeps no places, so there the causes name the layer or the object.
    pub fn error(self, cause: impl Display) -> Error {
        self.placed(Error::new(cause.to_string()))
    }

    pub fn placed(self, error: Error) -> Error {
        let position = match self.form {
            Form::Xml(node) => Some(node.document().text_pos_at(node.range().start)),
            Form::Json(_) => None,
        };
        error.at(Place { file: self.file.into(), position: position.map(|at| (at.row, at.col)) })
    }

    /// The elements with that tag, or with none all of them; or the items under that key.
    pub fn children(self, tag: &str, key: &str) -> Vec<Self> {
        match self.form {
            Form::Xml(node) => (node.children())
                .filter(|child| child.is_element() && (tag.is_empty() || child.has_tag_name(tag)))
                .map(|child| Self { form: Form::Xml(child), ..self })
                .collect(),
            Form::Json(value) => {
                value[key].as_array().into_iter().flatten().map(|item| self.json(item)).collect()
            }
        }
    }

    /// The items of a list that XML wraps in an element of its name.
    pub fn list(self, name: &str, tag: &str, key: &str) -> Vec<Self> {
        match self.form {
            Form::Xml(_) => {
                self.children(name, "").iter().flat_map(|own| own.children(tag, "")).collect()
            }
            Form::Json(_) => self.children("", key),
        }
    }

    pub fn child(self, name: &str) -> Option<Self> {
        let form = match self.form {
            Form::Xml(node) => Form::Xml(node.children().find(|own| own.has_tag_name(name))?),
            Form::Json(value) => match &value[name] {
                Value::Null | Value::Bool(false) => return None,
                own => Form::Json(own),
            },
        };
        Some(Self { form, ..self })
    }

    /// The text inside an element, or a string's.
    pub fn content(self) -> Cow<'a, str> {
        match self.form {
            Form::Xml(node) => {
                let texts = node.children().filter(|own| own.is_text());
                texts.filter_map(|own| own.text()).collect::<String>().into()
            }
            Form::Json(value) => value.as_str().unwrap_or_default().into(),
        }
    }

    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        match self.form {
            Form::Xml(node) => node.attribute(name).map(Cow::from),
            Form::Json(value) => match &value[name] {
                Value::Null => None,
                Value::String(text) => Some(text.into()),
                other => Some(other.to_string().into()),
            },
        }
    }

    /// `None` for an empty one too.
    pub fn text(self, name: &str) -> Option<Cow<'a, str>> {
        self.get(name).filter(|text| !text.is_empty())
    }

    pub fn string(self, name: &str) -> String {
        self.text(name).unwrap_or_default().into()
    }

    /// What `parse` makes of an attribute, which is refused if that is nothing.
    pub fn parsed<T>(
        self,
        name: &str,
        wanted: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let refusal = || self.error(format!("{name} is {wanted}; not \"{}\"", shortened(&text)));
        parse(text.trim()).map(Some).ok_or_else(refusal)
    }

    pub fn real(self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, "a number", real)
    }

    pub fn whole(self, name: &str) -> Result<Option<i32>> {
        let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() <= LARGEST.into();
        let wanted = "a whole number within 268,435,456 of 0";
        self.parsed(name, wanted, |text| Some(real(text).filter(is_whole)? as i32))
    }

    pub fn count(self, name: &str) -> Result<Option<u32>> {
        self.whole(name)?
            .map(|number| {
                u32::try_from(number)
                    .map_err(|_| self.error(format!("{name} is 0 or more; not {number}")))
            })
            .transpose()
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>> {
        self.choice(name, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        chosen.map(|(_, value)| Some(*value)).ok_or_else(|| {
            let words = Vec::from_iter(choices.iter().map(|(word, _)| *word)).join(", ");
            self.error(format!("{name} is one of {words}; not \"{}\"", shortened(&text)))
        })
    }

    /// As in Tiled, one that cannot be read, or lacks its sign, is none.
    pub fn color(self, name: &str) -> Option<Color> {
        color(&self.text(name).filter(|text| text.starts_with('#'))?)
    }

    pub fn point(self, [x, y]: [&str; 2], default: DVec2) -> Result<DVec2> {
        Ok(DVec2::new(self.real(x)?.unwrap_or(default.x), self.real(y)?.unwrap_or(default.y)))
    }

    pub fn size(self, [x, y]: [&str; 2]) -> Result<UVec2> {
        Ok(UVec2::new(self.count(x)?.unwrap_or(0), self.count(y)?.unwrap_or(0)))
    }

    /// The file that an attribute names.
    pub fn path(self, name: &str) -> Result<Option<PathBuf>> {
        let folder = self.file.parent().unwrap_or(self.file);
        self.text(name)
            .map(|path| resolve(folder, &path).map_err(|error| self.placed(error)))
            .transpose()
    }
}

pub fn real(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// From `#RRGGBB` or `#AARRGGBB`, with or without the sign.
pub fn color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::from_bytes([red, green, blue, 255])),
        8 => Some(Color::from_bytes([red, green, blue, alpha])),
        _ => None,
    }
}

pub fn shortened(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}
