use std::path::Path;

use super::lexer::{Lexer, Token};
use crate::Result;

/// The text of each form in the list that `text` starts with, with any comment that follows it.
pub fn forms_within(text: &str) -> Result<Vec<&str>> {
    let (mut lexer, mut forms) = (Lexer::new(text, Path::new(""))?, Vec::new());
    lexer.open("a list")?;
    while lexer.token != Token::Close {
        let start = lexer.offset;
        super::read_project::skip_form(&mut lexer)?;
        forms.push(text[start..lexer.offset].trim_end());
    }
    Ok(forms)
}
