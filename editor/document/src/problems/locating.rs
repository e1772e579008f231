//! The node to go to for a problem.

use pyssel_scene::{ProjectPath, RecordId, RecordKind};

use super::{Problem, Site};
use crate::Document;
use crate::overrides::resources_reached;

impl Document {
    /// The node to select for a problem of this scene: its own, or the nearest that can be selected.
    pub fn node_with(&self, problem: &Problem) -> Option<RecordId> {
        let records = self.records();
        let mut all = records.descendants(records.root());
        let id = match &problem.site {
            Site::File => None,
            Site::Node { .. } => all.find(|&id| Site::of_node(records, id) == problem.site),
            Site::Resource(number) => self.first_user(|own| own == *number),
            Site::Connection { .. } => {
                let is_it = |own: &_| Site::of_connection(records, own) == problem.site;
                records.connections.iter().find(|own| is_it(own)).map(|own| own.source.record)
            }
        }?;
        self.nearest_selectable(id)
    }

    /// The first node that holds a file, itself or through a resource that the scene embeds.
    pub fn node_holding(&self, file: &ProjectPath) -> Option<RecordId> {
        let user = self.first_user(|number| self.records.resource_path(number) == Some(file));
        self.nearest_selectable(user?)
    }

    fn first_user(&self, is_wanted: impl Fn(u32) -> bool) -> Option<RecordId> {
        let records = self.records();
        let holds =
            |id| resources_reached(records, records[id].values()).into_keys().any(&is_wanted);
        records.descendants(records.root()).find(|&id| holds(id))
    }

    fn nearest_selectable(&self, id: RecordId) -> Option<RecordId> {
        let records = self.records();
        records.ancestry(id).find(|&id| match self.mirror.node(id) {
            Some(node) if records[id].kind == RecordKind::Change => {
                self.mirror.inner_record(node) == Some(id)
            }
            node => node.is_some(),
        })
    }
}
