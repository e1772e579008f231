//! The Problems dock: what is wrong anywhere in the project, each thing with its repairs.

mod repairs;

use std::sync::Arc;

use egui::{Ui, vec2};
use pyssel_document::{Alike, Findings, Problem};
use rustc_hash::FxHashSet;

use self::repairs::Repairs;
use crate::icons::Icon;
use crate::shell::{Severity, Shell};
use crate::theme;
use crate::widgets::{self, Row, count_of};

#[derive(Default)]
pub struct ProblemsDock {
    query: String,
    hides_warnings: bool,
    /// By their headings.
    unfolded: FxHashSet<String>,
    /// What `rows` and `repairs` were made from.
    findings: Arc<Findings>,
    rows: Option<Vec<Entry>>,
    repairs: Repairs,
}

/// A group of alike problems, or one of an unfolded group.
type Entry = (usize, Option<usize>);

/// With the number of problems, if there are any.
pub fn title(shell: &Shell) -> String {
    let findings = shell.problems.findings();
    match findings.problems + findings.warnings {
        0 => "Problems".into(),
        count => format!("Problems ({count})"),
    }
}

impl ProblemsDock {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        // The rows stay where they are under an open menu.
        if !Arc::ptr_eq(&self.findings, shell.problems.findings())
            && !egui::Popup::is_any_open(ui.ctx())
        {
            self.findings = shell.problems.findings().clone();
            (self.rows, self.repairs) = Default::default();
        }
        let findings = self.findings.clone();
        if findings.groups.is_empty() {
            let text = match findings.files_left > 0 || !shell.problems.has_started() {
                true => "Looking through the project…",
                false => "No problems in any file of the project, open or closed.",
            };
            ui.centered_and_justified(|ui| ui.weak(text));
            return;
        }
        widgets::toolbar(ui, |ui| self.toolbar(ui, shell, &findings));
        let rows = self.rows.take().unwrap_or_else(|| self.list(&findings));
        if rows.is_empty() {
            ui.centered_and_justified(|ui| ui.weak("None of the problems matches."));
        }
        let unfolded = self.unfolded.len();
        self.repairs.begin_frame();
        widgets::row_list(ui, rows.len(), None, |ui, index| {
            self.row(ui, shell, &findings, rows[index])
        });
        self.rows = Some(rows).filter(|_| self.unfolded.len() == unfolded);
    }

    fn toolbar(&mut self, ui: &mut Ui, shell: &mut Shell, findings: &Findings) {
        ui.add_space(theme::GAP);
        let mut counts = format!(
            "{}, {}",
            count_of(findings.problems, "problem"),
            count_of(findings.warnings, "warning")
        );
        if findings.files_left > 0 {
            counts += &format!(", {} to go", count_of(findings.files_left, "file"));
        }
        ui.weak(counts);
        ui.add_space(theme::GAP);
        if shell.refactoring.has_moved_files && ui.button("Relink Moved Files…").clicked() {
            let outcome = shell.relink_moved_files();
            shell.report(outcome);
        }
        let name = "Show Warnings";
        let button =
            widgets::icon_button(ui, Severity::Warning.badge(), name, !self.hides_warnings);
        let is_toggled =
            button.on_hover_text("Show warnings: what nodes still need in order to work").clicked();
        self.hides_warnings ^= is_toggled;
        let query = self.query.clone();
        widgets::search_field(ui, &mut self.query, "Search problems");
        if is_toggled || query != self.query {
            self.rows = None;
        }
    }

    fn list(&self, findings: &Findings) -> Vec<Entry> {
        let (query, mut rows) = (self.query.trim().to_lowercase(), Vec::new());
        let has = |text: &str| query.is_empty() || text.to_lowercase().contains(&query);
        for (index, group) in findings.groups.iter().enumerate() {
            let is_hidden = self.hides_warnings && group.problems[0].is_warning();
            let is_found = |problem: &Arc<Problem>| has(&group.heading) || has(&place_of(problem));
            if !is_hidden && group.problems.iter().any(is_found) {
                rows.push((index, None));
                if group.problems.len() > 1 && self.unfolded.contains(&group.heading) {
                    let found = group.problems.iter().enumerate().filter(|(_, own)| is_found(own));
                    rows.extend(found.map(|(at, _)| (index, Some(at))));
                }
            }
        }
        rows
    }

    fn row(&mut self, ui: &mut Ui, shell: &mut Shell, findings: &Findings, entry: Entry) {
        let group = &findings.groups[entry.0];
        let problems = entry.1.map_or(&group.problems[..], |at| &group.problems[at..=at]);
        let (first, is_group) = (&problems[0], problems.len() > 1);
        let message = widgets::sentence(if is_group { &group.heading } else { &first.message });
        let (text, aside) = match entry.1 {
            None if is_group => (message, extent_of(group)),
            None => (message, place_of(first)),
            Some(_) if first.message == group.heading => (place_of(first), String::new()),
            Some(_) => (message, place_of(first)),
        };
        let badge = match entry.1 {
            Some(_) => (Icon::Dot, theme::colors().text_weak),
            None if first.is_warning() => Severity::Warning.badge(),
            None => Severity::Error.badge(),
        };
        // The message, where it is and its repairs stand in columns.
        let width = ui.available_width();
        let (buttons, place) = ((width * 0.26).clamp(110.0, 250.0), (width * 0.24).min(320.0));
        let id = egui::Id::unique(("problem", entry));
        let shown = Row {
            depth: entry.1.is_some().into(),
            is_open: is_group.then(|| self.unfolded.contains(&group.heading)),
            marks: ((buttons + place) / (theme::ROW_HEIGHT - 2.0)) as usize,
            ..Row::new(id, badge, &text)
        }
        .show(ui);
        let rect = shown.response.rect.shrink2(vec2(8.0, 1.0));
        let (middle, right) = rect.split_left_right_at_x(rect.right() - buttons);
        let middle = middle.with_min_x(shown.text_rect.right() + 12.0);
        widgets::paint_text(ui, middle, &aside, theme::BODY, theme::colors().text_weak);
        self.repairs.buttons(ui, right, shell, (findings, entry), problems);
        let clicked = shown.response.on_hover_text(format!("{text}\n{aside}").trim_end()).clicked();
        if is_group && (clicked || shown.fold_clicked) {
            if !self.unfolded.remove(&group.heading) {
                self.unfolded.insert(group.heading.clone());
            }
            ui.ctx().request_repaint();
        } else if clicked {
            shell.go_to_problem(first);
        }
    }
}

fn file_of(problem: &Problem) -> &str {
    problem.file.as_ref().map_or("Untitled", |path| path.as_str())
}

fn place_of(problem: &Problem) -> String {
    match (problem.part(), problem.position) {
        (part, _) if !part.is_empty() => format!("{}  ›  {part}", file_of(problem)),
        (_, Some((line, _))) => format!("{}, line {line}", file_of(problem)),
        _ => file_of(problem).into(),
    }
}

fn extent_of(group: &Alike) -> String {
    let files = match group.files {
        1 => file_of(&group.problems[0]).into(),
        count => count_of(count, "file"),
    };
    format!("{} places in {files}", group.problems.len())
}
