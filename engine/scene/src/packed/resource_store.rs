use rustc_hash::FxHashMap;

use super::{Link, Linked, NodeLink, Records, ResourceRecord, Stored};
use crate::{Handle, NodeId, ProjectPath, Resource, Result, Type, Value, refuse};

/// Turns live values into a record's, giving numbers to the resources that a scene lacks.
#[derive(Default)]
pub struct ResourceStore<'a> {
    scene: Option<(&'a Records, &'a Linked)>,
    by_identity: FxHashMap<usize, u32>,
    by_path: FxHashMap<ProjectPath, u32>,
    last_number: u32,
    /// How many embedded resources are being stored, each within the last.
    depth: usize,
    /// The entries that the scene must gain, each with the resource that it was made from.
    pub added: Vec<(u32, ResourceRecord, Option<Resource>)>,
}

impl<'a> ResourceStore<'a> {
    /// For a scene whose resources are to keep their numbers.
    pub fn of(records: &'a Records, linked: &'a Linked) -> Self {
        let last_number = records.resources.keys().next_back().copied().unwrap_or(0);
        Self { scene: Some((records, linked)), last_number, ..Self::default() }
    }

    pub fn store(
        &mut self,
        value: &Value,
        link: &dyn Fn(NodeId) -> Result<NodeLink>,
    ) -> Result<Stored> {
        value.try_map_refs(&mut |handle| {
            Ok(Value::Ref(match handle {
                Handle::Node(id) => Link::Node(Box::new(link(*id)?)),
                Handle::Resource(resource) => Link::Resource(self.resource(resource)?),
            }))
        })
    }

    pub fn file(&mut self, path: &ProjectPath, resource: Option<&Resource>) -> Result<u32> {
        let in_scene = || {
            let mut entries = self.scene?.0.resources.iter();
            entries.find(|(_, entry)| matches!(entry, ResourceRecord::File(own) if own == path))
        };
        if let Some(number) = self.by_path.get(path).or_else(|| Some(in_scene()?.0)) {
            return Ok(*number);
        }
        let number = self.next_number()?;
        self.by_path.insert(path.clone(), number);
        self.added.push((number, ResourceRecord::File(path.clone()), resource.cloned()));
        Ok(number)
    }

    fn resource(&mut self, resource: &Resource) -> Result<u32> {
        let in_scene = self.scene.and_then(|(_, linked)| linked.number_of(resource));
        if let Some(number) = in_scene.or(self.by_identity.get(&resource.identity()).copied()) {
            return Ok(number);
        }
        if let Some(path) = resource.path() {
            return self.file(path, Some(resource));
        }
        let class = resource.class_name();
        if resource.class().internal && !resource.is_placeholder() {
            refuse!("a {class} that is not from a file cannot be saved");
        }
        if self.depth == crate::file::MAX_RESOURCE_DEPTH {
            return Err(crate::file::resources_too_deep());
        }
        let number = self.next_number()?;
        self.depth += 1;
        self.by_identity.insert(resource.identity(), number);
        let fields = resource.saved_fields();
        let fields = fields.iter().map(|(name, value)| {
            if !Type::Any.conform(&mut value.clone()) {
                return Err(Type::Any.refusal(format_args!("{class}'s {name}"), value));
            }
            let no_nodes =
                |_| refuse!("{class}'s {name} holds a node, which a resource cannot save");
            Ok((*name, self.store(value, &no_nodes)?))
        });
        let fields = fields.collect::<Result<_>>();
        self.depth -= 1;
        let record = ResourceRecord::Embedded { class, fields: fields? };
        self.added.push((number, record, Some(resource.clone())));
        Ok(number)
    }

    fn next_number(&mut self) -> Result<u32> {
        let Some(number) = self.last_number.checked_add(1) else {
            refuse!("the scene has used its last resource number, {}", u32::MAX);
        };
        self.last_number = number;
        Ok(number)
    }
}
