//! Godot's text format, and the conversion of a scene that is read.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = pyssel_import::parse_godot_text("fuzzed".as_ref(), bytes) {
        return assert!(error.place().is_some(), "{error}");
    }
    if bytes.starts_with(b"[gd_") {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("level.tscn");
        std::fs::write(&file, bytes).unwrap();
        _ = pyssel_import::plan(&file, &folder.path().join("game"), |_, _| Ok(()));
    }
});
