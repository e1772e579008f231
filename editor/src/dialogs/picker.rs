//! A list that is searched by typing and chosen from with Enter.

use egui::{Key, Modifiers, Ui};

use super::{Dialog, Outcome, open, text_field};
use crate::icons::{Badge, Icon};
use crate::shell::Shell;
use crate::{theme, widgets};

pub struct Item {
    pub badge: Badge,
    pub name: String,
    /// Shown beside the name, and searched after it.
    pub place: String,
    /// Shown under the list while the item is the current one.
    pub about: &'static str,
}

type TakeIndex = Box<dyn FnOnce(&mut Shell, usize)>;

struct Picker {
    title: String,
    items: Vec<Item>,
    /// How many of them, from the first, are of use now. The rest are dimmed.
    usable: usize,
    query: String,
    /// Indices of the items that match, best first.
    matches: Vec<usize>,
    current: usize,
    then: Option<TakeIndex>,
}

/// Lets the user choose one of `options`, and passes its value to `then`.
pub fn pick<T: 'static>(
    shell: &mut Shell,
    title: String,
    options: Vec<(Item, T)>,
    then: impl FnOnce(&mut Shell, T) + 'static,
) {
    pick_with_dimmed(shell, title, options, Vec::new(), then);
}

/// As [`pick`], with more options that are shown as being of no use now.
pub(super) fn pick_with_dimmed<T: 'static>(
    shell: &mut Shell,
    title: String,
    mut options: Vec<(Item, T)>,
    dimmed: Vec<(Item, T)>,
    then: impl FnOnce(&mut Shell, T) + 'static,
) {
    let usable = options.len();
    options.extend(dimmed);
    let (items, mut values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let then: TakeIndex = Box::new(move |shell, index| then(shell, values.swap_remove(index)));
    let matches = (0..items.len()).collect();
    open(
        shell,
        Picker {
            title,
            items,
            usable,
            query: String::new(),
            matches,
            current: 0,
            then: Some(then),
        },
    );
}

impl Dialog for Picker {
    fn title(&self) -> &str {
        &self.title
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Shell) -> Outcome {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, mut chosen) =
            (presses(Key::ArrowDown), presses(Key::ArrowUp), presses(Key::Enter) > 0);
        let searched = text_field(ui, &mut self.query, "Search").changed();
        if searched {
            (self.matches, self.current) = (search(&self.items, self.usable, &self.query), 0);
        }
        self.current =
            (self.current + down).saturating_sub(up).min(self.matches.len().saturating_sub(1));
        let reveal = (searched || down + up > 0).then_some(self.current);

        ui.add_space(theme::GAP);
        let height = super::room_for_list(ui, 140.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            if self.matches.is_empty() {
                let advice = if self.items.is_empty() {
                    "There are none to choose from."
                } else {
                    "Try fewer letters."
                };
                return widgets::empty_state(ui, Icon::Search, "Nothing found", advice);
            }
            widgets::row_list(ui, self.matches.len(), reveal, |ui, index| {
                let item = &self.items[self.matches[index]];
                let row = widgets::Row::new(ui.scope_id().with(index), item.badge, &item.name);
                let (selected, dimmed) =
                    (index == self.current, self.matches[index] >= self.usable);
                let row = widgets::Row { selected, dimmed, ..row }.show(ui);
                widgets::paint_text(
                    ui,
                    row.text_rect.with_min_x(row.text_end + 10.0),
                    &item.place,
                    theme::SMALL,
                    theme::colors().text_weak,
                );
                if row.response.clicked() {
                    (self.current, chosen) = (index, true);
                }
            });
        });
        ui.separator();
        let item = self.matches.get(self.current).copied();
        let about = item.map(|item| self.items[item].about).filter(|about| !about.is_empty());
        ui.weak(
            about
                .and_then(|about| about.lines().next())
                .unwrap_or("Type to search. Enter chooses, and Escape cancels."),
        );
        match item.filter(|_| chosen).and_then(|item| Some((item, self.then.take()?))) {
            Some((item, then)) => Outcome::Done(Box::new(move |shell| then(shell, item))),
            None => Outcome::StillOpen,
        }
    }
}

/// An exact name comes first, with or without a file's ending. Then come names that start so, that
/// hold it, whose description has the word, and that hold its letters in order; in each of those, the
/// `usable` first. Case and punctuation do not count, so `Sprite2D` finds `sprite-2d`.
fn search(items: &[Item], usable: usize, query: &str) -> Vec<usize> {
    let letters = |text: &str| {
        text.chars()
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let wanted = letters(query);
    let is_scattered_in = |text: &str| {
        let mut rest = text.chars();
        wanted.chars().all(|letter| rest.any(|other| other == letter))
    };
    let rank = |index: usize, item: &Item| {
        let stem = letters(item.name.rsplit_once('.').map_or(&item.name[..], |(stem, _)| stem));
        let (name, whole) = (letters(&item.name), letters(&format!("{}{}", item.place, item.name)));
        let tests = [
            name == wanted || stem == wanted,
            name.starts_with(&wanted),
            name.contains(&wanted),
            whole.contains(&wanted),
            index < usable && item.about.split(' ').any(|word| letters(word) == wanted),
            is_scattered_in(&name),
        ];
        Some((
            tests.iter().position(|holds| *holds)?,
            index >= usable,
            if wanted.is_empty() { 0 } else { stem.len() },
        ))
    };
    let mut ranked: Vec<_> = items
        .iter()
        .enumerate()
        .filter_map(|(index, item)| Some((rank(index, item)?, index)))
        .collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}
