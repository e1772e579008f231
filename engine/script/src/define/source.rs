//! What only a script's text has: its documentation comments, and its functions' parameters.

use super::module::Parameters;

/// The `---` comments right above a line, which counts from 1.
pub fn documentation(lines: &[&str], line: u32) -> String {
    let above = lines.get(..(line as usize).saturating_sub(1)).unwrap_or_default();
    let comments = above.iter().rev().map_while(|line| line.trim().strip_prefix("---"));
    let mut comments: Vec<_> = comments.map(str::trim).collect();
    comments.reverse();
    comments.join(" ")
}

/// The parameters, after the node, of the function that starts at a line.
pub fn parameters(lines: &[&str], line: u32) -> Parameters {
    const LONGEST_HEADING: usize = 12;
    let heading = lines.iter().skip((line as usize).saturating_sub(1)).take(LONGEST_HEADING);
    let heading: String = heading.filter_map(|line| line.split("--").next()).collect();
    let heading = heading.replace("->", "→");
    let after_keyword = heading.split_once("function").and_then(|(_, rest)| rest.split_once('('));
    let Some((name, list)) = after_keyword else { return Vec::new() };
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in list.char_indices() {
        match letter {
            ',' | ')' if depth == 0 => {
                items.push(&list[std::mem::replace(&mut start, at + 1)..at]);
                if letter == ')' {
                    break;
                }
            }
            '(' | '{' | '<' => depth += 1,
            ')' | '}' | '>' => depth -= 1,
            _ => {}
        }
    }
    // `function Enemy:hit()` leaves `self` unsaid.
    let said = items.into_iter().skip(usize::from(!name.contains(':')));
    said.map(parameter).filter(|(name, _)| !name.is_empty()).collect()
}

/// Reads `name: type`, or a name alone.
pub fn parameter(text: &str) -> (String, String) {
    let (name, written_type) = text.split_once(':').unwrap_or((text, "any"));
    (name.trim().into(), written_type.trim().into())
}
