//! The problems of `project.pyssel`, and their mending.

use pyssel_scene::file::{self, CONFLICTS};
use pyssel_scene::{AutoloadSource, ClassKind, Library, Project, ProjectPath};

use super::repairs::Action;
use super::{Fault, Problem};

/// From the file, as the editor goes on with its last good settings while that cannot be read.
pub(super) fn problems(library: &Library) -> Vec<Problem> {
    let path = ProjectPath::new(Project::FILE_NAME).ok();
    let file = library.directory().join(Project::FILE_NAME);
    let mut project = Project::default();
    let read = |text: String| file::read_project_text(&text, &file, &mut project).map(|()| text);
    let text = match file.exists().then(|| file::read_text(&file).and_then(read)) {
        Some(Ok(text)) => text,
        Some(Err(error)) => return vec![Problem::of_error(library, path.as_ref(), &error)],
        None => return Vec::new(),
    };
    let mut found = Vec::new();
    for (setting, warning) in project.unknown_settings.iter().zip(&project.warnings) {
        let mut problem = Problem::of_error(library, path.as_ref(), &warning.error);
        problem.fault = Fault::UnknownSetting(setting.clone());
        if setting.strip_prefix(':').is_some_and(|rest| rest.starts_with(CONFLICTS)) {
            problem.fault = Fault::Conflict;
            problem.message = "it has merge conflicts; choose their sides in the editor".into();
        }
        found.push(problem);
    }
    let main =
        project.main_scene.clone().map(|main| (":main-scene".into(), AutoloadSource::Scene(main)));
    let autoloads =
        project.autoloads.iter().map(|own| (format!("(\"{}\"", own.name), own.source.clone()));
    for (spelling, source) in main.into_iter().chain(autoloads) {
        let (fault, message) = match source {
            AutoloadSource::Scene(scene) if !library.file(&scene).is_file() => {
                (Fault::MissingFile(scene.clone()), format!("{scene} is missing"))
            }
            AutoloadSource::Class(class)
                if library
                    .registry()
                    .class(class)
                    .is_none_or(|own| own.kind != ClassKind::Node) =>
            {
                let fault = Fault::UnknownClass { class, kind: ClassKind::Node, sets: Vec::new() };
                (fault, format!("there is no node class {class}"))
            }
            _ => continue,
        };
        let position =
            text.find(&spelling).and_then(|at| file::place_at(&file, &text, at).position);
        found.push(Problem { position, ..Problem::in_file(path.as_ref(), fault, message) });
    }
    found
}

pub(super) fn mend_settings(project: &mut Project, problem: &Problem, action: &Action) {
    let (old, new) = match (&problem.fault, action) {
        (Fault::UnknownSetting(setting), Action::Remove) => {
            return project.unknown_settings.retain(|own| own != setting);
        }
        (Fault::MissingFile(old), Action::Relink(new)) => {
            (AutoloadSource::Scene(old.clone()), Some(AutoloadSource::Scene(new.clone())))
        }
        (Fault::MissingFile(old), Action::Remove) => (AutoloadSource::Scene(old.clone()), None),
        (Fault::UnknownClass { class, .. }, Action::Class(new)) => {
            (AutoloadSource::Class(*class), Some(AutoloadSource::Class(new.name)))
        }
        (Fault::UnknownClass { class, .. }, Action::Remove) => {
            (AutoloadSource::Class(*class), None)
        }
        _ => return,
    };
    if project.main_scene.clone().map(AutoloadSource::Scene).as_ref() == Some(&old) {
        project.main_scene =
            if let Action::Relink(new) = action { Some(new.clone()) } else { None };
    }
    project.autoloads.retain_mut(|autoload| {
        autoload.source != old || new.clone().map(|new| autoload.source = new).is_some()
    });
}
