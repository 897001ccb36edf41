//! A rule where it is listed: by its id, or whole.

use std::{fmt, sync::Arc};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::Rule;

/// The core stratagems that a unit's `situation` and `choices` refer to.
pub const OVERWATCH: &str = "overwatch";
pub const COMMAND_REROLL: &str = "command-re-roll";

/// A rule's id, or its whole definition.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum RuleRef {
    Id(String),
    Whole(Arc<Rule>),
}

impl RuleRef {
    pub fn id(&self) -> &str {
        match self {
            Self::Id(id) => id,
            Self::Whole(rule) => &rule.id,
        }
    }

    pub fn whole(&self) -> Option<&Rule> {
        if let Self::Whole(rule) = self { Some(rule) } else { None }
    }
}

/// 11th edition renamed two core stratagems, and either name will do.
impl From<&str> for RuleRef {
    fn from(id: &str) -> Self {
        Self::Id(match id {
            "fire-overwatch" => OVERWATCH.into(),
            "counteroffensive" => "counter-offensive".into(),
            _ => id.into(),
        })
    }
}

impl From<String> for RuleRef {
    fn from(id: String) -> Self {
        id.as_str().into()
    }
}

impl From<Rule> for RuleRef {
    fn from(rule: Rule) -> Self {
        Self::Whole(rule.into())
    }
}

impl PartialEq<str> for RuleRef {
    fn eq(&self, id: &str) -> bool {
        self.id() == id
    }
}

impl PartialEq<&str> for RuleRef {
    fn eq(&self, id: &&str) -> bool {
        self.id() == *id
    }
}

impl fmt::Display for RuleRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// An untagged enum would lose the path to a mistake inside a definition.
impl<'de> Deserialize<'de> for RuleRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct IdOrWhole;
        impl<'de> Visitor<'de> for IdOrWhole {
            type Value = RuleRef;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a rule's id or its definition")
            }

            fn visit_str<E: de::Error>(self, id: &str) -> Result<RuleRef, E> {
                Ok(id.into())
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<RuleRef, A::Error> {
                Rule::deserialize(MapAccessDeserializer::new(fields)).map(RuleRef::from)
            }
        }
        deserializer.deserialize_any(IdOrWhole)
    }
}
