//! The manual's generated pages, and its links.

use std::path::{Path, PathBuf};

use pyssel_editor::Template;

use crate::command_line::run;
use crate::driver::project;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

#[test]
fn the_references_are_what_the_program_prints() {
    let folder = project(Template::Meadow);
    for page in ["classes", "shortcuts"] {
        let written = std::fs::read_to_string(root().join(format!("docs/{page}.md"))).unwrap();
        assert!(
            written.lines().eq(run(&folder, &format!("reference {page}")).out.lines()),
            "it is stale; run `cargo run -- reference {page} > docs/{page}.md`"
        );
    }
    assert!(run(&folder, "reference classes .").out.contains("\n## slime\n"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut broken = Vec::new();
    for page in pages.chain([root().join("README.md")]).filter(|page| page.is_file()) {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (name, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            let anchor = |line: &str| {
                let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                words.replace(|sign: char| !(sign.is_alphanumeric() || "-_".contains(sign)), "")
            };
            let has_heading = |text: String| {
                text.lines().any(|own| own.starts_with('#') && anchor(own) == heading)
            };
            if !file.exists()
                || !heading.is_empty() && !std::fs::read_to_string(file).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn completions_know_the_commands() {
    let ran = run(&project(Template::Empty), "completions bash");
    assert!(ran.status == 0 && ran.out.contains("export") && ran.out.contains("--headless"));
}
