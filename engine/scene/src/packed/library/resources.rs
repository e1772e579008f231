//! Loading the resources that records name: embedded, in resource files, and of file types.

use rustc_hash::FxHashSet;

use super::{FileType, Library, Loading};
use crate::file::{FileKind, Subject};
use crate::packed::builder::kind_of_refusal;
use crate::resource::UnknownResource;
use crate::{
    ClassKind, Declared, Error, Fields, Linked, ProjectPath, RecordKind, Records, Resource,
    ResourceRecord, Result, Stored, Symbol, Warning, WarningKind,
};

impl Library {
    /// Loads those of `numbers` that `linked` lacks. They may hold no other that it lacks.
    pub fn link_only(
        &self,
        records: &Records,
        linked: &mut Linked,
        numbers: &[u32],
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        let entries = numbers.iter().filter_map(|number| records.resources.get_key_value(number));
        let chain = own.into_iter().cloned().collect();
        self.link_resources(entries, linked, &mut Loading { chain, ..Loading::default() })
    }

    pub(super) fn link_resources<'a>(
        &self,
        entries: impl IntoIterator<Item = (&'a u32, &'a ResourceRecord)>,
        linked: &mut Linked,
        loading: &mut Loading,
    ) -> Result<()> {
        // All are made before any is filled in, as they may hold each other.
        let mut unfilled = Vec::new();
        for (&number, record) in entries {
            if linked.resources.contains_key(&number) {
                continue;
            }
            let subject = Subject::Resource(number);
            let resource = match record {
                ResourceRecord::Embedded { class, fields } => {
                    let resource = self.blank_resource(*class, None, linked, subject);
                    unfilled.push((resource.clone(), fields, subject));
                    resource
                }
                ResourceRecord::File(path) => match self.resource_within(path, loading) {
                    Ok((resource, problems)) => {
                        linked.problems.extend(problems);
                        resource
                    }
                    Err(error) if loading.refused => {
                        return Err(linked.locate(error, subject, None));
                    }
                    Err(error) => {
                        let error = linked.locate(Error::new(error.to_string()), subject, None);
                        let kind = match self.file(path).exists() {
                            true => WarningKind::BadFile,
                            false => WarningKind::UnreadableFile,
                        };
                        linked.problems.push(Warning { kind, error });
                        let class = self
                            .file_type(path)
                            .map_or(UnknownResource::class(), |kind| kind.class);
                        Resource::from_parts(class, (class.construct)(), Some(path.clone()))
                    }
                },
            };
            linked.insert(number, resource);
        }
        for (resource, fields, subject) in unfilled {
            fill_resource(&resource, fields, linked, subject);
        }
        Ok(())
    }

    pub(super) fn resource_within(
        &self,
        path: &ProjectPath,
        loading: &mut Loading,
    ) -> Result<(Resource, Vec<Warning>)> {
        if let Some(known) = self.0.resources.lock().get(path) {
            return Ok(known.clone());
        }
        let loaded = match self.file_type(path) {
            Some(kind) => {
                let load = || {
                    let object = (kind.load)(&self.file(path))?;
                    Ok(Resource::from_parts(kind.class, object, Some(path.clone())))
                };
                let pinned = self.0.pinned.as_ref().filter(|_| kind.class.properties.is_empty());
                (pinned.map_or_else(load, |pinned| pinned.asset(path, load))?, Vec::new())
            }
            None => loading.within(path, |loading| self.resource_file(path, loading))?,
        };
        Ok(self.0.resources.lock().entry(path.clone()).or_insert(loaded).clone())
    }

    fn resource_file(
        &self,
        path: &ProjectPath,
        loading: &mut Loading,
    ) -> Result<(Resource, Vec<Warning>)> {
        let (records, mut linked) = self.unlinked(path, FileKind::Resource)?;
        let root = &records[records.root()];
        let RecordKind::Class(class) = root.kind else {
            return Err(Error::new("a resource cannot be an instance").in_file(&self.file(path)));
        };
        self.link_resources(&records.resources, &mut linked, loading)?;
        let subject = Subject::Record(records.root());
        let resource = self.blank_resource(class, Some(path.clone()), &mut linked, subject);
        fill_resource(&resource, &root.fields, &mut linked, subject);
        // Files that each name the next many times would multiply the last one's problems.
        let mut seen = FxHashSet::default();
        linked.problems.retain(|problem| seen.insert(problem.clone()));
        Ok((resource, linked.problems))
    }

    fn blank_resource(
        &self,
        name: Symbol,
        path: Option<ProjectPath>,
        linked: &mut Linked,
        subject: Subject,
    ) -> Resource {
        if let Some(class) =
            self.registry().class(name).filter(|class| class.kind == ClassKind::Resource)
        {
            return Resource::from_parts(class, (class.construct)(), path);
        }
        let error =
            linked.locate(Error::new(format!("there is no resource class {name}")), subject, None);
        linked.problems.push(Warning { kind: WarningKind::UnknownClass, error });
        let unknown = UnknownResource { class: Some(name), fields: Fields::default() };
        Resource::from_parts(UnknownResource::class(), Box::new(unknown), path)
    }

    fn file_type(&self, path: &ProjectPath) -> Option<&FileType> {
        self.registry().file_types().iter().find(|kind| kind.covers(path))
    }
}

fn fill_resource(
    resource: &Resource,
    fields: &Fields<Stored>,
    linked: &mut Linked,
    subject: Subject,
) {
    let values: Fields<_> =
        fields.iter().map(|(name, v)| (*name, linked.revive(v, &mut |_| None))).collect();
    if let Some(unknown) = resource.cast::<UnknownResource>() {
        unknown.write().fields = values;
        return;
    }
    let mut report = |kind, error, name| {
        let error = linked.locate(error, subject, name);
        linked.problems.push(Warning { kind, error });
    };
    for (name, value) in values.iter() {
        if let Err(error) = resource.set_property(*name, value.clone()) {
            report(kind_of_refusal(resource.class(), *name, value), error, Some(*name));
        }
    }
    if let Err(error) = resource.initialize() {
        report(WarningKind::Refused, error, None);
    }
}
