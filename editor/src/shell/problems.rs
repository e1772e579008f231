//! The project's problems in the shell: keeping them current, going to one, and repairing some.

use std::sync::Arc;

use pyssel::{Message, Project, WarningKind};
use pyssel_document::{Problem, Repair, Survey};

use super::{Shell, is_failure};
use crate::commands::Command;
use crate::docks::Dock;
use crate::viewport::ViewCommand;

pub(super) fn new_survey(context: &egui::Context) -> Survey {
    let context = context.clone();
    Survey::new(move || context.request_repaint())
}

/// Whether what an open scene says of itself is in the Problems dock, which knows when it is mended.
pub(super) fn is_listed(message: &Message) -> bool {
    let Message::Warning(warning) = message else { return false };
    let file = warning.error.place().and_then(|place| place.file.extension());
    !is_failure(warning.kind)
        || warning.kind == WarningKind::Refused && file.is_some_and(|own| own != "luau")
}

impl Shell {
    pub(super) fn follow_problems(&mut self) {
        // What a drag has done so far is not worth a look.
        if self.context.input(|input| input.pointer.any_down()) {
            return;
        }
        let shown = Arc::as_ptr(self.problems.findings());
        if let Some(wait) = self.problems.follow(&self.workspace) {
            self.context.request_repaint_after(wait);
        }
        let findings = self.problems.findings();
        if Arc::as_ptr(findings) != shown && !findings.groups.is_empty() {
            self.context.request_repaint();
        }
    }

    /// Opens its file and, in a scene, selects its node.
    pub fn go_to_problem(&mut self, problem: &Problem) {
        match &problem.file {
            Some(path) if path.as_str() == Project::FILE_NAME && problem.is_conflict() => {}
            Some(path) if path.as_str() == Project::FILE_NAME => {
                self.queue(Command::ProjectSettings)
            }
            // A resource file has no tab. It is edited from a node that holds it.
            Some(path) if !Self::can_open(path) => {
                let users = self.workspace.users_of(path);
                let open = users.iter().find(|own| self.workspace.active().path() == Some(own));
                if let Some(scene) = open.or(users.iter().find(|own| own.is_scene())) {
                    self.open_scene(scene);
                    let node = self.workspace.active().node_holding(path);
                    self.show_node(node);
                }
            }
            Some(path) => self.open(path, problem.position.map(|(line, _)| line)),
            None => _ = problem.document.map(|id| self.workspace.activate(id)),
        }
        if self.workspace.active().path() == problem.file.as_ref() {
            self.show_node(self.workspace.active().node_with(problem));
        }
    }

    fn show_node(&mut self, node: Option<pyssel::RecordId>) {
        let Some(node) = node else { return };
        self.document().selection = [node].into_iter().collect();
        self.dock_to_show = Some(Dock::Viewport);
        self.queue(Command::View(ViewCommand::CentreSelection));
    }

    pub fn repair(&mut self, alike: &[Arc<Problem>], repair: &Repair) {
        let plan = self.workspace.plan_repair(alike, repair);
        if let Some(plan) = self.report(plan) {
            self.apply_plan(plan);
        }
    }
}
