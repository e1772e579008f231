//! A Godot project's files, found by path or by uid, and the resources in them.

use std::cell::OnceCell;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pyssel_scene::{Error, Place, Result, file};
use rustc_hash::FxHashMap;

use super::text::{self, Properties, Section, Variant};
use crate::budget::Cost;
use crate::format::extension;
use crate::job::{Import, resolve};

pub const PROJECT_FILE: &str = "project.godot";
/// The `format` of a heading in Godot 4's files. The second has byte arrays in base64.
const FORMATS: [i64; 2] = [3, 4];

pub type ResourceId = usize;

#[derive(Default, Clone)]
pub struct Resource {
    pub class: Rc<str>,
    pub properties: Properties,
    /// The file that it is, or that holds it.
    pub file: PathBuf,
    /// Its id in that file. Empty if it is the whole file.
    pub part: Rc<str>,
    /// What a scene has after its resources.
    pub sections: Rc<[Section]>,
    /// Why it cannot be used.
    pub trouble: Option<String>,
}

impl Resource {
    pub fn is_scene(&self) -> bool {
        !self.sections.is_empty()
    }

    pub fn is_file(&self) -> bool {
        self.part.is_empty()
    }

    pub fn error(&self, section: &Section, cause: impl Into<String>) -> Error {
        Error::new(cause).at(Place { file: self.file.clone(), position: Some(section.position) })
    }
}

pub struct Files {
    /// The folder that `res://` stands for.
    pub root: PathBuf,
    /// Without a project file, the root is guessed from the first path that is met.
    is_root_known: bool,
    resources: Vec<Rc<Resource>>,
    by_file: FxHashMap<PathBuf, ResourceId>,
    unread: Vec<ResourceId>,
    uids: OnceCell<FxHashMap<String, PathBuf>>,
}

/// The ids that one file gives its resources.
#[derive(Default)]
struct Ids {
    external: FxHashMap<Rc<str>, ResourceId>,
    internal: FxHashMap<Rc<str>, ResourceId>,
}

impl Files {
    pub fn around(file: &Path) -> Self {
        let found = file.ancestors().skip(1).find(|above| above.join(PROJECT_FILE).is_file());
        let root = found.or(file.parent()).unwrap_or(file).to_owned();
        let (resources, by_file, unread, uids) = Default::default();
        Self { root, is_root_known: found.is_some(), resources, by_file, unread, uids }
    }

    pub fn get(&self, id: ResourceId) -> Rc<Resource> {
        self.resources[id].clone()
    }

    /// The resource that a value refers to.
    pub fn of(&self, value: &Variant) -> Option<Rc<Resource>> {
        value.resource().map(|id| self.get(id))
    }

    pub fn folder_of(&self, file: &Path) -> String {
        let folder = file.strip_prefix(&self.root).ok().and_then(Path::parent);
        folder.map(|folder| folder.to_string_lossy().into()).unwrap_or_default()
    }

    /// As Godot would show it.
    pub fn name_of(&self, file: &Path) -> String {
        match file.strip_prefix(&self.root) {
            Ok(within) => format!("res://{}", within.to_string_lossy().replace('\\', "/")),
            Err(_) => file.display().to_string(),
        }
    }

    /// Reads a file and all the scenes and resources that it leads to.
    pub fn load(&mut self, import: &Import, file: &Path) -> Result<ResourceId> {
        let id = self.external(file.into(), "");
        while let Some(next) = self.unread.pop() {
            import.budget.spend(Cost::Files, 1)?;
            let mut resource = Resource::clone(&self.resources[next]);
            self.read(import, &mut resource)?;
            self.resources[next] = Rc::new(resource);
        }
        Ok(id)
    }

    /// The file that a path or a uid means, in a file of `folder`. It may not exist.
    pub fn find(&mut self, folder: &Path, path: &str, uid: &str) -> Result<PathBuf> {
        let uid = if path.starts_with("uid://") { path } else { uid };
        let by_path = match path.strip_prefix("res://").map(|rest| rest.trim_start_matches('/')) {
            Some(within) => {
                let mut above = folder.ancestors().filter(|_| !self.is_root_known);
                if let Some(root) = above.find(|above| above.join(within).is_file()) {
                    (self.root, self.is_root_known) = (root.into(), true);
                }
                resolve(&self.root, within)?
            }
            None if path.is_empty() || path == uid => {
                resolve(&self.root, &uid.replace("://", "-"))?
            }
            None => resolve(folder, path)?,
        };
        if by_path.is_file() || uid.is_empty() {
            return Ok(by_path);
        }
        Ok(self.uids.get_or_init(|| uids_in(&self.root)).get(uid).cloned().unwrap_or(by_path))
    }

    /// The choices that Godot imports an image or a sound with.
    pub fn import_options(&self, import: &Import, file: &Path) -> Properties {
        let sections = sections_of(import, &file.with_added_extension("import"));
        let found = sections.unwrap_or_default().into_iter().find(|own| own.tag == "params");
        found.unwrap_or_default().properties
    }

    fn external(&mut self, file: PathBuf, class: &str) -> ResourceId {
        if let Some(&id) = self.by_file.get(&file) {
            return id;
        }
        let trouble = match &*extension(&file) {
            _ if !file.is_file() => Some("it is missing"),
            "scn" | "res" | "theme" => Some(text::BINARY),
            "tscn" | "tres" | "escn" => {
                self.unread.push(self.resources.len());
                None
            }
            _ if class == "PackedScene" => Some("it is not a text scene"),
            _ => None,
        };
        self.by_file.insert(file.clone(), self.resources.len());
        let trouble = trouble.map(String::from);
        self.add(Resource { class: class.into(), file, trouble, ..Resource::default() })
    }

