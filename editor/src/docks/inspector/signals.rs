//! The Signals tab: a node's signals, where they lead, and what leads to it.

use egui::Ui;
use pyssel::{ConnectionRecord, NodeId, NodeLink, Persist, SignalInfo};
use pyssel_document::Document;

use super::form::Form;
use super::layout;
use super::picking::Picking;
use crate::dialogs::{choose_handler, parameters, signals_of};
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

impl Form<'_> {
    pub fn signals(&mut self, ui: &mut Ui) {
        let (document, colors) = (self.shell.workspace.active(), theme::colors());
        let Some(node) = document.mirror().node(self.lead) else { return };
        let (class, mirror) = (document.mirror().tree()[node].class(), document.mirror());
        let with_end = |end: fn(&ConnectionRecord) -> &NodeLink| -> Vec<_> {
            let all = document.records().connections.iter();
            all.filter(|c| mirror.find(end(c)) == Some(node)).cloned().collect()
        };
        let (outgoing, incoming) = (with_end(|c| &c.source), with_end(|c| &c.target));
        if layout::section(ui, (Icon::RadioTower, colors.text), "Sends", "", false) {
            for signal in signals_of(class) {
                self.signal_row(ui, signal);
                let own = outgoing.iter().filter(|c| c.signal.name() == signal.name.name());
                own.for_each(|connection| self.connection_row(ui, connection, false));
                self.inherited_connections(ui, node, signal, &outgoing);
            }
            for connection in outgoing.iter().filter(|c| class.signal(c.signal).is_none()) {
                let text = format!("The class has no signal {}.", connection.signal.name());
                layout::note(ui, &text, colors.warning);
                self.connection_row(ui, connection, false);
            }
            if class.signals.is_empty() {
                let text = "This class has no signals. A script declares one with signal().";
                layout::note(ui, text, colors.text_weak);
            }
        }
        if !incoming.is_empty()
            && layout::section(ui, (Icon::Antenna, colors.text), "Receives", "", false)
        {
            incoming.iter().for_each(|connection| self.connection_row(ui, connection, true));
        }
    }

    /// Those that an instance's own scene makes, and that only it can end.
    fn inherited_connections(
        &self,
        ui: &mut Ui,
        node: NodeId,
        signal: &SignalInfo,
        own: &[ConnectionRecord],
    ) {
        let mirror = self.shell.workspace.active().mirror();
        let live = mirror.tree().signal_connections(node);
        let live =
            live.filter(|c| c.persist == Persist::Yes && c.signal.name() == signal.name.name());
        for (target, handler) in live.filter_map(|connection| connection.named_handler()) {
            if !own.iter().any(|c| c.handler == handler && mirror.find(&c.target) == Some(target)) {
                let (target, handler) = (mirror.tree()[target].name(), handler.name());
                let text = format!("Calls {handler} on {target}, by the source scene.");
                layout::note(ui, &text, theme::colors().text_weak);
            }
        }
    }

    fn signal_row(&mut self, ui: &mut Ui, signal: &'static SignalInfo) {
        let (text, side) = layout::with_side_button(layout::strip(ui));
        let (title, colors) = (widgets::title_case(signal.name.name()), theme::colors());
        let end = widgets::paint_text(ui, text, &title, theme::BODY, colors.text);
        let arguments = parameters(&signal.arguments);
        widgets::paint_text(
            ui,
            text.with_min_x(end + 6.0),
            &arguments,
            theme::SMALL,
            colors.text_weak,
        );
        if !signal.documentation.is_empty() {
            let id = ui.scope_id().with(signal.name);
            ui.interact(text, id, egui::Sense::hover()).on_hover_text(signal.documentation);
        }
        let (name, source) = (format!("Connect {title}"), self.lead);
        let button = layout::icon_button(ui, side, (Icon::Plus, colors.text), &name);
        if button.on_hover_text("Connect to a node's method").clicked() {
            let then = move |shell: &mut Shell, node| choose_handler(shell, source, signal, node);
            *self.picking = Some(Picking::new(self.shell, format!("{name} to…"), then));
        }
    }

    fn connection_row(&mut self, ui: &mut Ui, connection: &ConnectionRecord, is_incoming: bool) {
        let (text, side) = layout::with_side_button(layout::strip(ui));
        if !ui.is_rect_visible(text) {
            return;
        }
        let (document, colors) = (self.shell.workspace.active(), theme::colors());
        let [source, target] =
            [&connection.source, &connection.target].map(|end| name_of(document, end));
        let (signal, handler) = (connection.signal.name(), connection.handler.name());
        let (mirror, registry) = (document.mirror(), self.shell.workspace.library().registry());
        let class = mirror.find(&connection.target).map(|node| mirror.tree()[node].class());
        let works =
            class.is_some_and(|class| registry.handler(class, connection.handler).is_some());
        let (near, far) = match is_incoming {
            true => (format!("{source}.{signal}"), format!("calls {handler}")),
            false => (target.clone(), handler.to_owned()),
        };
        let badge = match (works, is_incoming) {
            (false, _) => (Icon::TriangleAlert, colors.warning),
            (true, true) => (Icon::LogIn, colors.good),
            (true, false) => (Icon::CornerDownRight, colors.good),
        };
        widgets::paint_icon(ui, text.left_center() + egui::vec2(9.0, 0.0), badge);
        let end = widgets::paint_text(
            ui,
            text.with_min_x(text.left() + 23.0),
            &near,
            theme::BODY,
            colors.text_strong,
        );
        widgets::paint_text(ui, text.with_min_x(end + 6.0), &far, theme::BODY, colors.text_weak);
        let mut about = format!("When {source} sends {signal}, {target} runs {handler}.");
        if !works {
            about += " There is no such node or method, so nothing happens.";
        }
        let id = ui.scope_id().with((text.top() as i32, "connection"));
        ui.interact(text, id, egui::Sense::hover()).on_hover_text(about);
        let (name, badge) = (format!("Disconnect {near} {far}"), (Icon::X, colors.text_weak));
        let button = layout::icon_button_with_id(ui, side, id.with("remove"), badge, &name);
        if button.on_hover_text("Disconnect").clicked() {
            let removed = self.shell.document().disconnect(connection);
            self.shell.report(removed);
        }
    }
}

fn name_of(document: &Document, link: &NodeLink) -> String {
    let last = link.rest.rsplit('/').next().filter(|name| !name.is_empty());
    last.unwrap_or(&document.records()[link.record].name).to_owned()
}
