use pyssel_macros::Resource;

use crate::Value;

/// A resource of another editor that no class here stands for, kept for scripts to read.
#[derive(Resource, Default)]
#[class(name = "pyssel/scene:imported-data", icon = "archive", internal)]
pub struct ImportedData {
    /// What that editor calls its class.
    #[property]
    pub kind: String,
    /// A name and a value for each of its properties.
    #[property]
    pub entries: Vec<Vec<Value>>,
}
