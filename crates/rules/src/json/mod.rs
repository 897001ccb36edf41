//! Reads and writes the versioned JSON formats.
//!
//! serde_json parses the text into a tree, and one small deserializer reads every type from that. This words
//! errors for people, and is a fifth of the size of serde_json's own deserializer with a path tracker.

mod reader;
mod tree;
mod writer;

use serde::de::DeserializeOwned;
pub use writer::write_json;

use self::tree::Node;
use crate::Problem;

/// Reads version 1 of the format called `what`. A null field is an omitted one, so an optional field needs
/// `#[serde(default)]`.
pub fn read_json<T: DeserializeOwned>(json: &str, what: &str, megabytes: usize) -> Result<T, Problem> {
    let root = parse(json, what, megabytes)?;
    T::deserialize(&root).map_err(|fault| explain(&root, fault.into(), what))
}

pub fn check_version(version: i32, what: &str) -> Result<(), Problem> {
    let message = || format!("this {what} is version {version}, and this release reads version 1");
    if version == 1 { Ok(()) } else { Err(Problem::new("unsupported-version", "version", message())) }
}

pub(crate) fn read_number(text: &str) -> Option<f64> {
    if let Ok(Node::Number(number)) = parse(text, "", 1) { Some(number) } else { None }
}

fn parse<'j>(json: &'j str, what: &str, megabytes: usize) -> Result<Node<'j>, Problem> {
    if json.len() > megabytes * 1_000_000 {
        return Err(Problem::new("limit", "", format!("the {what} is over the limit of {megabytes} MB")));
    }
    serde_json::from_str(json)
        .map_err(|error| Problem::new("invalid-json", "", format!("the {what} is not valid JSON: {error}")))
}

/// A newer version's unknown fields are not misspellings.
fn explain(root: &Node<'_>, problem: Problem, what: &str) -> Problem {
    match root.field("version") {
        Some(&Node::Number(version)) if version.fract() == 0.0 => {
            check_version(version as i32, what).err().unwrap_or(problem)
        }
        _ => problem,
    }
}
