use super::{Action, Dialog, Outcome, buttons, open};
use crate::shell::Shell;

struct Question {
    title: &'static str,
    text: String,
    answers: Vec<Answer>,
}

pub struct Answer {
    label: &'static str,
    action: Action,
}

impl Answer {
    pub fn new(label: &'static str, action: impl FnOnce(&mut Shell) + 'static) -> Self {
        Self { label, action: Box::new(action) }
    }
}

/// Asks, with Cancel beside `answers`. The first of them, which Enter gives, must lose nothing.
/// With no answers it only tells.
pub fn ask(shell: &mut Shell, title: &'static str, text: String, answers: Vec<Answer>) {
    open(shell, Question { title, text, answers });
}

impl Dialog for Question {
    fn title(&self) -> &str {
        self.title
    }

    fn show(&mut self, ui: &mut egui::Ui, _: &mut Shell) -> Outcome {
        ui.add(egui::Label::new(&self.text).selectable(true));
        let last = if self.answers.is_empty() { "OK" } else { "Cancel" };
        let labels: Vec<_> = self.answers.iter().map(|answer| answer.label).chain([last]).collect();
        match buttons(ui, &labels) {
            Some(index) if index < self.answers.len() => {
                Outcome::Done(self.answers.swap_remove(index).action)
            }
            Some(_) => Outcome::Cancelled,
            None => Outcome::StillOpen,
        }
    }
}
