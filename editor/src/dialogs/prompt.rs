use pyssel::{Error, Result};

use super::{Dialog, Outcome, buttons, open, text_field};
use crate::shell::Shell;

type TakeText = Box<dyn FnMut(&mut Shell, &str) -> Result<()>>;

/// Asks for a line of text, such as a path.
struct Prompt {
    words: Words,
    text: String,
    is_new: bool,
    error: Option<Error>,
    then: TakeText,
}

/// The title, a line of advice, and the verb on the button.
type Words = [&'static str; 3];

pub fn prompt(
    shell: &mut Shell,
    words: Words,
    text: String,
    then: impl FnOnce(&mut Shell, &str) + 'static,
) {
    let mut then = Some(then);
    prompt_until_accepted(shell, words, text, move |shell, text| {
        then.take().into_iter().for_each(|then| then(shell, text));
        Ok(())
    });
}

/// Stays open, with the text as it was typed and the reason, for as long as `then` refuses it.
pub fn prompt_until_accepted(
    shell: &mut Shell,
    words: Words,
    text: String,
    then: impl FnMut(&mut Shell, &str) -> Result<()> + 'static,
) {
    open(shell, Prompt { words, text, is_new: true, error: None, then: Box::new(then) });
}

const FIELD: &str = "Path";

impl Dialog for Prompt {
    fn title(&self) -> &str {
        self.words[0]
    }

    fn show(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Outcome {
        let [_, advice, verb] = self.words;
        ui.weak(advice);
        if std::mem::take(&mut self.is_new) {
            // The file's name is what is most often changed.
            let start = self.text.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
            let end = self.text[start..].rfind('.').map_or(self.text.len(), |dot| start + dot);
            let [start, end] = [start, end].map(|offset| self.text[..offset].chars().count());
            crate::widgets::select_text(ui.ctx(), egui::Id::unique(FIELD), start..end);
        }
        text_field(ui, &mut self.text, FIELD);
        super::show_error(ui, shell, self.error.as_ref());
        match buttons(ui, &[verb, "Cancel"]) {
            Some(0) if !self.text.trim().is_empty() => {
                self.error = (self.then)(shell, self.text.trim()).err();
                if self.error.is_none() { Outcome::Cancelled } else { Outcome::StillOpen }
            }
            Some(1) => Outcome::Cancelled,
            _ => Outcome::StillOpen,
        }
    }
}
