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

/// The parameters, after the node, of the function `member` that starts at a line, after `earlier`
/// others of that name on the line.
pub fn parameters(lines: &[&str], line: u32, member: &str, earlier: usize) -> Parameters {
    const LONGEST_HEADING: usize = 12;
    let heading = lines.iter().skip((line as usize).saturating_sub(1)).take(LONGEST_HEADING);
    let heading: Vec<_> =
        heading.filter_map(|line| Some(line.split("--").next()?.replace("->", "→"))).collect();
    let (first_line_end, heading) = (heading.first().map_or(0, String::len), heading.join(" "));
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    // Each as its name, and the text after its bracket.
    let functions = heading[..first_line_end].match_indices("function").filter_map(|(at, word)| {
        let (before, after) = (&heading[..at], &heading[at + word.len()..]);
        if before.ends_with(is_word) || after.starts_with(is_word) {
            return None;
        }
        let (name, list) = after.split_once('(')?;
        let name = name.split('<').next()?.trim();
        let assigned = before.trim_end().strip_suffix('=').filter(|_| name.is_empty());
        let assigned = assigned.and_then(|before| before.split_whitespace().next_back());
        Some((assigned.unwrap_or(name), list))
    });
    let functions: Vec<_> = functions.collect();
    let is_member = |(name, _): &&(&str, &str)| name.rsplit(['.', ':']).next() == Some(member);
    let found = match &functions[..] {
        [only] => Some(only),
        several => several.iter().filter(is_member).nth(earlier),
    };
    let Some(&(name, list)) = found else { return Vec::new() };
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
