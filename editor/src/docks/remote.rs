//! The Remote dock: the running game's nodes as a tree.

use egui::{Id, Ui};
use pyssel::NodeId;
use pyssel_replay as replay;
use rustc_hash::FxHashSet;

use super::Dock;
use crate::commands::Command::Play;
use crate::icons::{self, Icon};
use crate::play::PlayCommand::{SelectInGame, TrackSelected};
use crate::shell::{Shell, command_button, command_menu};
use crate::theme;
use crate::widgets::{self, Row};

#[derive(Default)]
pub struct RemoteDock {
    /// Instances start folded and other nodes open. These are the other way.
    flipped: FxHashSet<NodeId>,
    filter: String,
    /// The selected node that was last brought into view.
    revealed: Option<String>,
}

impl RemoteDock {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(game) = shell.play.game() else {
            *self = Self::default();
            let advice = "While a game runs, its nodes are listed here, to inspect and to tune.";
            return widgets::empty_state(ui, Icon::Radio, "No game is running", advice);
        };
        game.look.wants_outline = true;
        let (rows, path) = (game.sight.outline.clone(), game.look.selected.clone());
        widgets::toolbar(ui, |ui| {
            command_button(ui, shell, Play(SelectInGame));
            widgets::search_field(ui, &mut self.filter, "Filter the game's nodes");
        });
        let way = path.as_deref().and_then(|path| way_to(&rows, path)).unwrap_or_default();
        let (selected, has_moved) = (way.last().copied(), !way.is_empty() && self.revealed != path);
        if has_moved {
            self.revealed = path;
            way.iter().rev().skip(1).for_each(|&index| self.set_open(&rows[index], true));
        }
        let shown = self.shown(&rows);
        let reveal = shown.iter().position(|index| has_moved && Some(*index) == selected);
        widgets::row_list(ui, shown.len(), reveal, |ui, place| {
            self.row(ui, shell, &rows, shown[place], selected == Some(shown[place]));
        });
    }

    fn is_open(&self, row: &replay::Row) -> bool {
        row.is_instance == self.flipped.contains(&row.id)
    }

    fn set_open(&mut self, row: &replay::Row, is_open: bool) {
        if self.is_open(row) != is_open && !self.flipped.remove(&row.id) {
            self.flipped.insert(row.id);
        }
    }

    fn shown(&self, rows: &[replay::Row]) -> Vec<usize> {
        let (query, mut hidden_below) = (self.filter.trim().to_lowercase(), usize::MAX);
        let is_shown = |&index: &usize| {
            let row = &rows[index];
            if !query.is_empty() {
                return row.name.to_lowercase().contains(&query)
                    || row.class.name.name().contains(&query);
            }
            let is_shown = row.depth <= hidden_below;
            if is_shown {
                hidden_below = if self.is_open(row) { usize::MAX } else { row.depth };
            }
            is_shown
        };
        (0..rows.len()).filter(is_shown).collect()
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        rows: &[replay::Row],
        index: usize,
        selected: bool,
    ) {
        let (row, is_tree) = (&rows[index], self.filter.trim().is_empty());
        let has_children = rows.get(index + 1).is_some_and(|next| next.depth > row.depth);
        let shown = Row {
            depth: if is_tree { row.depth } else { 0 },
            is_open: (is_tree && has_children).then(|| self.is_open(row)),
            selected,
            marks: row.error.iter().len(),
            ..Row::new(Id::unique(("remote", row.id)), icons::of_class(row.class), &row.name)
        }
        .show(ui);
        if shown.fold_clicked {
            self.set_open(row, !self.is_open(row));
            ui.ctx().request_repaint();
        }
        if shown.response.clicked() || shown.response.secondary_clicked() {
            shell.play.select_remote(Some(path_of(rows, index)));
            shell.play.docks_to_show.push(Dock::Inspector);
        }
        shown.response.context_menu(|ui| command_menu(ui, shell, &[&[Play(TrackSelected)]]));
        if let Some(error) = &row.error {
            let (rect, badge) = (
                Row::mark_rect(shown.response.rect, 0),
                (Icon::CircleAlert, theme::colors().error),
            );
            let mark = widgets::icon_button_at(
                ui,
                rect,
                shown.response.id.with("error"),
                badge,
                &format!("Error in {}", row.name),
            );
            if mark.on_hover_text(shell.describe(error)).clicked() {
                error.place().into_iter().for_each(|place| shell.go_to(place));
            }
        }
    }
}

/// The rows from the root down to the node of a path.
fn way_to(rows: &[replay::Row], path: &str) -> Option<Vec<usize>> {
    let mut from = 0;
    let step = |(depth, name): (usize, &str)| {
        let mut below = rows[from..].iter().take_while(|row| row.depth >= depth);
        from += below.position(|row| row.depth == depth && row.name == name)? + 1;
        Some(from - 1)
    };
    path.split('/').skip(1).enumerate().map(step).collect()
}

fn path_of(rows: &[replay::Row], index: usize) -> String {
    let mut depth = usize::MAX;
    let above = rows[..=index].iter().rev().filter(|row| {
        let is_above = row.depth < depth;
        depth = depth.min(row.depth);
        is_above
    });
    above.fold(String::new(), |path, row| format!("/{}{path}", row.name))
}
