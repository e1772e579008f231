//! The page of the project's settings that says what an export leaves out.

use std::collections::BTreeSet;

use egui::{TextEdit, Ui};
use pyssel::{Project, Result};

use crate::theme;

pub fn show(ui: &mut Ui, project: &mut Project) {
    ui.weak(
        "What an export leaves out, with a pattern on each line. Recordings, dot files and links \
         out of the project are always left out.",
    );
    let mut text = project.export_excludes.join("\n");
    let field = TextEdit::multiline(&mut text).hint_text("*.aseprite\ndrafts/\n/notes.txt");
    let field = field.font(egui::TextStyle::Monospace).desired_rows(8).desired_width(f32::INFINITY);
    if ui.add(field).accessible_name("Patterns to leave out").changed() {
        project.export_excludes = text.split('\n').map(String::from).collect();
    }
    ui.add_space(theme::GAP);
    ui.weak("* is any letters and ** any folders. A pattern that starts with / or has one in its middle is a path from the project's folder.");
}

pub fn tidied(lines: &[String]) -> Vec<String> {
    let (patterns, mut seen) = (lines.iter().map(|line| line.trim()), BTreeSet::new());
    patterns.filter(|own| !own.is_empty() && seen.insert(*own)).map(String::from).collect()
}

pub fn check(project: &Project) -> Result<()> {
    let patterns = tidied(&project.export_excludes);
    patterns.iter().try_for_each(|pattern| pyssel_document::check_export_pattern(pattern))
}