    fn add(&mut self, resource: Resource) -> ResourceId {
        self.resources.push(Rc::new(resource));
        self.resources.len() - 1
    }

    fn read(&mut self, import: &Import, own: &mut Resource) -> Result<()> {
        let mut sections = sections_of(import, &own.file)?.into_iter();
        let head = sections.next().unwrap_or(Section { position: (1, 1), ..Section::default() });
        let (class, last) = match &*head.tag {
            "gd_scene" => ("PackedScene", "node"),
            "gd_resource" => (head.attributes.text("type"), "resource"),
            _ => return Err(own.error(&head, "it should start with [gd_scene] or [gd_resource]")),
        };
        own.class = class.into();
        own.trouble = match head.attributes.get("format").integer().unwrap_or(FORMATS[0]) {
            old if old < FORMATS[0] => Some(OLD.into()),
            new if new > FORMATS[1] => Some(format!("its format, {new}, is newer than Godot 4's")),
            _ => None,
        };
        if own.trouble.is_some() {
            return Ok(());
        }
        let (mut ids, mut rest) = (Ids::default(), Vec::new());
        let folder = own.file.parent().unwrap_or(&own.file);
        for mut section in sections {
            let place = Place { file: own.file.clone(), position: Some(section.position) };
            let at = |error: Error| error.at(place.clone());
            for value in section.attributes.values_mut().chain(section.properties.values_mut()) {
                self.link(value, &ids, folder).map_err(at)?;
            }
            let attributes = &section.attributes;
            let id: Rc<str> = match attributes.get("id") {
                Variant::Integer(number) => number.to_string().into(),
                _ => attributes.text("id").into(),
            };
            match &*section.tag {
                "ext_resource" | "sub_resource" if id.is_empty() => {
                    return Err(own.error(&section, "this resource has no id"));
                }
                "ext_resource" => {
                    let file = self.find(folder, attributes.text("path"), attributes.text("uid"));
                    ids.external
                        .insert(id, self.external(file.map_err(at)?, attributes.text("type")));
                }
                "sub_resource" => {
                    let (class, file) = (attributes.text("type").into(), own.file.clone());
                    let (properties, part) = (section.properties, id.clone());
                    let resource =
                        Resource { class, properties, file, part, ..Resource::default() };
                    ids.internal.insert(id, self.add(resource));
                }
                "resource" | "node" if section.tag == last => rest.push(section),
                "connection" | "editable" if !rest.is_empty() => rest.push(section),
                tag => return Err(own.error(&section, format!("[{tag}] does not belong here"))),
            }
        }
        match (rest.is_empty(), last) {
            (true, _) => {
                return Err(own.error(&head, format!("it has no [{last}]; it may be cut off")));
            }
            (false, "node") => own.sections = rest.into(),
            (false, _) => own.properties = rest.swap_remove(0).properties,
        }
        Ok(())
    }

    /// Replaces each reference by the resource that it means.
    fn link(&mut self, value: &mut Variant, ids: &Ids, folder: &Path) -> Result<()> {
        let known = |kind: &str, all: &FxHashMap<Rc<str>, ResourceId>, id: &Rc<str>| {
            let unknown = || Error::new(format!("{kind}(\"{id}\") is not declared above this"));
            all.get(id).map(|&id| Variant::Resource(id)).ok_or_else(unknown)
        };
        match value {
            Variant::External(id) => *value = known("ExtResource", &ids.external, id)?,
            Variant::Internal(id) => *value = known("SubResource", &ids.internal, id)?,
            Variant::Path(path) => {
                let file = self.find(folder, path, "")?;
                *value = Variant::Resource(self.external(file, "Resource"));
            }
            Variant::Array(items) => {
                Rc::make_mut(items).iter_mut().try_for_each(|item| self.link(item, ids, folder))?;
            }
            Variant::Dictionary(entries) => {
                let mut parts = Rc::make_mut(entries).iter_mut().flat_map(|(a, b)| [a, b]);
                parts.try_for_each(|part| self.link(part, ids, folder))?;
            }
            Variant::Object(_, properties) => {
                let mut parts = Rc::make_mut(properties).values_mut();
                parts.try_for_each(|part| self.link(part, ids, folder))?;
            }
            _ => {}
        }
        Ok(())
    }
}

pub const OLD: &str =
    "it is from Godot 3 or earlier; open the project in Godot 4 and save it there";

pub fn sections_of(import: &Import, file: &Path) -> Result<Vec<Section>> {
    text::parse(file, &import.read_bytes(file)?)
}

/// A text resource has its uid in its first line, and another file in one that lies beside it.
fn uids_in(root: &Path) -> FxHashMap<String, PathBuf> {
    const START: u64 = 512;
    let uid_of = |file: PathBuf| {
        let is_beside = match &*extension(&file) {
            "import" | "uid" => true,
            "tscn" | "tres" => false,
            _ => return None,
        };
        let mut start = Vec::new();
        std::fs::File::open(&file).ok()?.take(START).read_to_end(&mut start).ok()?;
        let start = String::from_utf8_lossy(&start);
        let start = if is_beside { &start } else { start.lines().next()? };
        let uid = start[start.find("uid://")?..].split(['"', '\r', '\n']).next()?;
        Some((uid.to_owned(), if is_beside { file.with_extension("") } else { file }))
    };
    let files = file::project_entries(root).filter(|(_, entry)| entry.file_type().is_file());
    files.filter_map(|(_, entry)| uid_of(entry.into_path())).collect()
}
