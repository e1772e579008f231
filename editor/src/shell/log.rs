//! What the Output dock shows.

use std::collections::VecDeque;

use pyssel::{Place, WarningKind};

use crate::icons::{Badge, Icon};
use crate::theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// A line of the console, as it was typed.
    Typed,
    Print,
    Info,
    /// Why something was not done. Nothing is wrong.
    Refused,
    Warning,
    Error,
}

impl Severity {
    pub fn badge(self) -> Badge {
        match self {
            Self::Typed => (Icon::ChevronRight, theme::colors().accent),
            Self::Print => (Icon::Dot, theme::colors().text_weak),
            Self::Info => (Icon::Check, theme::colors().good),
            Self::Refused => (Icon::Ban, theme::colors().warning),
            Self::Warning => (Icon::TriangleAlert, theme::colors().warning),
            Self::Error => (Icon::CircleAlert, theme::colors().error),
        }
    }

    pub fn text_color(self) -> egui::Color32 {
        if matches!(self, Self::Print | Self::Info) { theme::colors().text } else { self.badge().1 }
    }
}

/// Whether something failed to run, as against data having been left out.
pub fn is_failure(kind: WarningKind) -> bool {
    matches!(
        kind,
        WarningKind::NodeStopped
            | WarningKind::HandlerFailed
            | WarningKind::DrawFailed
            | WarningKind::BadFile
            | WarningKind::Refused
    )
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub severity: Severity,
    pub text: String,
    /// Where a click on it goes.
    pub place: Option<Place>,
    /// How many times in a row it came.
    pub count: usize,
}

impl Line {
    const LONGEST: usize = 2000;

    pub fn new(severity: Severity, mut text: String) -> Self {
        if let Some((end, _)) = text.char_indices().nth(Self::LONGEST) {
            text = format!("{}…", &text[..end]);
        }
        Self { severity, text, place: None, count: 1 }
    }
}

/// The newest lines, so that a game which prints without end uses no more memory for it.
#[derive(Default)]
pub struct Log(VecDeque<Line>);

impl Log {
    const MOST_LINES: usize = 500;

    pub fn push(&mut self, line: Line) {
        match self.0.back_mut() {
            Some(last) if (last.severity, &last.text) == (line.severity, &line.text) => {
                last.count += 1
            }
            _ => self.0.push_back(line),
        }
        if self.0.len() > Self::MOST_LINES {
            self.0.pop_front();
        }
    }

    pub fn lines(&self) -> &VecDeque<Line> {
        &self.0
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.0.iter().filter(|line| line.severity == severity).count()
    }

    /// Takes away a line that is no longer true.
    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|line| line.text != text);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
