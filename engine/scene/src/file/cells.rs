//! Tile cells as text: `(:cells (x y "0:1,2 . 0:3,0h*4") …)`.
//!
//! A run is a short part of one row. Runs go down one strip of columns and then down the next, so
//! that edits which are far apart in a level are far apart in its file, and git merges them.

use std::fmt::Write;

use glam::{IVec2, ivec2};

use super::lexer::{Lexer, Token};
use crate::{Cell, Cells, Chunk, Result, TileId, Turn};

const STRIP: usize = 16;
/// Of a run that is read. A person or a program may write longer ones than we do.
const LONGEST_RUN: i32 = 16_384;

/// `separate` is called before each run.
pub(super) fn write_cells(out: &mut String, cells: &Cells, mut separate: impl FnMut(&mut String)) {
    let mut chunks: Vec<_> = cells.chunks().collect();
    chunks.sort_by_key(|(key, _)| key.x);
    out.push_str("(:cells");
    for column in chunks.chunk_by(|a, b| a.0.x == b.0.x) {
        for first in (0..Chunk::SIDE as usize).step_by(STRIP) {
            for (key, chunk) in column {
                for (y, row) in (0..).zip(chunk.rows()) {
                    let run = &row[first..first + STRIP];
                    let Some(last) = run.iter().rposition(Option::is_some) else { continue };
                    let start = run.iter().take_while(|cell| cell.is_none()).count();
                    separate(out);
                    let at = key * Chunk::SIDE + ivec2((first + start) as i32, y);
                    write_run(out, at, &run[start..=last]);
                }
            }
        }
    }
    out.push(')');
}

fn write_run(out: &mut String, at: IVec2, run: &[Option<Cell>]) {
    _ = write!(out, "({} {} \"", at.x, at.y);
    for alike in run.chunk_by(|a, b| a == b) {
        match alike[0] {
            None => out.push('.'),
            Some(Cell { tile, turn }) => {
                _ = write!(out, "{}:{},{}", tile.source, tile.atlas.x, tile.atlas.y);
                let letters =
                    [(turn.transposes(), 't'), (turn.flips_h(), 'h'), (turn.flips_v(), 'v')];
                out.extend(letters.iter().filter(|(is_set, _)| *is_set).map(|(_, letter)| letter));
                out.extend((0..turn.sixths()).map(|_| 'r'));
            }
        }
        if alike.len() > 1 {
            _ = write!(out, "*{}", alike.len());
        }
        out.push(' ');
    }
    out.pop();
    out.push_str("\")");
}

/// What a file's layers have come to so far. A few bytes can stand for megabytes of cells, so its
/// size alone bounds neither memory nor time.
#[derive(Default)]
pub(super) struct Tally {
    chunks: usize,
    /// With those that were given twice.
    cells: usize,
}

impl Tally {
    const MOST_CELLS: usize = Cells::MAX_CHUNKS * Chunk::SIDE.pow(2) as usize;
}

/// Reads runs up to the form's closing parenthesis.
pub(super) fn read_cells(lexer: &mut Lexer, tally: &mut Tally) -> Result<Cells> {
    let mut cells = Cells::default();
    while lexer.token != Token::Close {
        let offset = lexer.offset;
        lexer.open("a run of cells, (x y \"tiles\")")?;
        let start = ivec2(lexer.integer("a column")?, lexer.integer("a row")?);
        let text = lexer.string("tiles, as \"0:1,2 0:3,0\"")?;
        tally.cells +=
            read_run(&mut cells, start, &text).map_err(|cause| lexer.error_at(offset, cause))?;
        if tally.chunks + cells.chunks().len() > Cells::MAX_CHUNKS
            || tally.cells > Tally::MOST_CELLS
        {
            return Err(lexer.error_at(offset, too_many_cells()));
        }
        lexer.close()?;
    }
    tally.chunks += cells.chunks().len();
    Ok(cells)
}

pub(super) fn too_many_cells() -> String {
    format!("the file's tile layers are past the limit of {} chunks", Cells::MAX_CHUNKS)
}

/// Returns how many cells it painted.
fn read_run(cells: &mut Cells, start: IVec2, text: &str) -> Result<usize, String> {
    let (mut length, mut painted) = (0, 0);
    for word in text.split_whitespace() {
        let (cell, count) = read_word(word).ok_or_else(|| {
            let shown: String = word.chars().take(40).collect();
            format!("a cell is source:column,row with any of t, h, v and r, or a dot; not {shown}")
        })?;
        if count > LONGEST_RUN - length {
            return Err(format!("a run is past the limit of {LONGEST_RUN} cells"));
        }
        if let Some(cell) = cell {
            let ends = [length, length + count - 1].map(|x| start.saturating_add(ivec2(x, 0)));
            if !ends.into_iter().all(Cells::reaches) {
                let reach = Cells::REACH;
                return Err(format!("a cell is past the limit of {reach} from the origin"));
            }
            // As when both sides of a merge were kept: either could be meant.
            let twice = |at: IVec2| format!("cell {}, {} is given two different tiles", at.x, at.y);
            cells.fill_run(ends[0], count, cell).map_err(twice)?;
            painted += count as usize;
        }
        length += count;
    }
    Ok(painted)
}

fn read_word(word: &str) -> Option<(Option<Cell>, i32)> {
    let (word, count) = match word.split_once('*') {
        Some((word, count)) => (word, count.parse().ok().filter(|&count| count > 0)?),
        None => (word, 1),
    };
    if word == "." {
        return Some((None, count));
    }
    let numbers = word.trim_end_matches(['t', 'h', 'v', 'r', 'T', 'H', 'V', 'R']);
    let has = |letter| word[numbers.len()..].bytes().any(|own| own.eq_ignore_ascii_case(letter));
    let (source, atlas) = numbers.split_once(':')?;
    let (column, row) = atlas.split_once(',')?;
    let tile = TileId::new(source.parse().ok()?, column.parse().ok()?, row.parse().ok()?);
    let sixths = (word[numbers.len()..].matches(['r', 'R']).count() % 6) as u8;
    let turn = Turn::new(has(&b't'), has(&b'h'), has(&b'v')).with_sixths(sixths);
    Some((Some(Cell { tile, turn }), count))
}
