use glam::dvec2;

use super::MAX_LIST_DEPTH;
use super::cells::{Tally, read_cells};
use super::lexer::{Lexer, Token};
use crate::{Color, Link, NodeLink, RecordId, Result, Stored, Value};

/// What a value's reader needs from the file around it.
#[derive(Default)]
pub(super) struct ValueContext {
    /// The record that `(:node …)` paths start from, if the value is a node's.
    pub holder: Option<RecordId>,
    pub has_node_links: bool,
    /// Each resource number that was used, with the offset of its first use.
    pub resources_used: rustc_hash::FxHashMap<u32, usize>,
    cells: Tally,
}

impl ValueContext {
    pub fn resource_number(&mut self, lexer: &mut Lexer) -> Result<u32> {
        let offset = lexer.offset;
        let number = lexer.integer("a resource's number")?;
        self.resources_used.entry(number).or_insert(offset);
        Ok(number)
    }

    pub fn value(&mut self, lexer: &mut Lexer) -> Result<Stored> {
        self.nested_value(lexer, 0)
    }

    fn nested_value(&mut self, lexer: &mut Lexer, depth: usize) -> Result<Stored> {
        lexer.count_value()?;
        match lexer.token {
            Token::Open => self.form(lexer, depth),
            Token::Text(_) => Ok(Value::String(lexer.string("a string")?.into())),
            _ if let Some(number) = lexer.peek_number()? => lexer.advance().map(|()| number),
            _ => {
                let symbol = lexer.symbol("a value")?;
                Ok(match symbol.as_str() {
                    "nil" => Value::Nil,
                    "t" => Value::True,
                    _ => Value::Symbol(symbol),
                })
            }
        }
    }

    fn form(&mut self, lexer: &mut Lexer, depth: usize) -> Result<Stored> {
        const FORMS: &str = ":vector, :color, :list, :cells, :resource or :node";
        lexer.advance()?;
        if lexer.eat(Token::Close)? {
            return Ok(Value::Nil);
        }
        let offset = lexer.offset;
        let value = match lexer.keyword(FORMS)?.name() {
            "vector" => {
                let offset = lexer.offset;
                if lexer.symbol("double-float")?.name() != "double-float" {
                    return Err(lexer.error_at(offset, "a vector is (:vector double-float x y)"));
                }
                Value::Vector(dvec2(lexer.real()?, lexer.real()?))
            }
            "color" => Value::Color(color_parts(lexer)?),
            "cells" => Value::Cells(read_cells(lexer, &mut self.cells)?),
            "resource" => Value::Ref(Link::Resource(self.resource_number(lexer)?)),
            "node" => {
                let Some(holder) = self.holder else {
                    return Err(lexer.error_at(offset, "only a node's property can hold a node"));
                };
                self.has_node_links = true;
                Value::Ref(Link::Node(Box::new(NodeLink {
                    record: holder,
                    rest: lexer.path()?.into(),
                })))
            }
            "list" if depth == MAX_LIST_DEPTH => {
                let cause =
                    format_args!("lists are nested past the limit of {MAX_LIST_DEPTH} deep");
                return Err(lexer.error_at(offset, cause));
            }
            "list" => {
                let mut items = Vec::new();
                while lexer.token != Token::Close {
                    items.push(self.nested_value(lexer, depth + 1)?);
                }
                Value::List(items.into())
            }
            other => {
                return Err(
                    lexer.error_at(offset, format_args!("expected {FORMS}, but found :{other}"))
                );
            }
        };
        lexer.close().map(|()| value)
    }
}

fn color_parts(lexer: &mut Lexer) -> Result<Color> {
    let mut part = || {
        let offset = lexer.offset;
        let part = lexer.real()? as f32;
        if part.is_finite() {
            Ok(part)
        } else {
            Err(lexer.error_at(offset, "too large for a colour"))
        }
    };
    Ok(Color::rgba(part()?, part()?, part()?, part()?))
}
