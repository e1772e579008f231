//! Text that is no file of its own: what is pasted or typed, and what we read out of a script.

#![no_main]

// Private to their crates, and in need of nothing else there.
#[path = "../../../editor/src/docks/inspector/arithmetic.rs"]
#[expect(dead_code)]
mod arithmetic;
#[path = "../../../engine/script/src/define/source.rs"]
mod source;
#[path = "../../../engine/script/src/define/types.rs"]
mod types;
mod module {
    pub type Parameters = Vec<(String, String)>;
}

use pyssel_document::Document;
use pyssel_fuzz::SAMPLE;
use pyssel_scene::{DVec2, ProjectPath, Type, file};
use pyssel_scene_2d::Mask;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = types::parse(text, "option", &|_| Ok(Type::Any));
    let lines = Vec::from_iter(text.lines());
    source::documentation(&lines, lines.len() as u32);
    source::parameters(&lines, 1, "hit", 0);
    arithmetic::Operation::parse(text).map(|operation| operation.on(Some(1.0)));
    if let Some(mask) = Mask::parse(text) {
        assert!(Mask::parse(&mask.to_string()) == Some(mask));
    }
    if let Ok(path) = ProjectPath::new(text) {
        assert_eq!(ProjectPath::new(path.as_str()), Ok(path));
    }
    pasted(text);
});

/// What is pasted saves as a scene that opens, and is undone without a trace.
fn pasted(text: &str) {
    let mut scene = SAMPLE.with(|(project, library)| Document::untitled(library, project).unwrap());
    let (root, before) = (scene.records().root(), scene.text());
    _ = scene.value_from_text(root, text);
    _ = scene.paste(root, text);
    _ = scene.transact("Paste", |scene| scene.paste_region(text, DVec2::ZERO, None));
    file::read_records(&scene.text(), "pasted".as_ref()).unwrap();
    while scene.undo_label().is_some() {
        scene.undo();
    }
    assert_eq!(scene.text(), before);
}
