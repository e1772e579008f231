use super::{Dialog, Outcome, buttons, open, text_field};
use crate::shell::Shell;

type TakeText = Box<dyn FnOnce(&mut Shell, &str)>;

/// Asks for a path.
struct Prompt {
    title: &'static str,
    advice: &'static str,
    verb: &'static str,
    text: String,
    is_new: bool,
    then: Option<TakeText>,
}

pub fn prompt(
    shell: &mut Shell,
    [title, advice, verb]: [&'static str; 3],
    text: String,
    then: impl FnOnce(&mut Shell, &str) + 'static,
) {
    open(shell, Prompt { title, advice, verb, text, is_new: true, then: Some(Box::new(then)) });
}

impl Prompt {
    const FIELD: &str = "Path";
}

impl Dialog for Prompt {
    fn title(&self) -> &str {
        self.title
    }

    fn show(&mut self, ui: &mut egui::Ui, _: &mut Shell) -> Outcome {
        ui.weak(self.advice);
        if std::mem::take(&mut self.is_new) {
            // The file's name is what is most often changed.
            let start = self.text.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
            let end = self.text[start..].rfind('.').map_or(self.text.len(), |dot| start + dot);
            let [start, end] = [start, end].map(|offset| self.text[..offset].chars().count());
            crate::widgets::select_text(ui.ctx(), egui::Id::unique(Self::FIELD), start..end);
        }
        text_field(ui, &mut self.text, Self::FIELD);
        match buttons(ui, &[self.verb, "Cancel"]) {
            Some(0)
                if !self.text.trim().is_empty()
                    && let Some(then) = self.then.take() =>
            {
                let text = self.text.trim().to_owned();
                Outcome::Done(Box::new(move |shell| then(shell, &text)))
            }
            Some(1) => Outcome::Cancelled,
            _ => Outcome::StillOpen,
        }
    }
}
