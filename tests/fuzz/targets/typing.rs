//! What is read while it is half written: a script for its colours, and a shortcut's spelling.

#![no_main]

// In need of nothing else in their crates, so the editor is not built for them.
#[path = "../../../editor/document/src/luau.rs"]
mod luau;
#[path = "../../../editor/src/commands/spelling.rs"]
mod spelling;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(keys) = spelling::parse(text) {
        assert_eq!(spelling::parse(&spelling::spell(keys)), Some(keys));
    }
    // The highlighter cuts the text at each token's end.
    let end = luau::tokens(text).fold(0, |at, (_, length)| {
        assert!(length > 0 && text.is_char_boundary(at + length));
        at + length
    });
    assert_eq!(end, text.len());
    // A rename puts a text in each string, and here it is the one that was there.
    let same = luau::strings(text).map(|at| (at.clone(), text[at].to_owned())).collect();
    let mut renamed = text.to_owned();
    luau::replace(&mut renamed, same);
    assert_eq!(renamed, text);
});
