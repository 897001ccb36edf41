//! A few common units that are always at hand.

use plaguetally_rules::{Edition, Unit};

pub fn units(edition: Edition) -> Vec<Unit> {
    let json = match edition {
        Edition::Tenth => include_str!("../data/stock-10.json"),
        Edition::Eleventh => include_str!("../data/stock-11.json"),
    };
    serde_json::from_str(json).unwrap_or_default()
}

pub fn find(edition: Edition, name: &str) -> Option<Unit> {
    units(edition).into_iter().find(|unit| unit.name.as_deref() == Some(name))
}
