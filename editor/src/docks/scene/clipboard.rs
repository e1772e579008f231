//! Cut, Copy and Paste, through the system's clipboard.

use egui::Event;
use egui::text_selection::LabelSelectionState;
use pyssel::Result;
use pyssel_document::{Document, is_region_text};

use super::{NodeCommand, SceneDock};
use crate::commands::{Command, clipboard_key};
use crate::docks::{Dock, game_has_keyboard};
use crate::shell::{Line, Severity, Shell};
use crate::viewport::Tool;

const PASTE: Option<Command> = Some(Command::Node(NodeCommand::PasteNodes));

impl SceneDock {
    /// Runs what the clipboard's keys are bound to, unless text has a use for them.
    pub fn take_clipboard_events(&mut self, shell: &mut Shell) {
        let context = shell.context.clone();
        let is_for_others = shell.dialog.is_some()
            || shell.works_on_script
            || context.text_edit_focused()
            || shell.play.is_running() && game_has_keyboard(&context);
        if is_for_others {
            return;
        }
        let has_marked_text =
            context.with_plugin(|labels: &mut LabelSelectionState| labels.has_selection());
        let is_clipboards = |event: &&Event| clipboard_key(event).is_some();
        let events: Vec<_> =
            context.input(|input| input.events.iter().filter(is_clipboards).cloned().collect());
        for event in events {
            let bound =
                clipboard_key(&event).and_then(|keys| Command::bound_to(shell, |own| own == keys));
            let command = match event {
                Event::Paste(text) if std::mem::take(&mut self.awaits_paste) || bound == PASTE => {
                    self.pasted = Some(text);
                    PASTE
                }
                Event::Cut | Event::Copy if has_marked_text == Some(true) => None,
                _ => bound,
            };
            command.into_iter().for_each(|command| shell.queue(command));
        }
    }

    pub(super) fn paste(&mut self, shell: &mut Shell) -> Result<()> {
        let Some(text) = self.pasted.take() else {
            // From a menu or another key: the text comes as an event, and this runs again.
            (shell.works_on_script, self.awaits_paste) = (false, true);
            shell.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
            return Ok(());
        };
        if is_region_text(&text) {
            (shell.region.to_paste, shell.tool) = (Some(text), Tool::Region);
            shell.dock_to_show = Some(Dock::Viewport);
            shell.context.request_repaint();
            return Ok(());
        }
        let document = shell.document();
        let state = |document: &Document| {
            Some((document.id(), document.revision(), document.selection.last()))
        };
        let selected = document.parent_for_new_node();
        let beside =
            document.records()[selected].parent.filter(|_| self.last_pasted == state(document));
        let parent = beside.unwrap_or(selected);
        let lost = match self.last_cut.as_ref().filter(|cut| cut.text == text) {
            Some(cut) => document.paste_cut(parent, cut)?,
            None => document.paste(parent, &text)?,
        };
        self.last_pasted = state(document);
        let text = match lost {
            0 => return Ok(()),
            1 => "Pasted, without one reference or connection to a node that is not here".into(),
            count => format!(
                "Pasted, without {count} references and connections to nodes that are not here"
            ),
        };
        shell.notice = Some(Line::new(Severity::Warning, text));
        Ok(())
    }

    pub(super) fn cut(&mut self, shell: &mut Shell) -> Result<()> {
        let cut = shell.document().cut_selection()?;
        shell.context.copy_text(cut.text.clone());
        if cut.referrer_count() > 0 {
            let text = "Cut. The references to it are cleared until it is pasted in this scene";
            shell.notice = Some(Line::new(Severity::Warning, text.to_owned()));
        }
        self.last_cut = Some(cut);
        Ok(())
    }

    pub(super) fn copy(&mut self, shell: &mut Shell) -> Result<()> {
        let document = shell.workspace.active();
        shell.context.copy_text(document.copy_selection()?);
        let text = format!("Copied {}", super::selection_in_words(document));
        (shell.notice, self.last_cut) = (Some(Line::new(Severity::Info, text)), None);
        Ok(())
    }
}
