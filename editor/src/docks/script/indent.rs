//! What Enter and Tab do in code.

use egui::{Event, Id, Key, TextEdit, Ui};

use crate::widgets;

/// Runs before the field with `id` is shown. Enter starts the new line as far in as the one it
/// ends. Tab with lines selected indents them, where egui would replace them, and Shift+Tab outdents.
pub fn handle_keys(ui: &Ui, id: Id, text: &mut String) {
    let cursor = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let Some(cursor) = cursor.filter(|_| ui.memory(|memory| memory.has_focus(id))) else { return };
    let mut ends = [cursor.primary, cursor.secondary]
        .map(|end| text.char_indices().nth(end.index.0).map_or(text.len(), |(at, _)| at));
    ends.sort_unstable();
    let start = text[..ends[0]].rfind('\n').map_or(0, |at| at + 1);

    let outdents = ui.input_mut(|input| {
        let find = |events: &[Event], wanted| {
            events
                .iter()
                .position(|e| matches!(e, Event::Key { key, pressed: true, .. } if *key == wanted))
        };
        if let Some(at) = find(&input.events, Key::Enter) {
            let line = &text[start..ends[0]];
            input
                .events
                .insert(at + 1, Event::Text(line[..line.len() - line.trim_start().len()].into()));
        }
        let at = find(&input.events, Key::Tab)
            .filter(|_| ends[0] != ends[1] || input.modifiers.shift)?;
        input.events.remove(at);
        Some(input.modifiers.shift)
    });
    let Some(outdents) = outdents else { return };
    // A selection that ends at the start of a line does not include that line.
    let last = ends[1] - usize::from(ends[1] > ends[0] && text[..ends[1]].ends_with('\n'));
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at);
    let shift = |line: &str| match outdents {
        true => line.strip_prefix('\t').or(line.strip_prefix("    ")).unwrap_or(line).to_owned(),
        false => format!("\t{line}"),
    };
    let lines = text[start..end].split('\n').map(shift).collect::<Vec<_>>().join("\n");
    let first = text[..start].chars().count();
    widgets::select_text(ui.ctx(), id, first..first + lines.chars().count());
    text.replace_range(start..end, &lines);
}
