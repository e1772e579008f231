//! An entry that a dead editor left in the journal, and the merge that brings it back.

#![no_main]

use std::fs;

use pyssel_document::{Journal, Workspace};
use pyssel_fuzz::SAMPLE;

const FILES: [(&str, &str); 3] = [
    ("level.scene", "(:scene :format 1 :root ((a::n :x 1) :children ((a::n :name \"bat\"))))"),
    ("a.resource", "(:resource :format 1 :root (pyssel/scene-2d:tile-set))"),
    ("a.txt", "one\n\ntwo\n"),
];

libfuzzer_sys::fuzz_target!(|entry: &[u8]| {
    let [project, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for (name, text) in FILES {
        fs::write(project.path().join(name), text).unwrap();
    }
    let registry = SAMPLE.with(|(_, library)| library.registry().clone());
    let mut workspace = Workspace::open(project.path(), registry).unwrap();
    let dead = home.path().join("1-1");
    fs::create_dir(&dead).unwrap();
    let owner = workspace.project().directory.as_os_str().as_encoded_bytes();
    fs::write(dead.join("project"), owner).unwrap();
    fs::write(dead.join("1.json"), entry).unwrap();

    let (_journal, recovered) = Journal::open(home.path(), &mut workspace).unwrap();
    workspace.conflicts();
    // Beside the lock and the new journal, there is a copy of whatever could not be reopened.
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2 + recovered.errors.len());
    for (name, text) in FILES {
        assert_eq!(fs::read_to_string(project.path().join(name)).unwrap(), text);
    }
});
