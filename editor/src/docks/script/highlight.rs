//! Colours for Luau source. It need not be valid: it is being typed.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};
use pyssel_document::luau::{Kind, tokens};

use crate::theme;

fn color(kind: Kind) -> Color32 {
    match kind {
        Kind::Plain => theme::colors().text,
        Kind::Keyword => theme::colors().guide,
        Kind::Comment => theme::colors().text_weak,
        Kind::Text => theme::colors().good,
        Kind::Number => theme::colors().family_resource,
        Kind::Call => theme::colors().family_2d,
        Kind::TypeName => theme::colors().family_game,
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
                ..TextFormat::simple(font.clone(), color(kind))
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
