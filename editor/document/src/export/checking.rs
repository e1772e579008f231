//! The problems of an export's copy of a project, told as the project's own.

use std::collections::BTreeSet;
use std::path::Path;

use pyssel_scene::{Error, Library, Project, ProjectPath, Registry, Symbol, file};
use pyssel_script::Scripts;

use super::exclusions::Exclusions;
use crate::problems::Fault;
use crate::{Content, find_problems, luau};

pub(super) fn problems(
    project: &Project,
    copied: &Project,
    files: &[ProjectPath],
    exclusions: &Exclusions,
    registry: Registry,
) -> Vec<Error> {
    let all_scripts = Scripts::load(&project.directory, registry.clone());
    let library = Library::new(&project.directory, all_scripts.registry());
    let left_out = |path: &ProjectPath| {
        let reason = exclusions.reason(Path::new(path.as_str()))?;
        Some(format!("the game needs {path}, which is left out: {reason}"))
    };
    let (mut errors, mut told) = (Vec::new(), BTreeSet::new());
    let scripts = Scripts::load(&copied.directory, registry);
    for mut problem in find_problems(copied, &scripts, files.iter().cloned()) {
        let lacked = match &problem.fault {
            Fault::MissingFile(path) => Some(path),
            Fault::UnknownClass { class, .. } => all_scripts.file_of(*class),
            _ => None,
        };
        if let Some((path, words)) = lacked.and_then(|path| Some((path.clone(), left_out(path)?))) {
            problem.message = words;
            told.insert(path);
        }
        errors.extend((!problem.is_warning()).then(|| problem.to_error(&library)));
    }

    let start = project.main_scene.iter().filter(|path| !told.contains(path));
    errors.extend(start.filter_map(left_out).map(Error::new));
    // A script names files and classes in strings, which no check of a scene sees.
    let classes = all_scripts.registry().classes().into_iter().map(|class| class.name);
    let is_lost = |class: &Symbol| scripts.registry().class(*class).is_none();
    let lost: Vec<_> =
        classes.filter(is_lost).filter_map(|own| Some((own, all_scripts.file_of(own)?))).collect();
    for user in files.iter().filter(|path| Content::is_in(path)) {
        let file = library.file(user);
        let Ok(text) = file::read_text(&file) else { continue };
        let Ok(content) = Content::read(user, &text, &file) else { continue };
        let mentions = content.uses().mentions;
        let mut needs: Vec<_> = mentions.iter().map(|path| (path.as_str(), path)).collect();
        let loads =
            |path: &ProjectPath| path.is_scene() || library.load_resource(path.as_str()).is_ok();
        needs.retain(|(_, path)| left_out(path).is_some() && loads(path));
        if matches!(content, Content::Script(_)) {
            let strings: BTreeSet<_> = luau::strings(&text).map(|at| &text[at]).collect();
            let named = lost.iter().map(|(class, path)| (class.as_str(), *path));
            needs.extend(named.filter(|(name, _)| strings.contains(name)));
        }
        for (name, path) in needs.into_iter().filter(|(_, path)| !told.contains(*path)) {
            let place = file::place_at(&file, &text, text.find(name).unwrap_or(0));
            errors.extend(left_out(path).map(|words| Error::new(words).at(place)));
        }
    }
    errors
}
