//! What can be done about a problem, the likeliest first.

use pyssel_scene::{Class, ProjectPath, Stored, Symbol, Type, Value};

use super::conversion::converted;
use super::renames::Renames;
use super::{Fault, Findings, MissingNode, Problem, Site, last_step};
use crate::Workspace;

/// Of more candidates than this, the rest count only if they have the very name.
const MOST_CANDIDATES: usize = 2000;
const SIMILAR: f64 = 0.85;

#[derive(Clone)]
pub struct Repair {
    pub verb: &'static str,
    /// What it leads to. Empty if the verb says all.
    pub object: String,
    /// Whether there is reason to think that it is the right one.
    pub is_likely: bool,
    pub(crate) action: Action,
}

#[derive(Clone)]
pub(crate) enum Action {
    Relink(ProjectPath),
    Class(&'static Class),
    /// Of a property, a signal or a handler.
    Name(Symbol),
    Node(String),
    Source(u16),
    Set(Stored),
    Convert,
    Remove,
}

/// What a missing thing may have become.
struct Candidate {
    object: String,
    /// What is compared with the name that is missing.
    name: String,
    /// Whether all else speaks for it.
    fits: bool,
    action: Action,
}

impl Repair {
    pub fn label(&self) -> String {
        format!("{} {}", self.verb, self.object).trim_end().into()
    }

    pub fn removes(&self) -> bool {
        matches!(self.action, Action::Remove)
    }
}

impl Findings {
    /// The repairs of some alike problems.
    pub fn repairs(&self, workspace: &Workspace, alike: &[impl AsRef<Problem>]) -> Vec<Repair> {
        let Some(problem) = alike.first().map(AsRef::as_ref) else { return Vec::new() };
        let (verb, missing, candidates) = candidates(workspace, problem);
        let mut repairs = ranked(verb, &missing, candidates, &self.renames);
        let conversion = |problem: &Problem| match &problem.fault {
            Fault::WrongType { property, value } => converted(value, &property.value_type),
            _ => None,
        };
        if let Some(first) =
            alike.iter().take(MOST_CANDIDATES).find_map(|own| conversion(own.as_ref()))
        {
            let shown = Some(spelling(&first)).filter(|own| alike.len() == 1 && own.len() < 30);
            let verb = if shown.is_some() { "Convert to" } else { "Convert" };
            let object = shown.unwrap_or_default();
            repairs.insert(0, Repair { verb, object, is_likely: true, action: Action::Convert });
        }
        let removal = removal(problem);
        repairs.extend(removal.map(|verb| Repair {
            verb,
            object: String::new(),
            is_likely: false,
            action: Action::Remove,
        }));
        repairs
    }
}

fn spelling(value: &Stored) -> String {
    value.as_real().map_or_else(|| value.to_string(), |real| real.to_string())
}

fn removal(problem: &Problem) -> Option<&'static str> {
    let is_root = matches!(&problem.site, Site::Node { path, .. } if path == ".");
    let is_resource_file = problem.file.as_ref().is_some_and(|own| own.has_extension("resource"));
    Some(match (&problem.fault, &problem.site) {
        (Fault::Conflict | Fault::Other | Fault::Advice, _) => return None,
        (Fault::UnknownClass { .. } | Fault::MissingFile(_), _)
            if is_root && problem.property.is_none() =>
        {
            return None;
        }
        (Fault::UnknownClass { .. }, Site::File) if is_resource_file => return None,
        (Fault::UnknownClass { .. }, Site::Node { .. }) => "Delete with Its Children",
        (Fault::MissingFile(path), _) if path.is_scene() => "Remove, with Any Instances",
        (Fault::MissingTiles { .. }, _) => "Erase Those Cells",
        _ => "Remove",
    })
}

