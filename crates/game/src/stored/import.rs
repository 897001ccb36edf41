//! A list that is being brought in. It is one browser tab's own, and outlasts a reload.

use plaguetally_format::{Problem, Who, is_default, read_json, write_json};
use plaguetally_units::list::Source;
use serde::{Deserialize, Serialize};

use super::Store;

/// It ends in the format's version.
const KEY: &str = "plaguetally.import.1";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Import {
    /// What is in your box, and in theirs.
    pub typed: [String; 2],
    #[serde(skip_serializing_if = "is_default")]
    pub review: Option<UnderReview>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnderReview {
    pub who: Who,
    /// Without text, the list is a file that was uploaded.
    pub source: Source,
    /// The id of the saved list that is being mended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mends: Option<String>,
}

impl Import {
    pub fn read(store: &dyn Store) -> Self {
        let text = store.get(KEY).ok().flatten();
        text.and_then(|text| read_json(&text, "import", 10).ok()).unwrap_or_default()
    }

    pub fn write(&self, store: &dyn Store) -> Result<(), Problem> {
        if is_default(self) { store.remove(KEY) } else { store.set(KEY, &write_json(self)) }
    }
}
