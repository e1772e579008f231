//! Scenes and resources with their cells, node paths and conflicts; project settings; recordings.
//! An input is up to three versions of a file, with a NUL between them.

#![no_main]

use std::path::Path;

use pyssel_document::{diff, formatted, merge};
use pyssel_fuzz::{SAMPLE, named};
use pyssel_replay::Test;
use pyssel_scene::{Project, Result, file};

libfuzzer_sys::fuzz_target!(|input: &str| {
    match Vec::from_iter(input.splitn(3, '\0'))[..] {
        [base, ours, theirs] => versions([base, ours, theirs]),
        [old, new] => _ = diff(named(old), named(new)),
        _ => one_file(input),
    }
});

fn name() -> &'static Path {
    Path::new("fuzzed")
}

fn rewrite_records(text: &str) -> Result<String> {
    file::read_records(text, name()).map(|records| file::write_records(&records))
}

fn rewrite_settings(text: &str) -> Result<String> {
    let mut project = Project::default();
    file::read_project_text(text, name(), &mut project).map(|()| file::write_project(&project))
}

fn rewrite_recording(text: &str) -> Result<String> {
    Test::from_text(text, name())?.text()
}

/// A refusal has a place. What is read is written as text that gives itself again.
fn stable(text: &str, rewrite: fn(&str) -> Result<String>) -> Option<String> {
    let has_place = |error: &pyssel_scene::Error| assert!(error.place().is_some(), "{error}");
    let written = rewrite(text).inspect_err(has_place).ok()?;
    assert_eq!(rewrite(&written).unwrap(), written);
    Some(written)
}

fn one_file(text: &str) {
    stable(text, rewrite_recording);
    let Some(written) = stable(text, rewrite_records).or_else(|| stable(text, rewrite_settings))
    else {
        return;
    };
    if written.contains("(:project") {
        _ = diff(named(text), named(&written));
        return;
    }
    assert_eq!(diff(named(text), named(&written)).unwrap(), [""; 0], "writing changed it");
    // With the classes, which read tile tables, terrain masks and the like out of the values.
    SAMPLE.with(|(_, library)| {
        if let Ok(standard) = formatted(text, name(), library) {
            assert_eq!(formatted(&standard, name(), library).unwrap(), standard);
        }
    });
}

/// A merge is refused, or gives a file that opens.
fn versions(texts: [&str; 3]) {
    let merged = SAMPLE.with(|(_, library)| merge(texts.map(named), library.registry()));
    if let Ok(merged) = merged {
        diff(named(texts[1]), named(&merged.text)).unwrap();
    }
}