/// With the verb for them, and the name that is missing.
fn candidates(workspace: &Workspace, problem: &Problem) -> (&'static str, String, Vec<Candidate>) {
    let registry = workspace.library().registry();
    let is_games = |name: Symbol| !name.as_str().starts_with("pyssel/");
    let named = |name: Symbol, fits| {
        let (object, action) = (name.name().to_owned(), Action::Name(name));
        Candidate { name: object.clone(), object, fits, action }
    };
    let (missing, candidates): (&str, Vec<_>) = match (&problem.fault, &problem.site) {
        (Fault::MissingFile(missing), _) => {
            return ("Relink to", missing.stem().into(), files(workspace, problem, missing));
        }
        (Fault::MissingNode(missing), _) => (last_step(&missing.path), nodes(missing)),
        (Fault::UnknownClass { class, kind, sets }, _) => {
            let all =
                registry.classes().into_iter().filter(|own| own.kind == *kind && !own.internal);
            let candidate = |own: &'static Class| {
                let declares = |name: &Symbol| own.property(*name).map(|own| is_games(own.owner));
                let declared: Option<Vec<_>> = sets.iter().map(declares).collect();
                let fits = declared.is_some_and(|all| all.contains(&true));
                Candidate {
                    object: own.name.to_string(),
                    action: Action::Class(own),
                    ..named(own.name, fits)
                }
            };
            (class.name(), all.map(candidate).collect())
        }
        (Fault::UnknownProperty { class, value, sets }, _) => {
            let free = class.properties.iter().filter(|own| !sets.contains(&own.name));
            let all = free.map(|own| {
                named(own.name, is_games(own.owner) && own.value_type.conform(&mut value.clone()))
            });
            (problem.property.map_or("", Symbol::name), all.collect())
        }
        (Fault::WrongType { property, value: Value::Symbol(old) }, _)
            if let Type::Choice(choices) = &property.value_type =>
        {
            let option =
                |&own| Candidate { action: Action::Set(Value::Symbol(own)), ..named(own, false) };
            (old.name(), choices.options.iter().map(option).collect())
        }
        (Fault::UnknownSignal(class), Site::Connection { signal, .. }) => (
            signal.name(),
            class.signals.iter().map(|own| named(own.name, is_games(own.name))).collect(),
        ),
        (Fault::UnknownHandler(class), Site::Connection { handler, .. }) => {
            let methods = class.methods.iter().map(|own| named(own.name, is_games(own.name)));
            let functions = registry
                .function_names()
                .map(|own| Candidate { object: own.to_string(), ..named(own, false) });
            (handler.name(), methods.chain(functions).collect())
        }
        (Fault::MissingTiles { roomy, .. }, _) => {
            let source = |&id| {
                let (object, action) = (format!("source {id}"), Action::Source(id));
                Candidate { name: object.clone(), object, fits: false, action }
            };
            ("", roomy.iter().map(source).collect())
        }
        _ => Default::default(),
    };
    ("Remap to", missing.into(), candidates)
}

fn files(workspace: &Workspace, problem: &Problem, missing: &ProjectPath) -> Vec<Candidate> {
    let kind = workspace.library().registry().file_types().iter().find(|own| own.covers(missing));
    let extension = missing.as_str().rsplit('.').next().unwrap_or_default();
    let is_alike =
        |path: &ProjectPath| kind.map_or(path.has_extension(extension), |own| own.covers(path));
    let alike = workspace.files().paths().filter(|path| is_alike(path));
    let others = alike.filter(|&path| path != missing && Some(path) != problem.file.as_ref());
    let moved = workspace.find_moved(missing);
    let candidate = |path: &ProjectPath| {
        let is_moved = moved.first() == Some(path);
        let name = if is_moved { missing } else { path }.stem().into();
        Candidate {
            object: path.to_string(),
            name,
            fits: is_moved,
            action: Action::Relink(path.clone()),
        }
    };
    let few =
        others.enumerate().filter(|(index, path)| *index < MOST_CANDIDATES || moved.contains(path));
    few.map(|(_, path)| candidate(path)).collect()
}

fn nodes(missing: &MissingNode) -> Vec<Candidate> {
    let parent = |path: &'_ str| path.len() - last_step(path).len();
    let (name, above) = (last_step(&missing.path), &missing.path[..parent(&missing.path)]);
    let all = missing.present.iter().enumerate();
    let few = all.filter(|(index, (path, _))| *index < MOST_CANDIDATES || last_step(path) == name);
    let candidate = |(path, class): &(String, &'static Class)| {
        let takes_all = missing.sets.iter().all(|name| class.property(*name).is_some());
        let fits = takes_all && path[..parent(path)] == *above;
        let object = if path == "." { "the root".into() } else { path.clone() };
        Candidate { object, name: last_step(path).into(), fits, action: Action::Node(path.clone()) }
    };
    few.map(|(_, node)| candidate(node)).collect()
}

fn ranked(
    verb: &'static str,
    missing: &str,
    all: Vec<Candidate>,
    renames: &Renames,
) -> Vec<Repair> {
    let only_one_fits = all.iter().filter(|own| own.fits).count() == 1;
    let scored = all.into_iter().map(|Candidate { object, name, fits, action }| {
        let (was_seen, likeness) = (renames.has(missing, &name), likeness(missing, &name));
        let is_likely = was_seen || likeness >= SIMILAR || fits && only_one_fits;
        let score = [(was_seen, 4.0), (is_likely, 2.0), (fits, 0.3)].into_iter();
        let score = score.filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f64>();
        (score + likeness, Repair { verb, object, is_likely, action })
    });
    let mut scored = Vec::from_iter(scored);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.object.cmp(&b.1.object)));
    scored.into_iter().map(|(_, repair)| repair).collect()
}

/// From 0 to 1. `speed` is like `walk-speed`, which edits alone would not say.
fn likeness(one: &str, other: &str) -> f64 {
    let has_word = |whole: &str, word| whole.split(['-', '_', ' ']).any(|own| own == word);
    let by_letters = strsim::jaro_winkler(one, other);
    if has_word(one, other) || has_word(other, one) { by_letters.max(0.9) } else { by_letters }
}

impl AsRef<Problem> for Problem {
    fn as_ref(&self) -> &Problem {
        self
    }
}
