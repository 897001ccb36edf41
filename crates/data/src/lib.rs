//! The rule files of `data/rules`. The build has checked them.

#[cfg(test)]
mod files;

use plaguetally_format::{read_json, rule::Book};

/// The books whose ids the API and the page know.
pub fn built_in() -> Vec<Book> {
    read(include_str!(concat!(env!("OUT_DIR"), "/built-in.json")))
}

/// The books that go into their factions' packs.
pub fn packed() -> Vec<Book> {
    read(include_str!(concat!(env!("OUT_DIR"), "/packed.json")))
}

fn read(json: &str) -> Vec<Book> {
    read_json(json, "rulebook", 100).unwrap_or_default()
}
